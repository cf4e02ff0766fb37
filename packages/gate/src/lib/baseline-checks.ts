import { compare, demand, forbid, type GateCheck, holds } from "./checks.ts";
import { comparedKeys, needsBaseline, ratioComparisons, scoreComparisons } from "./comparisons.ts";
import {
  amountEvidenceChecks,
  completenessChecks,
  failedRunChecks,
  scoreEvidenceChecks,
  statedCountChecks,
} from "./evidence-checks.ts";
import type { ExperimentState } from "./experiment-state.ts";
import { absentMarginCheck } from "./margin-check.ts";
import { countPairing, type Example, type PairingCounts, sharedExamples } from "./pairing.ts";
import type { Pairs } from "./pairs.ts";
import type { GatePolicy } from "./policy.ts";
import type { PolicyInput } from "./policy-input.ts";
import { isSuite } from "./policy-rules.ts";
import { absentRatioCheck } from "./ratio-check.ts";
import { own } from "./rows.ts";
import { type Side, summarizeForPolicy } from "./sides.ts";
import { errorCountOf, type GateStats } from "./stats.ts";
import { countOf, formatCount, quote, quoteSome } from "./text.ts";
import { requiredCoverage, sampledKeys } from "./thresholds.ts";

export function missingBaselineChecks(policy: GatePolicy): GateCheck[] {
  const message = (what: string): string => `The policy limits the ${what}, but there is no baseline to compare with.`;
  return [
    ...scoreComparisons(policy).map((rule) =>
      absentMarginCheck(rule, message(`${rule.sign === 1 ? "drop" : "rise"} of ${quote(rule.key)}`)),
    ),
    ...ratioComparisons(policy).map((rule) => absentRatioCheck(rule, message(`rise in ${rule.noun}`))),
  ];
}

/** Is the baseline whole, and did the candidate run all of it? */
export function baselineChecks(
  input: PolicyInput,
  side: Side,
  examples: readonly Example[],
  policy: GatePolicy,
): GateCheck[] {
  const { stats } = side;
  const ownRows = input.candidateState?.ownRows;
  // Runs that are compared with nothing need no scores: they may date from before a key was added.
  const compared = ownRows ? sharedExamples(examples) : examples;
  const comparedStats = (): GateStats => ({
    pendingReviews: stats.pendingReviews,
    ...summarizeForPolicy(
      compared.flatMap(({ baseline }) => baseline),
      policy,
    ),
  });
  const onBaseline = [
    ...completenessChecks(stats, policy, "The baseline"),
    // The policy's count is of today's examples. It binds an older experiment only in place of its dataset's.
    ...(stats.missingExamples ? statedCountChecks(side.counted, policy, "The baseline") : []),
    ...comparedRunChecks(ownRows || isSuite(policy) ? comparedStats() : stats, stats, policy),
  ].map((check): GateCheck => ({ ...check, side: "baseline" }));
  return ownRows ? onBaseline : [...onBaseline, ...droppedChecks(countPairing(examples), policy)];
}

function comparedRunChecks(compared: GateStats, whole: GateStats, policy: GatePolicy): GateCheck[] {
  // The ceiling on errors is not the baseline's to meet, but it excuses the baseline's failed runs only if it is met.
  const isExcused = [compared, whole].some((stats) =>
    holds(errorCountOf(stats) / stats.runCount, "<=", policy.maximumErrorRate ?? 0),
  );
  const rules = isExcused ? policy : { ...policy, maximumErrorRate: undefined };
  const { maximumLatencyRatio, maximumCostRatio, maximumErrorRate, minimumCoverage } = rules;
  return [
    ...(needsBaseline(policy) ? failedRunChecks(compared, rules) : []),
    ...scoreEvidenceChecks(compared, rules, comparedKeys(policy)),
    ...amountEvidenceChecks(compared, { maximumLatencyRatio, maximumCostRatio, maximumErrorRate, minimumCoverage }),
  ];
}

function droppedChecks(counts: PairingCounts, policy: GatePolicy): GateCheck[] {
  const kept = counts.shared + counts.changed;
  const total = kept + counts.dropped;
  if (total === 0) return [];
  const requirement = { metric: "droppedExamples", operator: ">=", expected: requiredCoverage(policy) } as const;
  const message =
    kept === 0
      ? `The candidate shares no id with the baseline's ${countOf(total, "example")}.`
      : `The candidate lacks ${formatCount(counts.dropped)} of the baseline's ${countOf(total, "example")}.`;
  return demand(requirement, kept / total, message);
}

function blindMessage(key: string): string {
  return `The scores under ${quote(key)} cannot be compared: today's evaluator gives the best score to every output of both sides, also to those of the baseline that were scored lower before, so it may accept anything. Check it. If it is right, release once with --no-baseline.`;
}

/** A difference between two judges says nothing about the app. Where a side names none, there is nothing to check. */
export function evaluatorChecks(
  keys: readonly string[],
  candidate: ExperimentState | undefined,
  baseline: ExperimentState | undefined,
): GateCheck[] {
  return keys.flatMap((key) => {
    if (baseline?.blindKeys?.includes(key)) return forbid({ metric: "evaluators", key }, 1, blindMessage(key));
    const [after, before] = [own(candidate?.evaluators, key) ?? [], own(baseline?.evaluators, key) ?? []];
    if (after.length === 0 || before.length === 0) return [];
    const oneSided = [...new Set([...after, ...before])].filter(
      (name) => after.includes(name) !== before.includes(name),
    );
    const message = `The scores under ${quote(key)} cannot be compared: the candidate's are from ${quoteSome(after)} and the baseline's from ${quoteSome(before)}; score both with the same evaluator.`;
    return forbid({ metric: "evaluators", key }, oneSided.length, message);
  });
}

/** Do the pairs under a key stand for all the examples of both sides? `baselineChecks` bounds the baseline's failures. */
export function pairedCoverageChecks(
  key: string,
  pairs: Pairs,
  examples: readonly Example[],
  policy: GatePolicy,
): GateCheck[] {
  const total = examples.length;
  if (pairs.count === total) return [];
  const { shared, dropped, added, changed } = countPairing(examples);
  const isSampled = sampledKeys(policy).includes(key);
  const excused = pairs.failedInBaseline + pairs.inapplicableInBaseline;
  const unscored = shared - pairs.count - excused;
  const reasons = [
    dropped && `${formatCount(dropped)} missing from the candidate`,
    added && `${formatCount(added)} missing from the baseline`,
    changed && `${formatCount(changed)} whose content changed between the two`,
    pairs.failedInBaseline && `${formatCount(pairs.failedInBaseline)} on which the baseline failed`,
    pairs.inapplicableInBaseline &&
      `${formatCount(pairs.inapplicableInBaseline)} to which it does not apply in the baseline`,
    unscored && `${formatCount(unscored)} without a score on both sides`,
  ].filter(Boolean);
  const message = `${formatCount(pairs.count)} of ${countOf(total, "example")} could be compared for ${quote(key)}, leaving out ${reasons.join(", ")}.`;
  const covered = isSampled ? shared / total : pairs.count / (total - excused);
  return [
    compare(
      { metric: "pairedCoverage", key, operator: ">=", expected: requiredCoverage(policy) },
      covered,
      () => message,
    ),
  ];
}

/** A sample needs its scores on the same examples on both sides. The worst score that stands in for an answer is not one of them. */
export function pairedSampleChecks(key: string, pairs: Pairs, policy: GatePolicy): GateCheck[] {
  const expected = policy.minimumReviewed;
  if (expected === undefined || !sampledKeys(policy).includes(key)) return [];
  const scored = pairs.count - pairs.unanswered;
  const message = `${quote(key)} was scored on both sides for ${countOf(scored, "example")}; the minimum is ${expected}.`;
  return demand({ metric: "minimumReviewed", key, operator: ">=", expected }, scored, message);
}
