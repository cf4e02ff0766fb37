import { roundScore } from "./rows.ts";
import type { Completeness } from "./stats.ts";
import type { RunSummary } from "./summarize.ts";
import { clip, keepUrl } from "./text.ts";
import { MAX_KEYS, MAX_NAME_LENGTH } from "./thresholds.ts";

interface OlderResults {
  /** How many there are. */
  runs: number;
  /** The ISO time of the oldest. */
  since: string;
}

/** What is known about an experiment besides its rows. */
export interface ExperimentState extends Completeness {
  /** Its name in reports. */
  label?: string | undefined;
  /** An http(s) link to it, for reports. */
  url?: string | undefined;
  /** Earlier attempts that were replaced. Only reported. */
  supersededRuns?: number | undefined;
  /** Score key to the names of the evaluators that scored it. Sides that differ under a compared key never pass. */
  evaluators?: Record<string, string[]> | undefined;
  /** Of a baseline that was scored again: the keys whose evaluator now accepts everything. Their margins never pass. */
  blindKeys?: string[] | undefined;
  /** Scores of the whole experiment, from summary evaluators. `null` means not scored. Floors and ceilings read them. */
  summaryScores?: Record<string, number | null> | undefined;
  /** Score key to the number of runs whose reviewers have not all answered, or still disagree. Above 0 is a violation. */
  pendingReviews?: Record<string, number> | undefined;
  /** Score key to the number of other writers' scores that were left out. Only reported. */
  ignoredScores?: Record<string, number> | undefined;
  /** The results that are older than this release. Only reported. */
  resumed?: OlderResults | undefined;
  /** The candidate is known to have run exactly its own examples, so those that differ from the baseline's do not block. */
  ownRows?: true | undefined;
  /** In a suite, each example had the same output in every round, as from a cache. Only reported. */
  outputsNeverVary?: true | undefined;
  /** Only a few of its examples were tried, so the report gives no advice on margins and sizes. Only reported. */
  isTrial?: true | undefined;
}

/** The baseline's examples that such a candidate lacks were not reached, and need not have been removed. */
export function isCutShort(state: ExperimentState | undefined): boolean {
  return Boolean(state?.stoppedEarly) || state?.closed === false;
}

/** The candidate or the baseline, as a report shows it. */
export interface ReportSide {
  label?: string;
  url?: string;
  runCount: number;
  exampleCount: number;
  /** What `exampleCount` counts, where that is not examples. */
  exampleNoun?: "conversation";
  /** Runs that ended failed. */
  errorCount: number;
  /** Runs that were tried more than once. */
  retriedCount?: number;
  /** Earlier attempts that were replaced. */
  supersededRuns?: number;
  /** The results that are older than this release. */
  resumed?: OlderResults;
  /** Score key to the number of other writers' scores that were left out, for the 50 keys with most. */
  ignoredScores?: Record<string, number>;
  /** Gated key to the number of runs to which it does not apply. */
  notApplicable?: Record<string, number>;
  /** The first 50 scores of the whole experiment, gated or not. */
  summaryScores?: Record<string, number | null>;
}

export function describeSide(summary: RunSummary, exampleCount: number, state: ExperimentState = {}): ReportSide {
  const { runCount, errorCount, retriedCount } = summary;
  const { label, supersededRuns, resumed } = state;
  const url = keepUrl(state.url);
  const ignored = Object.entries(state.ignoredScores ?? {})
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_KEYS)
    .map(([key, count]) => [clip(key, MAX_NAME_LENGTH), count]);
  const inapplicable = Object.entries(summary.feedback).flatMap(([key, { notApplicableCount }]) =>
    notApplicableCount ? [[clip(key, MAX_NAME_LENGTH), notApplicableCount]] : [],
  );
  const summaries = Object.entries(state.summaryScores ?? {})
    .slice(0, MAX_KEYS)
    .map(([key, score]) => [clip(key, MAX_NAME_LENGTH), Number.isFinite(score) ? roundScore(Number(score)) : null]);
  return {
    ...(label && { label: clip(label, MAX_NAME_LENGTH) }),
    ...(url && { url }),
    runCount,
    exampleCount,
    errorCount,
    ...(retriedCount > 0 && { retriedCount }),
    ...(supersededRuns ? { supersededRuns } : {}),
    ...(resumed?.runs ? { resumed: { runs: resumed.runs, since: clip(resumed.since, MAX_NAME_LENGTH) } } : {}),
    ...(ignored.length > 0 && { ignoredScores: Object.fromEntries(ignored) }),
    ...(inapplicable.length > 0 && { notApplicable: Object.fromEntries(inapplicable) }),
    ...(summaries.length > 0 && { summaryScores: Object.fromEntries(summaries) }),
  };
}
