// Each job by the official SDK's fastest documented way that is not deprecated.
import { Client } from "langsmith";
import { evaluate } from "langsmith/evaluation";
import { answer, CODE, CONCURRENCY, correct, KEY, rows, uuidAt } from "../lib/data.ts";
import { countReviewed } from "../lib/sdk-review.ts";
import { once, runWorker, type Work } from "../lib/worker.ts";

const client = new Client();

async function count(items: AsyncIterable<unknown>, counts: (item: never) => boolean = () => true): Promise<number> {
  let total = 0;
  for await (const item of items) if (counts(item as never)) total++;
  return total;
}

const isScored = (run: { feedback_stats?: Record<string, unknown> }): boolean =>
  run.feedback_stats?.[KEY] !== undefined;
const countScored = (experimentId: string): Promise<number> =>
  count(
    client.runs.queryV2({ project_ids: [experimentId], selects: ["ID", "STATUS", "FEEDBACK_STATS"], page_size: 1000 }),
    isScored,
  );

const JOBS: Record<string, Work> = {
  upload: (given) => {
    const uploads = [...rows(given)].map(({ inputs, outputs }) => ({
      dataset_id: given.datasetId,
      inputs,
      outputs,
      metadata: { edited: true },
    }));
    return async () => (await client.createExamples(uploads)).length;
  },
  update:
    ({ datasetId }) =>
    async () => {
      const updates = [];
      for await (const { id } of client.listExamples({ datasetId }))
        updates.push({ id, dataset_id: datasetId, metadata: { edited: true } });
      await client.updateExamples(updates);
      return updates.length;
    },
  read:
    ({ datasetId }) =>
    () =>
      count(client.listExamples({ datasetId })),
  experiment:
    ({ datasetId, name }) =>
    async () => {
      let calls = 0;
      const target = (inputs: Record<string, unknown>): Record<string, unknown> => {
        calls++;
        return answer(inputs);
      };
      const settings = {
        data: datasetId,
        experimentPrefix: name,
        maxConcurrency: CONCURRENCY,
        disableEvaluatorTracing: true,
      };
      await evaluate(target, { ...settings, evaluators: [correct], client });
      await client.awaitPendingTraceBatches();
      return calls;
    },
  store: (given) => {
    const now = new Date().toISOString();
    const runCreates = [...rows(given)].map(({ inputs }) => {
      const id = uuidAt(given.experimentId, inputs.n);
      const place = {
        id,
        trace_id: id,
        dotted_order: `${now.replace(/[-:.Z]/g, "")}000Z${id}`,
        session_id: given.experimentId,
      };
      const times = { start_time: now, end_time: now };
      return {
        ...place,
        ...times,
        name: "answer",
        run_type: "chain",
        inputs,
        outputs: answer(inputs),
        reference_example_id: crypto.randomUUID(),
      };
    });
    const feedbacks = runCreates.map(({ id, session_id }) => ({
      id: crypto.randomUUID(),
      run_id: id,
      trace_id: id,
      session_id,
      key: KEY,
      score: 1,
    }));
    return async () => {
      await Promise.all([
        client.batchIngestRuns({ runCreates }),
        client.multipartIngestRuns({ feedbacks: feedbacks as never }),
      ]);
      return countScored(given.experimentId);
    };
  },
  progress: (given) => () => countReviewed(client, given),
  queue:
    ({ name, experimentId }) =>
    async () => {
      const items: { item_type: "RUN"; run_id?: string; project_id: string; start_time?: string }[] = [];
      for await (const run of client.runs.queryV2({
        project_ids: [experimentId],
        selects: ["ID", "START_TIME"],
        page_size: 1000,
      })) {
        items.push({ item_type: "RUN", run_id: run.id, project_id: experimentId, start_time: run.start_time });
      }
      const { id } = await client.createAnnotationQueue({ name });
      const batches = Array.from({ length: Math.ceil(items.length / 100) }, (_, n) =>
        items.slice(100 * n, 100 * n + 100),
      );
      // One after another, as ours does, since the queue is to keep their order.
      for (const batch of batches) await client.annotationQueues.items.create(id, { items: batch });
      return items.length;
    },
  stats:
    ({ experimentId }) =>
    () =>
      countScored(experimentId),
  assess:
    ({ datasetId, experimentId, baselineId }) =>
    () =>
      count(
        client.datasets.experimentRuns.query(datasetId, {
          experiment_ids: [experimentId, baselineId],
          selects: ["PROJECT_ID", "FEEDBACK_STATS"],
          page_size: 100,
        }),
      ),
  dataset: once(async ({ name }) => (await client.hasDataset({ datasetName: name })) || client.createDataset(name)),
  open: once(({ name, datasetId }) =>
    client.createProject({ projectName: `${name}-new`, referenceDatasetId: datasetId }),
  ),
  close: once(({ experimentId }) => client.updateProject(experimentId, { endTime: new Date().toISOString() })),
  feedback: once(({ experimentId }) =>
    client.createFeedback({ runId: uuidAt(experimentId, 0), sessionId: experimentId, key: "tone", score: 1 }),
  ),
  compare: once(({ name, datasetId, experimentId, baselineId }) =>
    client.createComparativeExperiment({
      name,
      referenceDatasetId: datasetId,
      experimentIds: [experimentId, baselineId],
    }),
  ),
  evaluator: once(({ name }) =>
    client.evaluators.create({ name, type: "code", code_evaluator: { code: CODE, language: "python" } }),
  ),
};

// The generated resources ask for /info on first use.
await runWorker(JOBS, () => client.datasets.listV2({ name: "none" }));
