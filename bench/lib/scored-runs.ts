import type { RunInput } from "@render-lab/tasks-langsmith";
import { answer, KEY, rows, type Size, uuidAt } from "./data.ts";

export function scoredRuns(size: Size, experimentId: string): RunInput[] {
  const now = new Date().toISOString();
  return [...rows(size)].map(({ id: exampleId, inputs }) => {
    const id = uuidAt(experimentId, inputs.n);
    const feedback = [{ key: KEY, score: 1 }];
    return {
      id,
      traceId: id,
      exampleId,
      name: "answer",
      inputs,
      outputs: answer(inputs),
      startTime: now,
      endTime: now,
      feedback,
    };
  });
}
