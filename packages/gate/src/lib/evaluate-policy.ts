import { baselineChecks, evaluatorChecks, missingBaselineChecks } from "./baseline-checks.ts";
import type { GateCheck } from "./checks.ts";
import { clusterLabelChecks } from "./clusters.ts";
import {
  comparedKeys,
  countComparisons,
  ratioComparisons,
  type ScoreComparison,
  scoreComparisons,
} from "./comparisons.ts";
import { thinPairing } from "./doubts.ts";
import { completenessChecks, statedCountChecks } from "./evidence-checks.ts";
import { isCutShort } from "./experiment-state.ts";
import { concludeReport, type GateReport } from "./gate-report.ts";
import { groupChecks, type Terms } from "./group-checks.ts";
import { alarmShare } from "./levels.ts";
import { describeContext } from "./notes.ts";
import { countPairing, pairRows } from "./pairing.ts";
import { type GatePolicy, parsePolicy } from "./policy.ts";
import type { PolicyInput } from "./policy-input.ts";
import { isSuite } from "./policy-rules.ts";
import { countRounds, wholeRounds, withoutSpareRounds } from "./rounds.ts";
import { listLosses, readSide } from "./sides.ts";
import { sliceExamples } from "./slices.ts";
import { findLosses } from "./worsened.ts";

/** Decides a release from per-example rows. Throws only on misuse or past a limit; a bad release is a result. */
export function evaluatePolicy(input: PolicyInput, uncheckedPolicy: GatePolicy): GateReport {
  const policy = parsePolicy(uncheckedPolicy);
  const { candidateState, baselineState, earlierTries = [] } = input;
  const stored = pairRows(input);
  const examples = withoutSpareRounds(stored, policy);
  const candidate = readSide(input, "candidate", stored, policy);
  const baseline = input.baseline && readSide(input, "baseline", stored, policy);
  const pairing = countPairing(examples);
  const ownRows = candidateState?.ownRows === true;
  const judged = ownRows ? examples.filter(({ standing }) => standing !== "dropped") : examples;
  const slicing = sliceExamples(judged, policy, ownRows);
  const incomparable = baseline ? evaluatorChecks(comparedKeys(policy), candidateState, baselineState) : [];
  const isComparable = ({ key }: ScoreComparison): boolean => !incomparable.some((check) => check.key === key);
  const { summaryScores, pendingReviews } = candidate.stats;
  const rounds = isSuite(policy) ? countRounds(stored) : undefined;
  const thin = ownRows ? thinPairing(pairing) : undefined;
  const isPart = isCutShort(candidateState) || candidateState?.isTrial;
  const terms: Terms = {
    policy,
    margins: baseline ? scoreComparisons(policy).filter(isComparable) : [],
    ratios: baseline ? ratioComparisons(policy) : [],
    state: { summaryScores, pendingReviews },
    whole: candidate.summary,
    rounds,
    ownRows,
    thin: thin && isPart ? "too few of the examples that ran are on both sides" : thin,
    failedBefore: earlierTries.some(({ verdict }) => verdict === "fail"),
  };
  const checks: GateCheck[] = [
    ...completenessChecks(candidate.stats, policy, "The candidate"),
    ...statedCountChecks(candidate.counted, policy, "The candidate"),
    ...(baseline ? baselineChecks(input, baseline, examples, policy) : missingBaselineChecks(policy)),
    ...incomparable,
    ...slicing.checks,
    ...clusterLabelChecks(examples, policy),
    ...[{ examples: judged }, ...slicing.slices].flatMap((group) => {
      const share = alarmShare("slice" in group, slicing.slices.length) / countComparisons(policy);
      return groupChecks(group, terms, { policy, share, tries: earlierTries.length, isPart });
    }),
  ];
  return concludeReport({
    candidate: candidate.described,
    ...(baseline && { baseline: baseline.described, pairing }),
    checks,
    ...listLosses(examples, policy),
    ...(rounds && { rounds: rounds.compared || wholeRounds(stored, "candidate") }),
    ...describeContext(input, policy, { checks, pairing, examples: stored }),
  });
}

/** The whole ids of every example that got worse under a gated key, largest loss first. */
export function worsenedIds(input: PolicyInput, uncheckedPolicy: GatePolicy): string[] {
  const policy = parsePolicy(uncheckedPolicy);
  return findLosses(withoutSpareRounds(pairRows(input), policy), policy).map(({ example }) => example.id);
}
