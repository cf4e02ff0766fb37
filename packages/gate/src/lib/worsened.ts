import type { KeyScores } from "./example-scores.ts";
import { type Pairing, rowOf } from "./pairing.ts";
import { standingOf } from "./pairs.ts";
import { type GateRow, roundScore, SCORE_UNITS } from "./rows.ts";
import { clip, keepUrl } from "./text.ts";
import { type GateRules, lowerIsBetter } from "./thresholds.ts";

const MAX_ID_LENGTH = 1000;

/** An example that got worse, under the key where it lost most. */
export interface WorsenedExample {
  id: string;
  key: string;
  baseline: number;
  /** Null when the candidate's run failed and has no score. */
  candidate: number | null;
  url?: string;
  baselineUrl?: string;
}

/** Finds each example's largest loss, one key at a time. A run that failed unscored counts as the worst score. */
export class Losses {
  readonly #pairing: Pairing;
  readonly #rules: GateRules;
  readonly #keys: string[] = [];
  readonly #loss: Float64Array;
  readonly #keyIndex: Uint8Array;
  readonly #baseline: Float32Array;
  readonly #candidate: Float32Array;

  constructor(pairing: Pairing, rules: GateRules) {
    const size = pairing.baseline.exampleCount > 0 ? pairing.candidate.exampleCount : 0;
    this.#pairing = pairing;
    this.#rules = rules;
    this.#loss = new Float64Array(size);
    this.#keyIndex = new Uint8Array(size);
    this.#baseline = new Float32Array(size);
    this.#candidate = new Float32Array(size);
  }

  add(scores: KeyScores): void {
    const keyIndex = this.#keys.push(scores.key) - 1;
    const [sign, worst] = lowerIsBetter(this.#rules, scores.key) ? [-1, SCORE_UNITS] : [1, 0];
    for (let example = 0; example < this.#loss.length; example++) {
      const baseline = scores.baseline.means[example] as number;
      const candidate = scores.candidate.means[example] as number;
      const crashed = Number.isNaN(candidate) && !this.#pairing.candidate.succeeded[example];
      const loss = sign * (baseline - (crashed ? worst : candidate));
      if (!(loss > (this.#loss[example] as number)) || standingOf(this.#pairing, example) !== "shared") continue;
      this.#loss[example] = loss;
      this.#keyIndex[example] = keyIndex;
      this.#baseline[example] = baseline;
      this.#candidate[example] = candidate;
    }
  }

  /** The examples that lost anything: how many, and the first `limit` by size of loss, then in the candidate's order. */
  rank(limit: number): { count: number; examples: number[] } {
    const loss = this.#loss;
    let kept: number[] = [];
    let count = 0;
    let cutoff = 0;
    const trim = (): number[] => kept.sort((a, b) => (loss[b] as number) - (loss[a] as number)).slice(0, limit);
    for (let example = 0; example < loss.length; example++) {
      const value = loss[example] as number;
      if (value > 0) count++;
      if (value <= cutoff || kept.push(example) < 2 * limit) continue;
      kept = trim();
      cutoff = loss[kept.at(-1) as number] as number;
    }
    return { count, examples: trim() };
  }

  describe(example: number): WorsenedExample {
    const row = rowOf(this.#pairing.candidate, example) as GateRow;
    const candidate = this.#candidate[example] as number;
    const url = keepUrl(row.url);
    const baselineUrl = keepUrl(rowOf(this.#pairing.baseline, example)?.url);
    return {
      id: clip(row.id, MAX_ID_LENGTH),
      key: this.#keys[this.#keyIndex[example] as number] as string,
      baseline: roundScore((this.#baseline[example] as number) / SCORE_UNITS),
      candidate: Number.isNaN(candidate) ? null : roundScore(candidate / SCORE_UNITS),
      ...(url && { url }),
      ...(baselineUrl && { baselineUrl }),
    };
  }
}
