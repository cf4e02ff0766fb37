import { registerTask } from "@render-lab/langsmith-task-kit";
import { awaitReview, checkReview, startReview } from "./operations.ts";

for (const task of [startReview, checkReview, awaitReview]) registerTask(task);

export type {
  AwaitReviewInput,
  CheckReviewInput,
  ReviewedRun,
  ReviewProgressDTO,
  StartReviewInput,
  StartReviewResult,
} from "./operations.ts";
export { awaitReview, checkReview, startReview };
