import { type Direction, worstScore } from "./comparisons.ts";
import { type ComparedScores, comparedScores } from "./example-scores.ts";
import { mean, sum } from "./figures.ts";
import { type Example, sharedExamples } from "./pairing.ts";
import { inRound } from "./rounds.ts";
import { SCORE_UNITS } from "./rows.ts";
import type { Gains } from "./suite-evidence.ts";

/** The examples of one group under one key, round by round. */
export interface SuitePairs {
  /** One entry per example that can be compared in some round. */
  gains: Gains[];
  /** These three are over all compared runs, in the key's own units. */
  candidateMean: number;
  baselineMean: number;
  change: number;
  improved: number;
  worsened: number;
  /** Examples that lost in most rounds, and never again reached their old mean. */
  alwaysWorse: number;
  /** Other examples whose score differs between the candidate's rounds. */
  flaky: number;
  /** Every compared score is at one end of the scale. */
  isPassFail: boolean;
}

export function collectSuitePairs(examples: readonly Example[], direction: Direction, rounds: number): SuitePairs {
  const { sign, scale } = direction;
  const width = scale.high - scale.low;
  const byRound = sharedExamples(examples)
    .map((example) => Array.from({ length: rounds }, (_, round) => comparedScores(inRound(example, round), direction)))
    .filter((scores) => scores.some(Boolean));
  const compared = byRound.map((scores) => scores.filter((pair) => pair !== undefined));
  const gainOf = ({ candidate, baseline }: ComparedScores): number => sign * (candidate - baseline) + 0;
  const totals = compared.map((scores) => sum(scores.map(gainOf)));
  const all = compared.flat();
  const meanOf = (read: (scores: ComparedScores) => number): number => mean(all.map(read)) / SCORE_UNITS + 0;
  const others = compared.filter((scores) => !isAlwaysWorse(scores, sign));
  const isAtAnEnd = (units: number): boolean => Math.abs(units - worstScore(direction)) % width === 0;
  return {
    gains: byRound.map((scores) => scores.map((pair) => pair && gainOf(pair) / width)),
    candidateMean: meanOf(({ candidate }) => candidate),
    baselineMean: meanOf(({ baseline }) => baseline),
    change: meanOf(({ candidate, baseline }) => candidate - baseline),
    improved: totals.filter((total) => total > 0).length,
    worsened: totals.filter((total) => total < 0).length,
    alwaysWorse: compared.length - others.length,
    flaky: others.filter((scores) => scores.some(({ candidate }) => candidate !== scores[0]?.candidate)).length,
    isPassFail: all.every(({ candidate, baseline }) => isAtAnEnd(candidate) && isAtAnEnd(baseline)),
  };
}

/** One round cannot tell a lasting loss from a flaky one. */
function isAlwaysWorse(scores: readonly ComparedScores[], sign: number): boolean {
  const before = mean(scores.map(({ baseline }) => baseline));
  const lost = scores.filter(({ candidate, baseline }) => sign * (candidate - baseline) < 0).length;
  return lost > Math.max(1, scores.length / 2) && scores.every(({ candidate }) => sign * (candidate - before) < 0);
}
