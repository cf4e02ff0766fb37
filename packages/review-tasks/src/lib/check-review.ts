import { defineTask, GENERAL_RETRY, type Task } from "@render-lab/langsmith-task-kit";
import { type AwaitReviewInput, type ReviewProgressDTO, readProgress, reviewSchema } from "./review-progress.ts";

export type CheckReviewInput = AwaitReviewInput;

/** Reads the review's progress once. It never waits. */
export const checkReview: Task<CheckReviewInput, ReviewProgressDTO> = defineTask({
  name: "checkReview",
  input: reviewSchema,
  retry: GENERAL_RETRY,
  run: readProgress,
});
