// An evaluator that breaks into accepting everything scores both sides alike, so that any candidate would pass.
import { bestScore, type ScoreComparison, scoreComparisons } from "./comparisons.ts";
import { mean } from "./figures.ts";
import { type RescoredGateRow, rescoredOf } from "./misreading.ts";
import { type Example, pairRows, sharedExamples } from "./pairing.ts";
import type { GatePolicy } from "./policy.ts";
import { type GateRow, SCORE_UNITS, scoreUnits } from "./rows.ts";

/** A judge that errs at random takes back so many of its scores, and errs nowhere today, about once in 1,000 times. */
const FEWEST_RAISED = 5;

function isBlind(rule: ScoreComparison, examples: readonly Example[]): boolean {
  const shortfall = (row: GateRow): number[] => {
    const units = scoreUnits(row, rule.key);
    return units === undefined ? [] : [Math.abs(bestScore(rule) - units)];
  };
  const today = examples.flatMap((example) => [...example.candidate, ...rescoredOf(example)].flatMap(shortfall));
  if (today.some((units) => units !== 0)) return false;

  const rescored = examples.flatMap(rescoredOf).filter((row) => !row.isCorrected && shortfall(row).length > 0);
  const before = rescored.flatMap((row) => shortfall({ ...row, scores: row.ownScores ?? {} }));
  // Equal outputs need no judge.
  const differs = rescored.some(({ isSameOutput }) => !isSameOutput);
  const raised = before.filter((units) => units > 0).length;
  return differs && raised >= FEWEST_RAISED && mean(before) > rule.margin * SCORE_UNITS;
}

/** The keys under which every run now has the best score, although the baseline was stored with many lower ones. */
export function findBlindKeys(
  candidate: readonly GateRow[],
  baseline: readonly RescoredGateRow[],
  policy: GatePolicy,
): string[] {
  const examples = sharedExamples(pairRows({ candidate, baseline }));
  return scoreComparisons(policy).flatMap((rule) => (isBlind(rule, examples) ? rule.key : []));
}
