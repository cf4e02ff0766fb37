import { compare, demand, type GateCheck, holds } from "./checks.ts";
import { absentDropCheck } from "./drop-check.ts";
import { completenessChecks, scoreEvidenceChecks } from "./evidence-checks.ts";
import type { Excuses, PairingCounts, Pairs } from "./pairs.ts";
import type { GatePolicy } from "./policy.ts";
import type { GateStats } from "./stats.ts";
import { countOf, formatCount, quote } from "./text.ts";
import { requiredCoverage, sampledKeys } from "./thresholds.ts";

export function missingBaselineChecks(policy: GatePolicy): GateCheck[] {
  return Object.entries(policy.maximumDrop ?? {}).map(([key, margin]) =>
    absentDropCheck(
      key,
      margin,
      `The policy limits the drop of ${quote(key)}, but there is no baseline to compare with.`,
    ),
  );
}

/** The ceiling on errors is not the baseline's to meet, but it excuses the baseline's failed runs only if it is met. */
export function excusesOf(baseline: GateStats, { maximumErrorRate }: GatePolicy): Excuses {
  const candidate = maximumErrorRate !== undefined;
  return { candidate, baseline: candidate && holds(baseline.errorRate ?? 0, "<=", maximumErrorRate) };
}

/** Is the baseline whole, and did the candidate run all of it? */
export function baselineChecks(baseline: GateStats, counts: PairingCounts, policy: GatePolicy): GateCheck[] {
  const rules = excusesOf(baseline, policy).baseline ? policy : { ...policy, maximumErrorRate: undefined };
  const own = [
    ...completenessChecks(baseline, "The baseline"),
    ...scoreEvidenceChecks(baseline, rules, Object.keys(policy.maximumDrop ?? {})),
  ].map((check): GateCheck => ({ ...check, side: "baseline" }));
  const kept = counts.shared + counts.changed;
  const total = kept + counts.dropped;
  if (total === 0) return own;
  const requirement = { metric: "droppedExamples", operator: ">=", expected: requiredCoverage(policy) } as const;
  const message =
    kept === 0
      ? `The candidate shares no id with the baseline's ${countOf(total, "example")}.`
      : `The candidate lacks ${formatCount(counts.dropped)} of the baseline's ${countOf(total, "example")}.`;
  return [...own, ...demand(requirement, kept / total, message)];
}

/** Do the pairs under a key stand for all the examples of both sides? */
export function pairedCoverageChecks(
  key: string,
  pairs: Pairs,
  counts: PairingCounts,
  policy: GatePolicy,
): GateCheck[] {
  const { shared, dropped, added, changed } = counts;
  const total = shared + dropped + added + changed;
  if (pairs.count === total) return [];
  const isSampled = sampledKeys(policy).includes(key);
  const unscored = shared - pairs.count;
  const reasons = [
    dropped && `${formatCount(dropped)} missing from the candidate`,
    added && `${formatCount(added)} missing from the baseline`,
    changed && `${formatCount(changed)} whose content changed between the two`,
    unscored && `${formatCount(unscored)} without a score on both sides`,
  ].filter(Boolean);
  const message = `${formatCount(pairs.count)} of ${countOf(total, "example")} could be compared for ${quote(key)}, leaving out ${reasons.join(", ")}.`;
  const covered = isSampled ? shared / total : pairs.count / (total - pairs.excused);
  return [
    compare(
      { metric: "pairedCoverage", key, operator: ">=", expected: requiredCoverage(policy) },
      covered,
      () => message,
    ),
  ];
}

/** A sample needs its scores on the same examples on both sides. */
export function pairedSampleChecks(key: string, pairs: Pairs, policy: GatePolicy): GateCheck[] {
  const expected = policy.minimumReviewed;
  if (expected === undefined || !sampledKeys(policy).includes(key)) return [];
  const message = `${quote(key)} was scored on both sides for ${countOf(pairs.count, "example")}; the minimum is ${expected}.`;
  return demand({ metric: "minimumReviewed", key, operator: ">=", expected }, pairs.count, message);
}
