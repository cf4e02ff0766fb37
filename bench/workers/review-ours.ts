import { awaitReview } from "@render-lab/tasks-langsmith";
import { type Given, uuidAt } from "../lib/data.ts";

const { count, experimentId, queueId }: Given = JSON.parse(process.argv[2] ?? "");
const runIds = Array.from({ length: count }, (_, n) => uuidAt(experimentId, n));
const { reviewedRuns } = await awaitReview.func({}, { queueId, runIds, feedbackKeys: ["approved"] });
console.log(JSON.stringify({ count: reviewedRuns }));
