import type { Pairing, Side } from "./pairing.ts";
import { type GateRow, isScore, SCORE_UNITS, scoreUnits } from "./rows.ts";
import type { FeedbackSummary } from "./summarize.ts";

/** One side's scores under one key, by example. */
export interface ExampleScores {
  /** Averaged over repetitions, in ten-thousandths; NaN where the example has no score. */
  means: Float64Array;
  scoredRuns: Uint32Array;
  /** Of the scored runs. */
  failedRuns: Uint32Array;
  /** Over the whole side. */
  invalidCount: number;
}

export interface KeyScores {
  key: string;
  candidate: ExampleScores;
  baseline: ExampleScores;
}

export function scoresUnder(pairing: Pairing, key: string): KeyScores {
  return { key, candidate: average(pairing.candidate, key), baseline: average(pairing.baseline, key) };
}

function average({ rows, exampleOf, firstRow }: Side, key: string): ExampleScores {
  const means = new Float64Array(firstRow.length);
  const scoredRuns = new Uint32Array(firstRow.length);
  const failedRuns = new Uint32Array(firstRow.length);
  let invalidCount = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as GateRow;
    const units = scoreUnits(row, key);
    if (units === undefined) continue;
    if (!isScore(units)) invalidCount++;
    if (!Number.isFinite(units)) continue;
    const example = exampleOf[index] as number;
    (means[example] as number) += units;
    (scoredRuns[example] as number)++;
    if (row.error) (failedRuns[example] as number)++;
  }
  for (let example = 0; example < means.length; example++) (means[example] as number) /= scoredRuns[example] as number;
  return { means, scoredRuns, failedRuns, invalidCount };
}

/** Counts are of runs, but in the mean each example weighs the same however often it was repeated. */
export interface ExampleFeedback extends FeedbackSummary {
  exampleCount: number;
  isPassRate: boolean;
}

export function feedbackOver(scores: ExampleScores, examples: Int32Array): ExampleFeedback {
  const { means, scoredRuns, failedRuns, invalidCount } = scores;
  const feedback = { count: 0, failedCount: 0, invalidCount, exampleCount: 0, isPassRate: true };
  let whole = 0;
  let fraction = 0;
  for (let index = 0; index < examples.length; index++) {
    const example = examples[index] as number;
    const units = means[example] as number;
    if (Number.isNaN(units)) continue;
    feedback.exampleCount++;
    feedback.count += scoredRuns[example] as number;
    feedback.failedCount += failedRuns[example] as number;
    feedback.isPassRate &&= units === 0 || units === SCORE_UNITS;
    // Summed apart, so that the whole units stay exact.
    whole += Math.floor(units);
    fraction += units - Math.floor(units);
  }
  return { ...feedback, mean: feedback.count > 0 ? (whole + fraction) / (feedback.exampleCount * SCORE_UNITS) : null };
}
