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
  return new RunTally(undefined, true).addAll(rows).summary();
}

interface Tally extends Coverage {
  key: string;
  sum: number;
  invalidCount: number;
}

/** Builds a summary row by row, so that many slices are summed in one pass over memory. */
export class RunTally {
  readonly #tallies = new Map<string, Tally>();
  readonly #chosen: Tally[] | undefined;
  readonly #latencies: number[] | undefined;
  readonly #latencyCoverage = { count: 0, failedCount: 0 };
  readonly #costCoverage = { count: 0, failedCount: 0 };
  #runCount = 0;
  #errorCount = 0;
  #pendingCount = 0;
  #nanodollars = 0;

  /** Sums the given score keys, or all. Latency percentiles take a sort, so they are optional. */
  constructor(keys: readonly string[] | undefined, withLatency: boolean) {
    this.#chosen = keys?.map((key) => this.#tallyOf(key));
    this.#latencies = withLatency ? [] : undefined;
  }

  addAll(rows: readonly GateRow[]): this {
    for (const row of rows) this.add(row);
    return this;
  }

  add(row: GateRow): void {
    this.#runCount++;
    if (row.error) this.#errorCount++;
    if (row.pending) this.#pendingCount++;
    if (this.#latencies && isAmount(row.latencySeconds)) {
      this.#latencies.push(row.latencySeconds);
      cover(this.#latencyCoverage, row);
    }
    if (isAmount(row.costUsd)) {
      this.#nanodollars += Math.round(row.costUsd * NANODOLLARS);
      cover(this.#costCoverage, row);
    }
    for (const tally of this.#chosen ?? Object.keys(row.scores).map((key) => this.#tallyOf(key))) {
      const units = scoreUnits(row, tally.key);
      if (units === undefined) continue;
      if (!isScore(units)) tally.invalidCount++;
      if (!Number.isFinite(units)) continue;
      tally.sum += units;
      cover(tally, row);
    }
  }

  summary(): RunSummary {
    const sorted = new Float64Array(this.#latencies ?? []).sort();
    return {
      runCount: this.#runCount,
      errorCount: this.#errorCount,
      pendingCount: this.#pendingCount,
      errorRate: this.#runCount > 0 ? this.#errorCount / this.#runCount : null,
      latencyP50: percentile(sorted, 50),
      latencyP99: percentile(sorted, 99),
      totalCostUsd: this.#costCoverage.count > 0 ? this.#nanodollars / NANODOLLARS : null,
      latencyCoverage: this.#latencyCoverage,
      costCoverage: this.#costCoverage,
      feedback: Object.fromEntries([...this.#tallies].map(([key, tally]) => [key, summarizeTally(tally)])),
    };
  }

  #tallyOf(key: string): Tally {
    const tally = this.#tallies.get(key) ?? { key, sum: 0, count: 0, failedCount: 0, invalidCount: 0 };
    this.#tallies.set(key, tally);
    return tally;
  }
}

function summarizeTally({ sum, count, failedCount, invalidCount }: Tally): FeedbackSummary {
  const mean = count > 0 ? sum / (count * SCORE_UNITS) : null;
  return { mean, count, failedCount, ...(invalidCount > 0 && { invalidCount }) };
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
