import {
  type FeedbackContent,
  type FeedbackQuery,
  type FeedbackRecord,
  type LangSmithPort,
  PAGE_SIZE,
} from "@render-lab/langsmith-port";
import { chunk, groupBy, onceEach } from "./collections.ts";
import { collect, offsetPages } from "./pages.ts";

/** More keys than this would make the URL too long, so they are picked out here. */
const KEYS_IN_URL = 10;

/** All feedback of the runs. `recordsPerRun` is a guess that only sizes the requests. */
export async function readFeedbackOfRuns(
  port: LangSmithPort,
  query: Omit<FeedbackQuery, "offset">,
  recordsPerRun: number = query.keys?.length ?? 1,
): Promise<FeedbackRecord[]> {
  const keys = query.keys && query.keys.length <= KEYS_IN_URL ? query.keys : undefined;
  // A full page needs a second request to learn that it was the last, so aim just under one.
  const groups = chunk(query.runIds, Math.max(1, Math.floor((PAGE_SIZE - 1) / recordsPerRun)));
  const lists = groups.map((runIds) =>
    collect(offsetPages((offset) => port.listFeedback({ ...query, keys, runIds, offset }))),
  );
  // A record written between two pages can push another into both.
  return onceEach((await Promise.all(lists)).flat()).filter(({ key }) => query.keys?.includes(key) ?? true);
}

/** A crashed judge or a comment leaves a record under the key too. */
export function isAnswer({ score, value }: FeedbackContent): boolean {
  return score !== null || (value !== null && value !== "");
}

/** Where LangSmith stores the adjudicated answer to a key on which reviewers disagreed. */
export function finalKey(key: string): string {
  return `${key}.final`;
}

/** By run, under the keys and their final answers. Of every source, since an adjudicated answer need not have a person's. */
export async function readAnswers(
  port: LangSmithPort,
  keys: readonly string[],
  runIds: readonly string[],
): Promise<Map<string, FeedbackRecord[]>> {
  const feedback = await readFeedbackOfRuns(port, { runIds, keys: [...keys, ...keys.map(finalKey)] }, keys.length);
  return groupBy(feedback, ({ runId }) => runId ?? "");
}

export function meanScore(records: readonly { score?: number | null | undefined }[]): number | null {
  const scores = records.flatMap(({ score }) => score ?? []);
  return scores.length > 0 ? scores.reduce((sum, score) => sum + score, 0) / scores.length : null;
}
