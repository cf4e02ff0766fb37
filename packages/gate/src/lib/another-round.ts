import { type GateCheck, isComparison } from "./checks.ts";
import { RATIOS } from "./comparisons.ts";
import { thinPairing } from "./doubts.ts";
import { checksAtExtremes } from "./fails-at-best.ts";
import { countPairing, pairRows } from "./pairing.ts";
import { type GatePolicy, parsePolicy } from "./policy.ts";
import type { PolicyInput } from "./policy-input.ts";
import { roundsOf } from "./policy-rules.ts";
import { countRounds } from "./rounds.ts";

/**
 * Asked after each whole round of a suite. True while nothing has failed, some comparison is unsettled, and both
 * `maxRounds` and the baseline allow another round. A missing score neither fails nor settles anything here.
 */
export function needsAnotherRound(input: PolicyInput, uncheckedPolicy: GatePolicy): boolean {
  const policy = parsePolicy(uncheckedPolicy);
  const examples = pairRows(input);
  const rounds = countRounds(examples);
  if (rounds.candidate >= Math.min(roundsOf(policy), rounds.baseline)) return false;
  if (input.candidateState?.ownRows && thinPairing(countPairing(examples))) return false;
  const { best, worst } = checksAtExtremes(input, policy);
  if (best.some((check) => check.verdict === "fail" && !lacksAmounts(check))) return false;
  return worst.some((check) => isComparison(check) && check.verdict !== "pass");
}

/** A cost or a latency may be known only once its run is stored. */
function lacksAmounts({ metric, key, actual }: GateCheck): boolean {
  if (metric === "minimumCoverage" || metric === "pairedCoverage") return RATIOS.some(({ figure }) => figure === key);
  return actual === null && /^maximum(Latency|Cost|TotalCost)/.test(metric);
}
