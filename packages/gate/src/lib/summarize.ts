import {
  addFigure,
  type Figures,
  mean,
  noFigures,
  overAll,
  percentile,
  sum,
  withoutHelpFromFailures,
} from "./figures.ts";
import { amountOf, failedFirstTry, type GateRow, isInapplicable, SCORE_UNITS, scoreUnits } from "./rows.ts";
import { hasInvalidScore, type Ranged, type Scale, scaleOf } from "./scales.ts";
import type { CeilingFigures } from "./stats.ts";

/** How many runs carry a figure. */
export interface Coverage {
  count: number;
  /** Of those, the runs that failed. */
  failedCount: number;
}

export interface FeedbackSummary extends Coverage {
  mean: number | null;
  /** Scores outside 0 to 1, or not numbers. Present only when there are some. */
  invalidCount?: number;
  /** Successful runs to which the key does not apply. Present only when there are some. */
  notApplicableCount?: number;
}

export interface RunSummary {
  runCount: number;
  /** Runs that ended failed. */
  errorCount: number;
  /** Runs that were tried more than once, however they ended. */
  retriedCount: number;
  pendingCount: number;
  /** The share of runs whose first try failed. */
  errorRate: number | null;
  /** Seconds, by nearest rank. */
  latencyP50: number | null;
  latencyP99: number | null;
  totalCostUsd: number | null;
  latencyCoverage: Coverage;
  costCoverage: Coverage;
  feedback: Record<string, FeedbackSummary>;
  /** What ceilings are held to. Present only when a run failed. */
  forCeilings?: CeilingFigures;
  /** Repetitions that do not count towards a policy's `expectedRuns`. Present only when there are some. */
  surplusRuns?: number;
}

const NANODOLLARS = 1e9;

/** Statistics over runs. Each row counts once, whatever its id. */
export function summarizeRuns(rows: readonly GateRow[]): RunSummary {
  const keys = new Set<string>();
  const runsById = new Map<string, number>();
  for (const row of rows) {
    for (const key of Object.keys(row.scores)) keys.add(key);
    for (const key of row.notApplicable ?? []) keys.add(key);
    runsById.set(row.id, (runsById.get(row.id) ?? 0) + 1);
  }
  const surplusRuns = countSurplus([...runsById.values()]);
  return { ...summarizeUnder([...keys], rows), ...(surplusRuns > 0 && { surplusRuns }) };
}

/**
 * Repeats must not stand in for examples that never ran. So they count only as far as every example has them, and
 * those of a lone example, which nothing tells from padding, do not count.
 */
export function countSurplus(runsPerExample: readonly number[]): number {
  const rounds = runsPerExample.length > 1 ? runsPerExample.reduce((least, runs) => Math.min(least, runs)) : 1;
  return sum(runsPerExample) - rounds * runsPerExample.length;
}

/** The statistics, with the given score keys only. */
export function summarizeUnder(keys: readonly string[], rows: readonly GateRow[], rules: Ranged = {}): RunSummary {
  const tally = tallyRuns(keys, rows, rules);
  const { latencies, costs, byKey, errorCount, retriedCount, pendingCount, failedFirstTries } = tally;
  const summary: RunSummary = {
    runCount: rows.length,
    errorCount,
    retriedCount,
    pendingCount,
    errorRate: rows.length > 0 ? failedFirstTries / rows.length : null,
    latencyP50: overAll(latencies, percentile(50)),
    latencyP99: overAll(latencies, percentile(99)),
    totalCostUsd: overAll(costs, totalCost),
    latencyCoverage: coverageOf(latencies),
    costCoverage: coverageOf(costs),
    feedback: Object.fromEntries(byKey.map((each) => [each.key, summarizeFeedback(each)])),
  };
  if (errorCount === 0) return summary;
  const forCeilings: CeilingFigures = {
    latencyP50: withoutHelpFromFailures(latencies, percentile(50)),
    latencyP99: withoutHelpFromFailures(latencies, percentile(99)),
    totalCostUsd: costWithoutSavings(costs),
    means: Object.fromEntries(byKey.map(({ key, scores }) => [key, withoutHelpFromFailures(scores, meanScore)])),
  };
  return { ...summary, forCeilings };
}

interface ScoreTally {
  key: string;
  scale: Scale;
  /** In ten-thousandths. */
  scores: Figures;
  invalidCount: number;
  notApplicableCount: number;
}

interface RunTally extends Pick<RunSummary, "errorCount" | "retriedCount" | "pendingCount"> {
  failedFirstTries: number;
  latencies: Figures;
  costs: Figures;
  byKey: ScoreTally[];
}

/** In one pass, since fetching a row from memory takes longer than all that is done with it. */
function tallyRuns(keys: readonly string[], rows: readonly GateRow[], rules: Ranged): RunTally {
  const counts = { errorCount: 0, retriedCount: 0, pendingCount: 0, failedFirstTries: 0 };
  const [latencies, costs] = [noFigures(), noFigures()];
  const byKey = keys.map(
    (key): ScoreTally => ({
      key,
      scale: scaleOf(rules, key),
      scores: noFigures(),
      invalidCount: 0,
      notApplicableCount: 0,
    }),
  );
  for (const row of rows) {
    if (row.error) counts.errorCount++;
    if (row.retries) counts.retriedCount++;
    if (row.pending) counts.pendingCount++;
    if (failedFirstTry(row)) counts.failedFirstTries++;
    addFigure(latencies, row, amountOf(row.latencySeconds));
    addFigure(costs, row, amountOf(row.costUsd));
    for (const tally of byKey) tallyScore(tally, row);
  }
  return { ...counts, latencies, costs, byKey };
}

function tallyScore(tally: ScoreTally, row: GateRow): void {
  const { key, scale } = tally;
  const units = scoreUnits(row, key);
  addFigure(tally.scores, row, units);
  if (units === undefined) tally.notApplicableCount += Number(isInapplicable(row, key));
  else if (hasInvalidScore(row, key, scale, units)) tally.invalidCount++;
}

function summarizeFeedback({ scores, invalidCount, notApplicableCount }: ScoreTally): FeedbackSummary {
  return {
    mean: overAll(scores, meanScore),
    ...coverageOf(scores),
    ...(invalidCount > 0 && { invalidCount }),
    ...(notApplicableCount > 0 && { notApplicableCount }),
  };
}

/** In ten-thousandths. */
export function scoresOf(rows: readonly GateRow[], key: string): Figures {
  const scores = noFigures();
  for (const row of rows) addFigure(scores, row, scoreUnits(row, key));
  return scores;
}

/** From ten-thousandths, in one division, so that equal scores give exactly that score. */
export function meanScore(units: readonly number[]): number {
  return sum(units) / (units.length * SCORE_UNITS);
}

/** Summed in whole units, so that 0.1 and 0.2 make 0.3. */
function totalCost(costs: readonly number[]): number {
  return sum(costs.map((cost) => Math.round(cost * NANODOLLARS))) / NANODOLLARS;
}

/** A failed run counts as costing at least what a successful one does on average. */
function costWithoutSavings({ succeeded, failed }: Figures): number | null {
  if (succeeded.length === 0) return null;
  const usual = mean(succeeded);
  return totalCost([...succeeded, sum(failed.map((cost) => Math.max(cost, usual)))]);
}

function coverageOf({ succeeded, failed }: Figures): Coverage {
  return { count: succeeded.length + failed.length, failedCount: failed.length };
}
