// An evaluator that was changed along with the app's output may no longer understand the baseline's. The baseline then
// seems to collapse, and any candidate seems a gain. A stricter evaluator alone pulls both sides down alike.
import { bestScore, type ScoreComparison, scoreComparisons, worstScore } from "./comparisons.ts";
import { mean } from "./figures.ts";
import { type Example, pairRows, sharedExamples } from "./pairing.ts";
import type { GatePolicy } from "./policy.ts";
import { type GateRow, SCORE_UNITS, scoreUnits } from "./rows.ts";
import { isOnScale } from "./scales.ts";

/** An unchanged app gains this many standard errors less than once in 100 times. */
const CLEAR_GAIN = 2.5;
/** The share of its score that a baseline loses when it collapses. */
const COLLAPSE = 0.9;

/** A run of the baseline that today's evaluators scored again. */
export interface RescoredGateRow extends GateRow {
  /** The scores that it has stored. */
  ownScores?: GateRow["scores"] | undefined;
  /** The candidate gave the same output. */
  isSameOutput?: true | undefined;
  /** Its example has another reference or other metadata today. */
  isCorrected?: true | undefined;
  /** The keys under which it has its stored score back. */
  misread?: string[] | undefined;
}

export function rescoredOf({ baseline }: Example): RescoredGateRow[] {
  return baseline.filter((row: RescoredGateRow) => row.ownScores);
}

/** The key under which the baseline stored these scores: the same, or else the one key that the candidate has dropped. */
function storedKey(
  key: string,
  candidate: readonly GateRow[],
  rescored: readonly RescoredGateRow[],
): string | undefined {
  const isCommon = (name: string): boolean =>
    rescored.filter(({ ownScores = {} }) => Object.hasOwn(ownScores, name)).length > rescored.length / 2;
  if (isCommon(key)) return key;
  const isKept = (name: string): boolean => candidate.some(({ scores }) => Object.hasOwn(scores, name));
  const names = new Set(rescored.flatMap(({ ownScores = {} }) => Object.keys(ownScores)));
  const dropped = [...names].filter((name) => !isKept(name) && isCommon(name));
  return dropped.length === 1 ? dropped[0] : undefined;
}

function isClearlyAbove(values: readonly number[], limit: number): boolean {
  const center = mean(values);
  const variance = mean(values.map((value) => (value - center) ** 2));
  return center > limit && center > CLEAR_GAIN * Math.sqrt(variance / Math.max(1, values.length - 1));
}

function restoreUnder(rule: ScoreComparison, candidate: readonly GateRow[], examples: readonly Example[]): void {
  const { key, scale, margin } = rule;
  const former = storedKey(key, candidate, examples.flatMap(rescoredOf));
  if (former === undefined) return;
  /** From 0 for the worst score to 1 for the best. */
  const merit = (row: GateRow, name: string): number[] => {
    const units = scoreUnits(row, name);
    return isOnScale(units, scale) ? [(units - worstScore(rule)) / (bestScore(rule) - worstScore(rule))] : [];
  };
  const storedMerit = (row: RescoredGateRow): number[] => merit({ ...row, scores: row.ownScores ?? {} }, former);
  const pairs = examples.flatMap((example) => {
    const rows = rescoredOf(example);
    const sides = [
      rows.flatMap(storedMerit),
      ...[rows, example.candidate].map((side) => side.flatMap((row) => merit(row, key))),
    ];
    const [stored, today, now] = sides.map(mean) as [number, number, number];
    return sides.every(({ length }) => length > 0) ? { stored, today, now, rows } : [];
  });
  if (pairs.length === 0) return;

  const allowance = (margin * SCORE_UNITS) / (scale.high - scale.low);
  const fall = mean(pairs.map(({ stored, today }) => stored - today));
  const hasCollapsed = fall >= COLLAPSE * mean(pairs.map(({ stored }) => stored));
  const gains = pairs.map(({ now, today }) => now - today);
  if (fall <= allowance || !(hasCollapsed || isClearlyAbove(gains, allowance))) return;
  for (const row of pairs.flatMap(({ rows }) => rows)) {
    if (row.isSameOutput || !((storedMerit(row)[0] ?? 0) > (merit(row, key)[0] ?? 0))) continue;
    row.scores = { ...row.scores, [key]: row.ownScores?.[former] ?? null };
    row.misread = [...(row.misread ?? []), key];
  }
}

/** Gives the baseline's rows their stored scores back, in place, under each key where today's evaluator seems to misread them. */
export function restoreMisread(
  candidate: readonly GateRow[],
  baseline: readonly RescoredGateRow[],
  policy: GatePolicy,
): void {
  const examples = sharedExamples(pairRows({ candidate, baseline }));
  for (const rule of scoreComparisons(policy)) restoreUnder(rule, candidate, examples);
}
