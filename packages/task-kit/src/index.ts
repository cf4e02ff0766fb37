export { type Attempt, polls, type TaskOptions } from "./lib/context.ts";
export { createOrFind, findOrCreate } from "./lib/find-or-create.ts";
export { type Job, runJob } from "./lib/job.ts";
export { type Registration, registerTask } from "./lib/render.ts";
export { GENERAL_RETRY, NO_RETRY, REVIEW_RETRY, type RetryPolicy, sleep } from "./lib/retry.ts";
export { defineTask, named, type Task, type TaskSpec } from "./lib/task.ts";
export { WorkPool } from "./lib/work-pool.ts";
