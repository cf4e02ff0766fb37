import { type GateRow, isScore, SCORE_UNITS, scoreUnits } from "./rows.ts";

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
}

export interface RunSummary {
  runCount: number;
  errorCount: number;
  pendingCount: number;
  errorRate: number | null;
  /** Seconds, by nearest rank. */
  latencyP50: number | null;
  latencyP99: number | null;
  totalCostUsd: number | null;
  latencyCoverage: Coverage;
  costCoverage: Coverage;
  feedback: Record<string, FeedbackSummary>;
}

const NANODOLLARS = 1e9;

/** Statistics over runs. Each row counts once, whatever its id. */
export function summarizeRuns(rows: readonly GateRow[]): RunSummary {
  const keys = new Set<string>();
  for (const row of rows) for (const key of Object.keys(row.scores)) keys.add(key);
  return summarizeKeys(rows, [...keys], true);
}

/** As `summarizeRuns`, for the given score keys alone. Percentiles take a sort, so they are optional. */
export function summarizeKeys(rows: readonly GateRow[], keys: readonly string[], withLatency: boolean): RunSummary {
  const latencies: number[] = [];
  const latencyCoverage = { count: 0, failedCount: 0 };
  const costCoverage = { count: 0, failedCount: 0 };
  let errorCount = 0;
  let pendingCount = 0;
  let nanodollars = 0;
  for (const row of rows) {
    if (row.error) errorCount++;
    if (row.pending) pendingCount++;
    if (withLatency && isAmount(row.latencySeconds)) {
      latencies.push(row.latencySeconds);
      cover(latencyCoverage, row);
    }
    if (isAmount(row.costUsd)) {
      nanodollars += Math.round(row.costUsd * NANODOLLARS);
      cover(costCoverage, row);
    }
  }
  const sorted = new Float64Array(latencies).sort();
  return {
    runCount: rows.length,
    errorCount,
    pendingCount,
    errorRate: rows.length > 0 ? errorCount / rows.length : null,
    latencyP50: percentile(sorted, 50),
    latencyP99: percentile(sorted, 99),
    totalCostUsd: costCoverage.count > 0 ? nanodollars / NANODOLLARS : null,
    latencyCoverage,
    costCoverage,
    feedback: Object.fromEntries(keys.map((key) => [key, summarizeKey(rows, key)])),
  };
}

function summarizeKey(rows: readonly GateRow[], key: string): FeedbackSummary {
  const coverage = { count: 0, failedCount: 0 };
  let sum = 0;
  let invalidCount = 0;
  for (const row of rows) {
    const units = scoreUnits(row, key);
    if (units === undefined) continue;
    if (!isScore(units)) invalidCount++;
    if (!Number.isFinite(units)) continue;
    sum += units;
    cover(coverage, row);
  }
  const mean = coverage.count > 0 ? sum / (coverage.count * SCORE_UNITS) : null;
  return { mean, ...coverage, ...(invalidCount > 0 && { invalidCount }) };
}

function cover(coverage: Coverage, row: GateRow): void {
  coverage.count++;
  if (row.error) coverage.failedCount++;
}

function isAmount(value: number | null | undefined): value is number {
  return typeof value === "number" && value >= 0 && value < Number.POSITIVE_INFINITY;
}

function percentile(sorted: Float64Array, percent: number): number | null {
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? null;
}
