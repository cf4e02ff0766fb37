import { shuffle } from "simple-statistics";
import { clustersOf } from "../clusters.ts";
import { valuesOf } from "../labels.ts";
import type { PairingCounts } from "../pairing.ts";
import type { GatePolicy } from "../policy.ts";
import type { GateRow } from "../rows.ts";

/** An example that is to be run. */
export interface PlannedExample {
  /** The id that its rows will have. */
  id: string;
  /** Its labels, as its rows will have them. Default: none. */
  slices?: GateRow["slices"] | undefined;
  /** The baseline has it, with the same inputs. */
  paired: boolean;
}

/** What is fixed before the first call of a run that may stop early. */
export interface EarlyPlan {
  /** Every example, from `orderExamples`. */
  order: readonly PlannedExample[];
  /** The runs per example. For a suite, those of its first round. */
  repetitions: number;
  /** There is a baseline to compare with. */
  hasBaseline: boolean;
  /** How many tries of the same code were blocked before this one. */
  earlierTries: number;
  /** The run may also end with a pass, and not only with a failure. */
  mayPass: boolean;
}

/** Shuffles by the seed alone, whatever order the examples come in. The examples of a cluster stay together. */
export function orderExamples<Example extends PlannedExample>(
  examples: readonly Example[],
  policy: GatePolicy,
  seed: string,
): Example[] {
  const sorted = examples.toSorted((a, b) => (a.id < b.id ? -1 : Number(a.id > b.id)));
  return shuffle(plannedClusters(sorted, policy), seededRandom(seed)).flat();
}

export function plannedClusters<Example extends PlannedExample>(
  examples: readonly Example[],
  { clusterBy }: GatePolicy,
): Example[][] {
  return clustersOf(examples, (example) => (clusterBy === undefined ? [] : valuesOf(example, clusterBy)));
}

/** How a planned example would pair once it has run, given the baseline's runs of it. */
export function plannedStanding({ paired }: PlannedExample, baseline: readonly GateRow[]): keyof PairingCounts {
  if (baseline.length === 0) return "added";
  return paired ? "shared" : "changed";
}

/** Mulberry32 from the FNV-1a hash of the seed. A stored seed must keep its order, so this cannot change. */
function seededRandom(seed: string): () => number {
  let state = 0x811c9dc5;
  for (let index = 0; index < seed.length; index++) state = Math.imul(state ^ seed.charCodeAt(index), 0x01000193);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}
