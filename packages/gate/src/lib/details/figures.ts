// Every score key, and errors, latency, tokens and cost, on both sides.
import { comparedKeys } from "../comparisons.ts";
import { mean, percentile, type Statistic } from "../figures.ts";
import { type Example, type SideName, sharedExamples } from "../pairing.ts";
import type { GatePolicy } from "../policy.ts";
import type { ReportFigure } from "../report-details.ts";
import { amountOf, failedFirstTry, type GateRow, own, roundScore, SCORE_UNITS, scoreUnits } from "../rows.ts";
import { clip, quote } from "../text.ts";
import { gatedKeys, MAX_NAME_LENGTH } from "../thresholds.ts";

const MAX_KEYS_SHOWN = 100;
const MAX_NOTES = 10;

/** A row with what only a report reads. */
interface DetailedRow extends GateRow {
  /** All the tokens of the run. */
  tokens?: number | null | undefined;
  /** On a baseline's row that today's evaluators scored again: the scores that it had. */
  ownScores?: GateRow["scores"] | undefined;
}

function over<Item>(
  items: readonly Item[],
  statistic: Statistic,
  figureOf: (item: Item) => number | null | undefined,
): number | null {
  const known = items.map(figureOf).filter((value): value is number => Number.isFinite(value));
  return known.length > 0 ? statistic(known) : null;
}

/** The mean of the runs that have a score under the key. */
export function meanOfRuns(rows: readonly GateRow[], key: string): number | null {
  const units =
    rows.length === 1 ? scoreUnits(rows[0] as GateRow, key) : over(rows, mean, (row) => scoreUnits(row, key));
  return Number.isFinite(units) ? Number(units) / SCORE_UNITS : null;
}

/** Each example weighs the same, however often it ran. */
function meanOfExamples(runsByExample: readonly GateRow[][], key: string): number | null {
  const value = over(runsByExample, mean, (rows) => meanOfRuns(rows, key));
  return value === null ? null : roundScore(value);
}

/** The gated keys first. */
export function scoreKeys(sides: readonly (readonly GateRow[])[], policy: GatePolicy): string[] {
  const found = new Set<string>();
  for (const rows of sides) {
    for (const { scores } of rows) for (const key in scores) if (scores[key] !== null) found.add(key);
  }
  return [...new Set([...gatedKeys(policy).filter((key) => found.has(key)), ...[...found].sort()])].slice(
    0,
    MAX_KEYS_SHOWN,
  );
}

/** Undefined where the policy does not say. */
function betterWay(policy: GatePolicy, key: string): ReportFigure["better"] {
  const states = (rule: Record<string, number> | undefined): boolean => own(rule, key) !== undefined;
  const [higher, lower] = [
    [policy.minimumScores, policy.maximumDrop],
    [policy.maximumScores, policy.maximumRise],
  ].map((rules) => rules.some(states));
  return higher === lower ? undefined : higher ? "higher" : "lower";
}

type Amount = Pick<ReportFigure, "name" | "unit"> & {
  of(rows: DetailedRow[]): number | null;
  rules: (keyof GatePolicy)[];
};

const latencyOf = (row: GateRow): number | undefined => amountOf(row.latencySeconds);

const AMOUNTS: Amount[] = [
  {
    name: "Error rate",
    unit: "rate",
    of: (rows) => over(rows, mean, (row) => Number(failedFirstTry(row))),
    rules: ["maximumErrorRate"],
  },
  {
    name: "Median latency",
    unit: "seconds",
    of: (rows) => over(rows, percentile(50), latencyOf),
    rules: ["maximumLatencyP50", "maximumLatencyRatio"],
  },
  {
    name: "99th percentile latency",
    unit: "seconds",
    of: (rows) => over(rows, percentile(99), latencyOf),
    rules: ["maximumLatencyP99"],
  },
  // A run that traced no model call is stored with 0 tokens, which is no measurement.
  {
    name: "Tokens per run",
    unit: "tokens",
    of: (rows) => over(rows, mean, (row) => amountOf(row.tokens)) || null,
    rules: [],
  },
  {
    name: "Cost per run",
    unit: "usd",
    of: (rows) => over(rows, mean, (row) => amountOf(row.costUsd)),
    rules: ["maximumTotalCostUsd", "maximumCostRatio"],
  },
];

function movedNote(key: string, stored: number, today: number | undefined): string {
  if (today === undefined) {
    return `Today's evaluators give some of the baseline's outputs another score for ${quote(key)}. Its figure is the stored one, since only keys with a margin are scored again in full.`;
  }
  return `Under today's evaluators, the baseline's mean for ${quote(key)} moved from ${stored} to ${today}. The comparison is with the new scores.`;
}

/** Two sides are set beside each other on the examples that both have, or their means would differ by the rest. */
export function figuresOf(
  examples: readonly Example[],
  keys: readonly string[],
  policy: GatePolicy,
): { figures: ReportFigure[]; notes: string[] } {
  const shared = sharedExamples(examples);
  const runsOf = (side: SideName): DetailedRow[][] =>
    (shared.length > 0 ? shared : examples).map((example) => example[side]);
  const [candidate, baseline] = [runsOf("candidate"), runsOf("baseline")];
  const [candidateRows, baselineRows] = [candidate.flat(), baseline.flat()];
  const hasBaseline = baselineRows.length > 0;
  const stored = baselineRows.some((row) => row.ownScores)
    ? baseline.map((rows) => rows.map((row) => ({ ...row, scores: row.ownScores ?? row.scores })))
    : [];
  const gated = gatedKeys(policy);
  const compared = comparedKeys(policy);
  const notes: string[] = [];
  const scores = keys.map((key): ReportFigure => {
    const [today, storedBaseline] = [meanOfExamples(baseline, key), meanOfExamples(stored, key)];
    // Under other keys only some runs were scored again, and a mean over two judges would be neither's.
    const before = compared.includes(key) || stored.length === 0 ? today : storedBaseline;
    if (today !== null && storedBaseline !== null && today !== storedBaseline) {
      notes.push(movedNote(key, storedBaseline, compared.includes(key) ? today : undefined));
    }
    const better = betterWay(policy, key);
    return {
      name: clip(key, MAX_NAME_LENGTH),
      unit: "score",
      candidate: meanOfExamples(candidate, key),
      ...(hasBaseline && { baseline: before }),
      ...(storedBaseline !== null && storedBaseline !== before && { storedBaseline }),
      ...(better && { better }),
      ...(gated.includes(key) && { gated: true }),
    };
  });
  const amounts = AMOUNTS.map(
    ({ name, unit, of, rules }): ReportFigure => ({
      name,
      unit,
      candidate: of(candidateRows),
      ...(hasBaseline && { baseline: of(baselineRows) }),
      better: "lower",
      ...(rules.some((rule) => policy[rule] !== undefined) && { gated: true }),
    }),
  );
  const figures = [...scores, ...amounts].filter((figure) => figure.candidate !== null || figure.baseline != null);
  return { figures, notes: notes.slice(0, MAX_NOTES) };
}
