import { compare, demand, forbid, type GateCheck } from "./checks.ts";
import { own } from "./rows.ts";
import type { GateCoverage, GateStats } from "./stats.ts";
import { countOf, formatCount, quote } from "./text.ts";
import { type GateRules, requiredCoverage, sampledKeys } from "./thresholds.ts";

/** Is the experiment whole? `subject` opens each message, as in "The baseline". */
export function completenessChecks(stats: GateStats, subject: string): GateCheck[] {
  const { runCount, expectedRuns, pendingCount = 0, repeatedRuns = 0 } = stats;
  const repeats =
    repeatedRuns > 0 ? `, apart from ${countOf(repeatedRuns, "run")} past the announced repetitions of an example` : "";
  return [
    ...demand({ metric: "runCount", operator: ">=", expected: 1 }, runCount, `${subject} has no runs.`),
    ...demand(
      { metric: "closed", operator: ">=", expected: 1 },
      Number(stats.closed !== false),
      `${subject} is still open, so more runs may arrive; close it first.`,
    ),
    ...(expectedRuns == null
      ? []
      : demand(
          { metric: "expectedRuns", operator: ">=", expected: expectedRuns },
          runCount - repeatedRuns,
          `${subject} has only ${formatCount(runCount - repeatedRuns)} of the ${countOf(expectedRuns, "run")} announced${repeats}.`,
        )),
    ...forbid(
      { metric: "pendingCount" },
      pendingCount,
      `${subject} has ${countOf(pendingCount, "run")} that did not end yet.`,
    ),
  ];
}

/** Do enough runs carry a figure? `have` ends the message, as in "were scored". */
export function coverageChecks(
  stats: GateStats,
  rules: GateRules,
  key: string,
  coverage: GateCoverage | undefined,
  have: string,
): GateCheck[] {
  // With no figure at all, the threshold itself fails and says so.
  if (coverage === undefined || coverage.count === 0) return [];
  const { count, failedCount = 0 } = coverage;
  const errorCount = stats.errorCount ?? Math.round((stats.errorRate ?? 0) * stats.runCount);
  const failedWithout = Math.max(0, errorCount - failedCount);
  const excused = rules.maximumErrorRate === undefined ? 0 : failedWithout;
  const requirement = { metric: "minimumCoverage", key, operator: ">=", expected: requiredCoverage(rules) } as const;
  const tally = `${formatCount(count)} of ${countOf(stats.runCount, "run")} ${have}`;
  if (count > stats.runCount) {
    return demand(requirement, null, `${tally}, so these statistics count scores and not runs.`);
  }
  const check = compare(requirement, count / Math.max(count, stats.runCount - excused), (_, passed) => {
    if (excused > 0) return `${passed ? "" : "Only "}${tally}; ${countOf(excused, "failed run")} may go without.`;
    if (passed) return `${tally}.`;
    return `Only ${tally}${failedWithout > 0 ? "; failed runs may go without only under maximumErrorRate" : ""}.`;
  });
  // A gap is listed even when the policy allows it.
  return count === stats.runCount ? [] : [check];
}

/** Are the scores under these keys valid, and are there enough of them? */
export function scoreEvidenceChecks(stats: GateStats, rules: GateRules, keys: readonly string[]): GateCheck[] {
  const sampled = sampledKeys(rules);
  return keys.flatMap((key) => {
    const feedback = own(stats.feedback, key);
    const mean = feedback?.mean ?? 0;
    const invalid = feedback?.invalidCount ?? Number(mean < 0 || mean > 1);
    return [
      ...forbid({ metric: "scoreRange", key }, invalid, `${quote(key)} has scores that are not numbers from 0 to 1.`),
      ...(sampled.includes(key) ? [] : coverageChecks(stats, rules, key, feedback, `were scored for ${quote(key)}`)),
    ];
  });
}
