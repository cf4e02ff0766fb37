import {
  awaitReview,
  evaluatePolicy,
  type GatePolicy,
  type GateReport,
  REVIEW_RETRY,
  type StartReviewResult,
} from "@render-lab/tasks-langsmith";
import { type TaskContext, task } from "@renderinc/sdk/workflows";

export const REVIEW_KEY = "approved";
const POLICY: GatePolicy = { minimumScores: { [REVIEW_KEY]: 1 } };

async function decide(_ctx: TaskContext, review: StartReviewResult): Promise<GateReport> {
  // Throws while answers are missing, so the retry policy does the polling.
  const progress = await awaitReview.attempt(review);
  // Returned whatever the verdict: a "no" that was thrown would be retried for a week.
  return evaluatePolicy({ candidate: progress.runs }, POLICY);
}

/** Start it as a run of its own, with the `review` that `release` returned. No parent can wait beyond 24 hours. */
export const signOff = task({ name: "signOff", retry: REVIEW_RETRY }, decide);
