import { judgeChange } from "./change-verdict.ts";
import { compare, type GateCheck, holds, type Requirement } from "./checks.ts";
import { clusterExamples } from "./clusters.ts";
import type { RatioComparison } from "./comparisons.ts";
import { mean, sum } from "./figures.ts";
import { criticalValue, isAboveZero } from "./intervals.ts";
import { passConfidence, passErrorRate, type Standard } from "./levels.ts";
import { type Example, sharedExamples } from "./pairing.ts";
import type { GatePolicy } from "./policy.ts";
import { roundsOf } from "./policy-rules.ts";
import { headroom, type PairedAmounts, ratioInterval, ratioOf, swapped } from "./ratio-interval.ts";
import { inRound, type Rounds } from "./rounds.ts";
import { amountOf, failedFirstTry, type GateRow, hasFailed } from "./rows.ts";
import { pairsToPass } from "./sizing.ts";
import { countOf, formatCount, formatNumber } from "./text.ts";
import { requiredCoverage } from "./thresholds.ts";

/** Failed tries would make the baseline look slower or dearer than it is. */
function isClean(row: GateRow): boolean {
  return !failedFirstTry(row);
}

/** Holds the mean latency or cost against the baseline's, on the same examples. */
export function ratioChecks(
  rule: RatioComparison,
  examples: readonly Example[],
  rounds: Rounds | undefined,
  standard: Standard,
): GateCheck[] {
  const { policy } = standard;
  const shared = sharedExamples(examples);
  const amounts = pairAmounts(rule, shared);
  if (amounts.measured === 0) {
    const message = `No example has a ${rule.noun} from a successful run in both candidate and baseline.`;
    return [absentRatioCheck(rule, message)];
  }
  if (mean(amounts.baseline) === 0) {
    return [absentRatioCheck(rule, `The baseline's ${rule.noun} is 0, so there is no ratio; set a ceiling instead.`)];
  }
  const failedInBaseline = shared.filter(({ baseline }) => !baseline.some(isClean)).length;
  return [
    ...coverageChecks(rule, amounts.candidate.length, examples.length, failedInBaseline, policy),
    rounds ? judgeRounds(rule, shared, rounds.compared, standard) : judgeSample(rule, shared, amounts, standard),
  ];
}

function judgeSample(
  rule: RatioComparison,
  shared: readonly Example[],
  amounts: Amounts,
  standard: Standard,
): GateCheck {
  const { clusterBy } = standard.policy;
  if (clusterBy === undefined) return judgeRatio(rule, amounts, "example", standard);
  const clusters = clusterExamples(shared, clusterBy)
    .map((members) => pairAmounts(rule, members))
    .filter(({ candidate }) => candidate.length > 0);
  const means = (side: keyof PairedAmounts): number[] => clusters.map((cluster) => mean(cluster[side]));
  return judgeRatio(
    rule,
    { ...amounts, candidate: means("candidate"), baseline: means("baseline") },
    "cluster",
    standard,
  );
}

/** On fixed examples each run is a pair of its own. The interval is read after every round, so it is that much wider. */
function judgeRounds(rule: RatioComparison, shared: readonly Example[], rounds: number, plain: Standard): GateCheck {
  const standard = { ...plain, looks: roundsOf(plain.policy) };
  const runs = Array.from({ length: rounds }, (_, round) => shared.map((example) => inRound(example, round)));
  const upTo = (round: number): Amounts => pairAmounts(rule, runs.slice(0, round).flat());
  const all = upTo(rounds);
  if (all.measured === 0 || !(sum(all.baseline) > 0)) {
    return absentRatioCheck(rule, `No round has a ${rule.noun} from a successful run on both sides.`);
  }
  const { moreExamplesNeeded: _, ...check } = judgeRatio(rule, all, "run", standard);
  // As with a margin, a pass stands unless later rounds fail.
  const z = criticalValue(passErrorRate(standard));
  for (let round = 1; check.verdict === "inconclusive" && round < Math.min(rounds, standard.looks + 1); round++) {
    const amounts = upTo(round);
    if (amounts.measured > 0 && isAboveZero(headroom(amounts)(rule.limit), z)) {
      return judgeRatio(rule, amounts, "run", standard);
    }
  }
  return check;
}

interface Amounts extends PairedAmounts {
  /** Pairs in which a successful run of the candidate has the figure. */
  measured: number;
  failedRuns: number;
}

/**
 * Averaged over repetitions. A crash is quick and cheap, so a failed run of the candidate counts at no less than the
 * limit, where it adds nothing to the evidence for a pass.
 */
function pairAmounts({ figure, limit }: RatioComparison, examples: readonly Example[]): Amounts {
  const amountsOf = (rows: GateRow[]): number[] => rows.flatMap((row) => amountOf(row[figure]) ?? []);
  const amounts: Amounts = { candidate: [], baseline: [], measured: 0, failedRuns: 0 };
  for (const { candidate, baseline } of examples) {
    const before = mean(amountsOf(baseline.filter(isClean)));
    const succeeded = amountsOf(candidate.filter((row) => !hasFailed(row)));
    const failed = candidate.filter(hasFailed).map((row) => Math.max(amountOf(row[figure]) ?? 0, limit * before));
    if (Number.isNaN(before) || succeeded.length + failed.length === 0) continue;
    amounts.candidate.push(Math.max(mean([...succeeded, ...failed]), succeeded.length > 0 ? mean(succeeded) : 0));
    amounts.baseline.push(before);
    amounts.measured += Number(succeeded.length > 0);
    amounts.failedRuns += failed.length;
  }
  return amounts;
}

function judgeRatio(rule: RatioComparison, amounts: Amounts, pair: string, standard: Standard): GateCheck {
  const { limit, noun, unit } = rule;
  const confidence = passConfidence(standard);
  const passZ = criticalValue(passErrorRate(standard));
  const actual = ratioOf(amounts);
  const interval = ratioInterval(amounts, passZ);
  const count = amounts.candidate.length;
  const [candidateMean, baselineMean] = [mean(amounts.candidate), mean(amounts.baseline)];
  const means = [candidateMean, baselineMean].map((each) => `${Number(each.toPrecision(4))} ${unit}`).join(" against ");
  const range = `${formatNumber(interval.low)} to ${formatNumber(interval.high, limit)}`;
  const { failedRuns } = amounts;
  const failures = failedRuns > 0 ? `, with ${countOf(failedRuns, "failed run")} counted at the limit or above` : "";
  const outcome = judgeChange(
    {
      finding: `The mean ${noun} is ${formatNumber(actual, limit)} times the baseline's over ${countOf(count, `paired ${pair}`)} (${means}; ${formatNumber(confidence * 100)}% interval ${range}${failures})`,
      excess: `a ratio above ${limit}`,
      allowance: limit,
      count,
      unit: pair,
      isWithinLimit: (z) => holds((z === passZ ? interval : ratioInterval(amounts, z)).high, "<=", limit),
      exceedsLimit: !holds(actual, "<=", limit),
      isWorse: (z) => isAboveZero(headroom(swapped(amounts))(1), z),
      pairsNeeded: (z) => pairsToPass(headroom(atParity(amounts))(limit), 0, z),
    },
    standard,
  );
  return { ...requirementOf(rule), actual, interval, confidence, count, candidateMean, baselineMean, ...outcome };
}

/** The same noise, with the candidate scaled to the baseline's mean. */
function atParity(amounts: PairedAmounts): PairedAmounts {
  const ratio = ratioOf(amounts);
  const { candidate, baseline } = amounts;
  return { candidate: ratio > 0 ? candidate.map((amount) => amount / ratio) : baseline, baseline };
}

/** `baselineChecks` bounds the baseline's failures, so the examples that they leave out are not missing here. */
function coverageChecks(
  { figure: key, noun }: RatioComparison,
  count: number,
  total: number,
  failed: number,
  policy: GatePolicy,
): GateCheck[] {
  if (count === total) return [];
  const reasons = [
    failed > 0 && `${formatCount(failed)} on which the baseline failed or was retried`,
    total - count > failed && `${formatCount(total - count - failed)} that did not pair or lack a ${noun} on one side`,
  ].filter(Boolean);
  const message = `${formatCount(count)} of ${countOf(total, "example")} could be compared for ${noun}, leaving out ${reasons.join(", ")}.`;
  const requirement = { metric: "pairedCoverage", key, operator: ">=", expected: requiredCoverage(policy) } as const;
  return [compare(requirement, count / (total - failed), () => message)];
}

/** A ratio that cannot be measured fails. */
export function absentRatioCheck(rule: RatioComparison, message: string): GateCheck {
  return compare(requirementOf(rule), null, () => message);
}

function requirementOf({ metric, limit }: RatioComparison): Requirement {
  return { metric, operator: "<=", expected: limit };
}
