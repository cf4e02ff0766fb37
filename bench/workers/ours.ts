import * as tasks from "@render-lab/tasks-langsmith";
import { answer, CODE, CONCURRENCY, correct, type Given, KEY, rows, uuidAt } from "../lib/data.ts";
import { scoredRuns } from "../lib/scored-runs.ts";
import { once, runWorker, type Work } from "../lib/worker.ts";

const runIdsOf = ({ count, experimentId }: Given): string[] =>
  Array.from({ length: count }, (_, n) => uuidAt(experimentId, n));
const evaluatorsOf = ({ name }: Given): tasks.ApplyEvaluatorsInput => ({
  evaluators: [{ name, type: "code", code: CODE, rules: [{ projectName: name, samplingRate: 1 }] }],
});

const upsert: Work = (given) => {
  const examples = [...rows(given)].map((row) => ({ ...row, metadata: { edited: true } }));
  return async () => (await tasks.upsertExamples({ datasetId: given.datasetId, examples })).exampleIds.length;
};

const JOBS: Record<string, Work> = {
  upload: upsert,
  update: upsert,
  read:
    ({ datasetId, rowBytes }) =>
    async () => {
      // A task's result must stay under 4 MB, so large rows come a page at a time.
      let page = await tasks.listExamples({ datasetId, limit: rowBytes > 0 ? 130 : 1000 });
      let count = page.examples.length;
      for (; page.nextOffset !== null; count += page.examples.length) {
        page = await tasks.listExamples({ datasetId, limit: 130, offset: page.nextOffset, asOf: page.asOf });
      }
      return count;
    },
  sync: (given) => async () =>
    (await tasks.syncExamples({ datasetName: given.name, examples: () => rows(given) })).total,
  experiment:
    ({ datasetId, name }) =>
    async () => {
      let calls = 0;
      const target = (inputs: Record<string, unknown>): Record<string, unknown> => {
        calls++;
        return answer(inputs);
      };
      await tasks.runExperiment({
        datasetId,
        name,
        revision: "r1",
        target,
        evaluators: { correct },
        concurrency: CONCURRENCY,
      });
      return calls;
    },
  store: (given) => {
    const runs = scoredRuns(given, given.experimentId);
    return async () => (await tasks.logExperimentRuns({ experimentId: given.experimentId, runs })).feedbackCount;
  },
  progress: (given) => async () =>
    (await tasks.checkReview({ queueId: given.queueId, runIds: runIdsOf(given), feedbackKeys: ["approved"] }))
      .reviewedRuns,
  queue: (given) => async () => {
    const input = {
      queueName: given.name,
      experimentId: given.experimentId,
      runIds: runIdsOf(given),
      feedbackKeys: ["approved"],
    };
    return (await tasks.startReview(input)).runIds.length;
  },
  stats:
    ({ experimentId }) =>
    async () =>
      (await tasks.getExperimentStats({ experimentId })).runCount,
  await:
    ({ experimentId }) =>
    async () =>
      (await tasks.awaitExperiment({ experimentId, feedbackKeys: [KEY] })).runCount,
  gate:
    ({ experimentId }) =>
    async () =>
      (await tasks.gateExperiment({ experimentId, thresholds: { minimumScores: { [KEY]: 1 } } })).stats.runCount,
  assess:
    ({ experimentId, baselineId }) =>
    async () => {
      const input = { experimentId, baselineExperimentId: baselineId, policy: { maximumDrop: { [KEY]: 0.5 } } };
      return (await tasks.assessExperiment(input)).candidate.runCount;
    },
  capture: (given) => async () => {
    await tasks.captureRuns({
      projectId: given.experimentId,
      runIds: runIdsOf(given),
      datasetName: `${given.name}-captured`,
    });
    return given.count;
  },
  dataset: once(({ name }) => tasks.ensureDataset({ name })),
  open: once(({ name, datasetId }) => tasks.ensureExperiment({ name: `${name}-new`, referenceDatasetId: datasetId })),
  close: once(({ experimentId }) => tasks.closeExperiment({ experimentId })),
  feedback: once(({ experimentId }) =>
    tasks.addFeedback({ feedbackId: "f", experimentId, runId: uuidAt(experimentId, 0), key: "tone", score: 1 }),
  ),
  compare: once(({ experimentId, baselineId }) =>
    tasks.createComparison({ comparisonId: "c", experimentIds: [experimentId, baselineId] }),
  ),
  inspect: once(({ name }) => tasks.inspectTraces({ projectName: name })),
  prompt: once(({ name }) =>
    tasks.pushPrompt({
      name,
      model: { provider: "openai", name: "gpt-4o-mini" },
      messages: [{ role: "human", content: "Polite? {reply}" }],
    }),
  ),
  evaluator: once(({ name }) => tasks.ensureEvaluator({ name, type: "code", code: CODE })),
  evaluators: once(() => tasks.listEvaluators({})),
  rename: once(({ evaluatorId, name }) => tasks.updateEvaluator({ evaluatorId, name: `${name}-renamed` })),
  attach: once(({ evaluatorId, name }) => tasks.attachEvaluator({ evaluatorId, projectName: name, samplingRate: 0.5 })),
  detach: once(({ evaluatorId, name }) => tasks.detachEvaluator({ evaluatorId, projectName: name })),
  delete: once(({ evaluatorId }) => tasks.deleteEvaluator({ evaluatorId, deleteRunRules: true })),
  plan: once((given) => tasks.planEvaluators(evaluatorsOf(given))),
  apply: once((given) => tasks.applyEvaluators(evaluatorsOf(given))),
};

await runWorker(JOBS, () => tasks.findExperiment({ experiment: "none" }).catch(() => {}));
