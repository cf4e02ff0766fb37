import type { Client } from "langsmith";
import { type Given, uuidAt } from "./data.ts";

/** All ids in one URL would be too long, so they go in groups of 100, all groups at once. */
export async function countReviewed(client: Client, { count, experimentId }: Given): Promise<number> {
  const reviewed = new Set<string>();
  async function readGroup(first: number): Promise<void> {
    const runIds = Array.from({ length: Math.min(100, count - first) }, (_, n) => uuidAt(experimentId, first + n));
    for await (const { run_id } of client.listFeedback({
      runIds,
      feedbackKeys: ["approved"],
      feedbackSourceTypes: ["app"],
    }))
      reviewed.add(run_id);
  }
  await Promise.all(Array.from({ length: Math.ceil(count / 100) }, (_, group) => readGroup(100 * group)));
  return reviewed.size;
}
