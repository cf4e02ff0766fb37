/** One run of the app on one example. */
export interface GateRow {
  /** The example's id. Rows pair by it, and rows that share it are repetitions. */
  id: string;
  /** From 0 to 1, or true and false, or within the key's range in the policy. `null` means not scored. */
  scores: Record<string, number | boolean | null>;
  /** Keys whose evaluator said that it does not apply to this run. A score under such a key still counts. */
  notApplicable?: readonly string[];
  /** Label to value, such as `{ language: "de" }`. With a list of values, the example counts in each. */
  slices?: Record<string, string | readonly string[]>;
  /** `true` or a non-empty message marks a failed run. */
  error?: string | boolean | null;
  /** How many tries failed before the one whose result this row holds. Above 0, the run counts in the error rate. */
  retries?: number;
  /** How long the run took, in seconds, from its first try. */
  latencySeconds?: number | null;
  /** What the run cost, in US dollars. */
  costUsd?: number | null;
  /** An http(s) link to the run, for reports. */
  url?: string;
  /** The run has not ended. */
  pending?: boolean;
  /** Fingerprint of the example's content. Examples whose fingerprints differ are not paired. */
  contentHash?: string;
}

/** Scores are summed as whole ten-thousandths, so that a mean does not drift. */
export const SCORE_UNITS = 10_000;

/** Rounds to the four decimals that LangSmith stores; true is 1 and false is 0. */
export function roundScore(score: number | boolean): number {
  return toUnits(score) / SCORE_UNITS;
}

export function toUnits(score: number | boolean): number {
  // Adding zero turns -0 into 0.
  return Math.round(Number(score) * SCORE_UNITS) + 0;
}

/** A row's score in ten-thousandths: undefined when it has none, NaN when what it has is no number. */
export function scoreUnits(row: GateRow, key: string): number | undefined {
  const score = row.scores[key];
  if (typeof score === "number" || typeof score === "boolean") return toUnits(score);
  return own(row.scores, key) == null ? undefined : Number.NaN;
}

/** Reads a user's key without finding `constructor` and its kin on the prototype. */
export function own<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** An evaluator's word on a failed run counts for nothing, and neither does one that comes with a score. */
export function isInapplicable(row: GateRow, key: string): boolean {
  const { notApplicable } = row;
  return (
    Array.isArray(notApplicable) && notApplicable.includes(key) && !hasFailed(row) && scoreUnits(row, key) === undefined
  );
}

/** A latency or a cost, or undefined for anything that is not one. */
export function amountOf(value: number | null | undefined): number | undefined {
  return typeof value === "number" && value >= 0 && Number.isFinite(value) ? value : undefined;
}

export function hasFailed(row: GateRow): boolean {
  return Boolean(row.error);
}

/** What the error rate counts, whether or not a retry then succeeded. */
export function failedFirstTry(row: GateRow): boolean {
  return hasFailed(row) || Boolean(row.retries);
}
