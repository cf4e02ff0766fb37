// A round runs each example once. The k-th row of an id on each side is its round k.
import { type Example, type SideName, sharedExamples } from "./pairing.ts";
import type { GatePolicy } from "./policy.ts";
import { isSuite } from "./policy-rules.ts";

/** The rounds that every example on this side has. */
export function wholeRounds(examples: readonly Example[], side: SideName): number {
  const least = examples.reduce((found, { [side]: rows }) => Math.min(found, rows.length || found), Infinity);
  return Number.isFinite(least) ? least : 0;
}

export interface Rounds {
  /** The whole rounds of the examples that pair. */
  candidate: number;
  baseline: number;
  /** The fewer of the two. A round that is used twice would count its luck twice. */
  compared: number;
}

export function countRounds(examples: readonly Example[]): Rounds {
  const shared = sharedExamples(examples);
  const [candidate, baseline] = [wholeRounds(shared, "candidate"), wholeRounds(shared, "baseline")];
  return { candidate, baseline, compared: Math.min(candidate, baseline) };
}

/** A suite's baseline may have more rounds than the candidate needed. They play no part. */
export function withoutSpareRounds(examples: Example[], policy: GatePolicy): Example[] {
  if (!isSuite(policy)) return examples;
  return examples.map((each) => ({ ...each, baseline: each.baseline.slice(0, each.candidate.length || undefined) }));
}

/** An example that pairs, with only its runs of one round, counted from 0. */
export function inRound(example: Example, round: number): Example {
  const { candidate, baseline } = example;
  return { ...example, candidate: candidate.slice(round, round + 1), baseline: baseline.slice(round, round + 1) };
}
