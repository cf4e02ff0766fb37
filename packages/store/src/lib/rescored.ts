// What today's evaluator made of the baseline's output is kept on the candidate's score, so that the two are stored
// together or not at all, and the baseline stays as it is. A stored format: see docs/identity.md.
import { digestOf, type ExampleRecord, isJsonObject, type Marks } from "@render-lab/langsmith-port";

export interface Rescore {
  /** Null where the evaluator gave none under this key. */
  score: number | null;
  comment?: string | undefined;
  inapplicable?: true | undefined;
  /** The baseline's output is masked, or lacks a field or a type of the candidate's, so the evaluator may have misread it. */
  reshaped?: true | undefined;
  /** Both sides gave the same output, and this is the score that it got. */
  same?: true | undefined;
}

/** By the UUID of the baseline's run. */
export type Rescores = Record<string, Rescore>;

export function readRescores({ rescored }: Marks): Rescores {
  const parsed: unknown = rescored === undefined ? {} : JSON.parse(rescored);
  return isJsonObject(parsed) ? (parsed as Rescores) : {};
}

export interface RescoredRow {
  scores: Record<string, number | boolean | null>;
  notApplicable?: readonly string[];
  /** Of a baseline's run that today's evaluators scored again: the scores that it has stored. */
  ownScores?: Record<string, number | boolean | null>;
  /** Of such a run: today's comments, by key. */
  comments?: Record<string, string>;
  /** Of such a run: the candidate gave the same output. */
  isSameOutput?: true;
}

/** A misread output would make any candidate look good, so a reshaped one keeps the better of its two scores. */
export function applyRescore(row: RescoredRow, key: string, rescore: Rescore, lowIsBetter: boolean): void {
  row.ownScores ??= row.scores;
  if (rescore.same) row.isSameOutput = true;
  const own = Object.hasOwn(row.ownScores, key) ? row.ownScores[key] : null;
  if (rescore.reshaped && own != null) {
    const gain = rescore.score === null ? -1 : (rescore.score - Number(own)) * (lowIsBetter ? -1 : 1);
    if (gain < 0) return;
  }
  row.scores = { ...row.scores, [key]: rescore.score };
  const others = (row.notApplicable ?? []).filter((each) => each !== key);
  row.notApplicable = rescore.inapplicable ? [...others, key] : others;
  if (rescore.comment) row.comments = { ...row.comments, [key]: rescore.comment };
}

export interface ExampleDigests {
  /** Equal where the app was asked the same. */
  inputs: string;
  /** Equal where an evaluator is also given the same. */
  whole: string;
}

export function exampleDigests({ inputs, outputs, metadata }: ExampleRecord): ExampleDigests {
  const ofInputs = digestOf(inputs);
  return { inputs: ofInputs, whole: digestOf([ofInputs, outputs ?? {}, metadata]) };
}
