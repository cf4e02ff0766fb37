// Scores of a whole experiment. Each names the runs that it sums up, so that it never counts for other ones.
import {
  digestOf,
  type ExperimentFeedbackWrite,
  type FeedbackRecord,
  LangSmithError,
  type LangSmithPort,
  quoteSome,
  tolerate,
} from "@render-lab/langsmith-port";
import { onceEach } from "./collections.ts";
import { polls, type StoreContext } from "./context.ts";
import { collect, offsetPages } from "./pages.ts";
import { assertOneEvaluator, maskFeedback } from "./store-feedback.ts";

/** The `runs` mark. A stored format: see docs/identity.md. */
export function runsDigest(runIds: readonly string[]): string {
  return digestOf(runIds.toSorted());
}

export async function readSummaryFeedback(port: LangSmithPort, experimentId: string): Promise<FeedbackRecord[]> {
  return onceEach(await collect(offsetPages((offset) => port.listExperimentFeedback({ experimentId, offset }))));
}

/** Returns the experiment's records by id, once these read back. One that is stored already stays, as it is of the same runs. */
export async function storeSummaryFeedback(
  context: StoreContext,
  experimentId: string,
  given: readonly ExperimentFeedbackWrite[],
): Promise<Map<string, FeedbackRecord>> {
  const { port } = context;
  let stored = new Map<string, FeedbackRecord>();
  async function findMissing(): Promise<ExperimentFeedbackWrite[]> {
    stored = new Map((await readSummaryFeedback(port, experimentId)).map((record) => [record.id, record]));
    for (const { id, key, marks } of given) assertOneEvaluator(key, stored.get(id)?.marks.evaluator, marks.evaluator);
    return given.filter(({ id }) => !stored.has(id));
  }

  let missing = maskFeedback(await findMissing());
  await Promise.all(missing.map((record) => port.createExperimentFeedback(record).catch(tolerate("conflict"))));
  for await (const _ of polls(context)) {
    missing = await findMissing();
    if (missing.length === 0) return stored;
  }
  const problem = `the summary score ${quoteSome(missing.map(({ key }) => key))} did not read back within ${context.confirmTimeoutMs} ms`;
  throw new LangSmithError("not_stored", `${problem}. Ingestion may be slow, so run the task again.`);
}
