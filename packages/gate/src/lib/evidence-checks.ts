import { compare, demand, forbid, type GateCheck } from "./checks.ts";
import { own } from "./rows.ts";
import { offScaleText } from "./scales.ts";
import { errorCountOf, type GateCoverage, type GateStats } from "./stats.ts";
import { countOf, formatCount, quote } from "./text.ts";
import { type GateRules, requiredCoverage, sampledKeys } from "./thresholds.ts";

/** Is the experiment whole, by its own account? `subject` opens each message, as in "The baseline". */
export function completenessChecks(stats: GateStats, rules: GateRules, subject: string): GateCheck[] {
  const { runCount, expectedRuns, pendingCount = 0, repeatedRuns = 0 } = stats;
  // A count in the policy says how much of the dataset is meant to run.
  const missingExamples = rules.expectedRuns === undefined ? (stats.missingExamples ?? 0) : 0;
  return [
    ...demand({ metric: "runCount", operator: ">=", expected: 1 }, runCount, `${subject} has no runs.`),
    ...forbid(
      { metric: "stoppedEarly" },
      Number(Boolean(stats.stoppedEarly)),
      `${subject} was stopped early, so its runs are not a whole experiment; run it again to its end.`,
    ),
    ...demand(
      { metric: "closed", operator: ">=", expected: 1 },
      Number(stats.closed !== false),
      `${subject} is still open, so more runs may arrive; close it first.`,
    ),
    ...(expectedRuns == null ? [] : countChecks(runCount, repeatedRuns, expectedRuns, subject, "announced")),
    ...forbid(
      { metric: "missingExamples" },
      missingExamples,
      `${subject} has no run on ${countOf(missingExamples, "example")} of its dataset; run them, or state expectedRuns if only a part is meant to run.`,
    ),
    ...forbid(
      { metric: "pendingCount" },
      pendingCount,
      `${subject} has ${countOf(pendingCount, "run")} that did not end yet.`,
    ),
  ];
}

/** Are there as many runs as the rules state? An experiment's own count, where it is no lower, already covers that. */
export function statedCountChecks(stats: GateStats, { expectedRuns }: GateRules, subject: string): GateCheck[] {
  if (expectedRuns === undefined || (stats.expectedRuns ?? 0) >= expectedRuns) return [];
  const repeats = Math.max(stats.repeatedRuns ?? 0, stats.surplusRuns ?? 0);
  return countChecks(stats.runCount, repeats, expectedRuns, subject, "expected");
}

function countChecks(runCount: number, repeats: number, expected: number, subject: string, how: string): GateCheck[] {
  const apart = repeats > 0 ? `, apart from ${countOf(repeats, "run")} past the repetitions that count` : "";
  return demand(
    { metric: "expectedRuns", operator: ">=", expected },
    runCount - repeats,
    `${subject} has only ${formatCount(runCount - repeats)} of the ${countOf(expected, "run")} ${how}${apart}.`,
  );
}

/** Figures from an app that mostly failed describe its failures. Only `maximumErrorRate` can allow that, and never all. */
export function failedRunChecks(stats: GateStats, rules: GateRules): GateCheck[] {
  const { runCount } = stats;
  const failed = errorCountOf(stats);
  if (failed === 0) return [];
  const allowed = rules.maximumErrorRate === undefined ? Math.floor(runCount / 2) : runCount - 1;
  const message =
    failed >= runCount
      ? `Every run failed (${formatCount(failed)} of ${formatCount(runCount)}).`
      : `${formatCount(failed)} of ${countOf(runCount, "run")} failed; more than half may fail only within maximumErrorRate.`;
  return demand({ metric: "failedRuns", operator: "<=", expected: allowed }, failed, message);
}

/** Do enough runs carry a figure? `have` ends the message, as in "were scored". */
function coverageChecks(
  stats: GateStats,
  rules: GateRules,
  key: string,
  coverage: GateCoverage | undefined,
  have: string,
  inapplicable = 0,
): GateCheck[] {
  // With no figure at all, the threshold itself fails and says so.
  if (coverage === undefined || coverage.count === 0) return [];
  const errorCount = errorCountOf(stats);
  const { count, failedCount = errorCount } = coverage;
  const failedWithout = Math.max(0, errorCount - failedCount);
  const excused = rules.maximumErrorRate === undefined ? 0 : failedWithout;
  const requirement = { metric: "minimumCoverage", key, operator: ">=", expected: requiredCoverage(rules) } as const;
  const runCount = stats.runCount - inapplicable;
  const apart = inapplicable > 0 ? `, apart from ${formatCount(inapplicable)} to which it does not apply` : "";
  const tally = `${formatCount(count)} of ${countOf(runCount, "run")} ${have}${apart}`;
  if (count > runCount) {
    return demand(requirement, null, `${tally}, so these statistics count scores and not runs.`);
  }
  const check = compare(requirement, count / Math.max(count, runCount - excused), (_, passed) => {
    if (excused > 0) return `${passed ? "" : "Only "}${tally}; ${countOf(excused, "failed run")} may go without.`;
    if (passed) return `${tally}.`;
    if (failedCount > 0 && coverage.failedCount === undefined) {
      return `Only ${tally}; add failedCount to the statistics, to show whether the others are the failed runs.`;
    }
    return `Only ${tally}${failedWithout > 0 ? "; failed runs may go without only under maximumErrorRate" : ""}.`;
  });
  // Missing figures are listed even when the policy allows them.
  return count === runCount ? [] : [check];
}

/** Are the scores under these keys valid, and are there enough of them? */
export function scoreEvidenceChecks(stats: GateStats, rules: GateRules, keys: readonly string[]): GateCheck[] {
  const sampled = sampledKeys(rules);
  return keys.flatMap((key) => {
    const feedback = own(stats.feedback, key);
    const mean = feedback?.mean ?? 0;
    // Statistics from elsewhere, which have no ranges, may not count their invalid scores.
    const invalid = feedback?.invalidCount ?? Number(!own(rules.ranges, key) && (mean < 0 || mean > 1));
    const pending = own(stats.pendingReviews, key) ?? 0;
    const have = `were scored for ${quote(key)}`;
    return [
      ...offScaleChecks(rules, key, invalid),
      ...forbid(
        { metric: "pendingReviews", key },
        pending,
        `The review of ${countOf(pending, "run")} under ${quote(key)} waits for more reviewers, or for a final answer where they disagree.`,
      ),
      ...(sampled.includes(key) ? [] : coverageChecks(stats, rules, key, feedback, have, feedback?.notApplicableCount)),
    ];
  });
}

export function offScaleChecks(rules: GateRules, key: string, invalid: number): GateCheck[] {
  const message = `${quote(key)} has scores that are not numbers ${offScaleText(rules, key)}`;
  return forbid({ metric: "scoreRange", key }, invalid, message);
}

export function readsCost({ maximumTotalCostUsd, maximumCostRatio }: GateRules): boolean {
  return (maximumTotalCostUsd ?? maximumCostRatio) !== undefined;
}

/** Do enough runs carry the latency and cost that these rules read? */
export function amountEvidenceChecks(stats: GateStats, rules: GateRules): GateCheck[] {
  const isSet = (...limits: (number | undefined)[]): boolean => limits.some((limit) => limit !== undefined);
  const readsLatency = isSet(rules.maximumLatencyP50, rules.maximumLatencyP99, rules.maximumLatencyRatio);
  return [
    ...(readsLatency ? coverageChecks(stats, rules, "latencySeconds", stats.latencyCoverage, "have a latency") : []),
    ...(readsCost(rules) ? coverageChecks(stats, rules, "costUsd", stats.costCoverage, "have a cost") : []),
  ];
}
