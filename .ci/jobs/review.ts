// Reviews a run that another tool logged. The port stands for that tool, and for the reviewer.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { awaitReview, startReview } from "@render-lab/langsmith-review-tasks";
import { createLangSmithPort } from "@render-lab/langsmith-sdk-adapter";

const port = createLangSmithPort();
const dataset = await port.createDataset({ name: "qa" });
const { id: projectId } = await port.createExperiment({ name: "v1", referenceDatasetId: dataset.id, marks: {} });
const id = randomUUID();
// The port takes times to the microsecond.
const now = new Date().toISOString().replace("Z", "000Z");
const run = { id, traceId: id, projectId, startTime: now };
await port.ingestRuns({
  runs: [{ ...run, endTime: now, ancestors: [], name: "answer", runType: "chain", inputs: {}, marks: {} }],
});

const review = await startReview({ experimentId: projectId, queueName: "q", runIds: [id], feedbackKeys: ["ok"] });
await assert.rejects(awaitReview.attempt(review), /Review pending:/);
const answer = { key: "ok", score: 1, value: null, comment: null };
await port.createFeedback({ id: randomUUID(), run, source: "app", marks: {}, ...answer });
assert.deepEqual((await awaitReview.attempt(review)).runs, [{ id, scores: { ok: 1 } }]);

// @ts-expect-error: the types must have arrived, and not as `any`.
export const wrong: number = review.queueId;
