// The margins and ratios of a policy, on all examples or on one slice.
import { pairedCoverageChecks, pairedSampleChecks } from "./baseline-checks.ts";
import { type GateCheck, isComparison } from "./checks.ts";
import type { RatioComparison, ScoreComparison } from "./comparisons.ts";
import { type Doubts, weighComparison, withTooFewPairs } from "./doubts.ts";
import type { Standard } from "./levels.ts";
import { absentMarginCheck, marginCheck } from "./margin-check.ts";
import { sharedExamples } from "./pairing.ts";
import { collectPairs, overClusters } from "./pairs.ts";
import { absentRatioCheck, ratioChecks } from "./ratio-check.ts";
import type { Rounds } from "./rounds.ts";
import { own } from "./rows.ts";
import type { Group } from "./slices.ts";
import type { GateStats } from "./stats.ts";
import { suiteCheck } from "./suite-check.ts";
import { isSummaryKey } from "./summary-scores.ts";
import { quote } from "./text.ts";
import { unscoredMessage } from "./threshold-checks.ts";

export interface ComparisonTerms extends Doubts {
  /** The comparisons that can be made. */
  margins: readonly ScoreComparison[];
  ratios: readonly RatioComparison[];
  /** Of a suite. */
  rounds: Rounds | undefined;
  /** The candidate ran exactly its own rows, so an example on one side only is no missing evidence. */
  ownRows: boolean;
}

export function comparisonChecks(
  { slice, examples: all }: Group,
  stats: GateStats,
  terms: ComparisonTerms,
  standard: Standard,
): GateCheck[] {
  const { margins, ratios, ownRows, thin, rounds } = terms;
  const examples = ownRows ? sharedExamples(all) : all;
  if (ownRows && examples.length === 0) {
    if (slice) return [];
    const absent = [
      ...margins.map((rule) => absentMarginCheck(rule, "")),
      ...ratios.map((rule) => absentRatioCheck(rule, "")),
    ];
    return absent.map((check) => withTooFewPairs(check, thin ?? "neither side has a run"));
  }
  return [
    ...margins.flatMap((rule) => marginChecks(rule, { slice, examples }, stats, rounds, standard)),
    ...ratios.flatMap((rule) => ratioChecks(rule, examples, rounds, standard)),
  ].map((check) => (isComparison(check) ? weighComparison(check, slice !== undefined, terms) : check));
}

function marginChecks(
  rule: ScoreComparison,
  { slice, examples }: Group,
  stats: GateStats,
  rounds: Rounds | undefined,
  standard: Standard,
): GateCheck[] {
  const { key, metric } = rule;
  const { policy } = standard;
  if (isSummaryKey(stats, key)) {
    const message = `${quote(key)} is a summary score, and one figure cannot tell a change from noise; give it a floor or a ceiling in place of ${metric}.`;
    return [absentMarginCheck(rule, message)];
  }
  if (own(stats.feedback, key)?.count === 0) return [absentMarginCheck(rule, unscoredMessage(stats, key))];
  const pairs = collectPairs(examples, rule);
  const isNewToSlice =
    slice &&
    pairs.inapplicableInBaseline > 0 &&
    pairs.inapplicableInBaseline + pairs.failedInBaseline === examples.length;
  if (isNewToSlice) return [];
  // A key with both margins has the same pairs under each.
  const isCovered = metric === "maximumRise" && own(policy.maximumDrop, key) !== undefined;
  const evidence = isCovered
    ? []
    : [...pairedCoverageChecks(key, pairs, examples, policy), ...pairedSampleChecks(key, pairs, policy)];
  if (rounds) return [...evidence, suiteCheck(rule, examples, pairs, rounds, standard)];
  const { clusterBy } = policy;
  const independent = clusterBy === undefined ? pairs : { ...pairs, ...overClusters(examples, rule, clusterBy) };
  return [...evidence, marginCheck(rule, independent, standard)];
}
