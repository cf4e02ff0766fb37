import {
  defineExperimentTask,
  ensureDataset,
  type GateThresholds,
  type GateViolation,
  gateExperiment,
  NO_RETRY,
  parseGateViolations,
  readExperimentRows,
  type StartReviewResult,
  startReview,
  upsertExamples,
} from "@render-lab/tasks-langsmith";
import { type TaskContext, task } from "@renderinc/sdk/workflows";
import { correctness, examples, routeTicket } from "./app.ts";
import { REVIEW_KEY } from "./sign-off.ts";

const THRESHOLDS: GateThresholds = { minimumScores: { correctness: 0.8 }, maximumErrorRate: 0 };
const REVIEW_SAMPLE = 3;
/** Render's longest. The parent's one attempt stays open while its subtasks run. */
const TIMEOUT_SECONDS = 86_400;

export interface ReleaseInput {
  /** Default: the deployed commit. */
  revision?: string;
  thresholds?: GateThresholds;
}

export type ReleaseResult =
  | { status: "rejected"; url: string; violations: GateViolation[] }
  | { status: "in-review"; url: string; review: StartReviewResult };

const evaluate = defineExperimentTask({ name: "evaluate", target: routeTicket, evaluators: { correctness } });

async function runRelease(ctx: TaskContext, input: ReleaseInput = {}): Promise<ReleaseResult> {
  const { revision, thresholds = THRESHOLDS } = input;
  const dataset = await ctx.run(ensureDataset, { name: "support-tickets" });
  await ctx.run(upsertExamples, { datasetId: dataset.id, examples });
  const { experimentId, name, url } = await ctx.run(evaluate, { datasetId: dataset.id, revision });

  try {
    await ctx.run(gateExperiment, { experimentId, thresholds });
  } catch (error) {
    const violations = parseGateViolations(error);
    if (!violations) throw error;
    return { status: "rejected", url, violations };
  }

  // Read in this process, as a large experiment's rows would not fit in a task's result.
  const { rows } = await readExperimentRows({ experiment: experimentId });
  // Sorted UUIDs are an arbitrary sample, and the same one if the release is started again.
  const runIds = rows.map((row) => row.runId).toSorted();
  const review = await ctx.run(startReview, {
    experimentId,
    queueName: `sign-off-${name}`,
    runIds: runIds.slice(0, REVIEW_SAMPLE),
    feedbackKeys: [REVIEW_KEY],
  });
  return { status: "in-review", url, review };
}

/** No retries: Render would run every finished subtask again, and each has retries of its own. */
export const release = task({ name: "release", retry: NO_RETRY, timeoutSeconds: TIMEOUT_SECONDS }, runRelease);
