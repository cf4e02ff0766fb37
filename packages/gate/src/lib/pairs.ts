import type { KeyScores } from "./example-scores.ts";
import type { Differences } from "./intervals.ts";
import { has, type Pairing } from "./pairing.ts";
import { isScore, SCORE_UNITS } from "./rows.ts";

/** Why examples cannot be compared under any key. */
export interface PairingCounts {
  /** On both sides, with the same content. */
  shared: number;
  /** Only in the baseline. */
  dropped: number;
  /** Only in the candidate. */
  added: number;
  /** On both sides, with other content. */
  changed: number;
}

export function standingOf(pairing: Pairing, example: number): keyof PairingCounts {
  if (!has(pairing.candidate, example)) return "dropped";
  if (!has(pairing.baseline, example)) return "added";
  return pairing.changed[example] ? "changed" : "shared";
}

export function countPairing(pairing: Pairing, examples: Int32Array): PairingCounts {
  const counts = { shared: examples.length, dropped: 0, added: 0, changed: 0 };
  for (let index = 0; index < examples.length; index++) {
    const example = examples[index] as number;
    const standing = standingOf(pairing, example);
    if (standing === "shared") continue;
    counts.shared--;
    counts[standing]++;
  }
  return counts;
}

/** The pairs of one group under one key. */
export interface Pairs extends Differences {
  candidateMean: number;
  baselineMean: number;
  improved: number;
  worsened: number;
  /** Shared examples whose only missing scores are those of failed runs that may go unscored. */
  excused: number;
}

/** On which sides a failed run may go unscored. */
export interface Excuses {
  candidate: boolean;
  baseline: boolean;
}

export function collectPairs(pairing: Pairing, scores: KeyScores, examples: Int32Array, excuses: Excuses): Pairs {
  const histogram = new Map<number, number>();
  const tally = { count: 0, improved: 0, worsened: 0, excused: 0 };
  let [candidateSum, baselineSum, differenceSum] = [0, 0, 0];
  const isExcused = (side: keyof Excuses, example: number): boolean =>
    isScore(scores[side].means[example] as number) || (excuses[side] && !pairing[side].succeeded[example]);
  for (let index = 0; index < examples.length; index++) {
    const example = examples[index] as number;
    if (standingOf(pairing, example) !== "shared") continue;
    const candidate = scores.candidate.means[example] as number;
    const baseline = scores.baseline.means[example] as number;
    if (!isScore(candidate) || !isScore(baseline)) {
      if (isExcused("candidate", example) && isExcused("baseline", example)) tally.excused++;
      continue;
    }
    const difference = candidate - baseline;
    tally.count++;
    candidateSum += candidate;
    baselineSum += baseline;
    if (difference === 0) continue;
    differenceSum += difference;
    if (difference > 0) tally.improved++;
    else tally.worsened++;
    histogram.set(difference, (histogram.get(difference) ?? 0) + 1);
  }
  histogram.set(0, tally.count - tally.improved - tally.worsened);
  const scale = tally.count * SCORE_UNITS;
  return {
    ...tally,
    values: [...histogram.keys()].map((units) => units / SCORE_UNITS),
    counts: [...histogram.values()],
    mean: differenceSum / scale,
    candidateMean: candidateSum / scale,
    baselineMean: baselineSum / scale,
  };
}
