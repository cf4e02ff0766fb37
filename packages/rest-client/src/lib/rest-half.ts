import { datasetCalls } from "./datasets.ts";
import { experimentCalls } from "./experiments.ts";
import { feedbackCalls } from "./feedback.ts";
import { queueCalls } from "./queues.ts";
import { ruleCalls } from "./rules.ts";
import type { Transport } from "./transport.ts";

export type RestHalf = ReturnType<typeof datasetCalls> &
  ReturnType<typeof experimentCalls> &
  ReturnType<typeof feedbackCalls> &
  ReturnType<typeof queueCalls> &
  ReturnType<typeof ruleCalls>;

export function createRestHalf(transport: Transport): RestHalf {
  return {
    ...datasetCalls(transport),
    ...experimentCalls(transport),
    ...feedbackCalls(transport),
    ...queueCalls(transport),
    ...ruleCalls(transport),
  };
}
