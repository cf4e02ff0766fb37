import { StructuredPrompt } from "@langchain/core/prompts";
import { replyCheck } from "@render-lab/langsmith-test-support/openapi";
import { collect } from "@render-lab/langsmith-test-support/scratch";
import { Client } from "langsmith";
import { evaluate } from "langsmith/evaluation";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Emulator, startEmulator } from "../src/index.ts";

const checkReplies = replyCheck();

let emulator: Emulator;
let client: Client;
let strays: string[];

beforeEach(async () => {
  emulator = await startEmulator({ recordBodies: true });
  for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) vi.stubEnv(name, undefined);
  // The SDK makes default clients of its own, so the environment points here too, and fetch goes nowhere else.
  vi.stubEnv("LANGSMITH_ENDPOINT", emulator.url);
  vi.stubEnv("LANGSMITH_API_KEY", emulator.apiKey);
  strays = [];
  const realFetch = fetch;
  vi.stubGlobal("fetch", (input, init) => {
    const url = String(input.url ?? input);
    if (url.startsWith(`${emulator.url}/`)) return realFetch(input, init);
    strays.push(url);
    return Promise.reject(new Error(`Refused a request outside the emulator: ${url}`));
  });
  vi.spyOn(console, "log").mockImplementation(() => {});
  client = new Client({ apiUrl: emulator.url, apiKey: emulator.apiKey });
});

afterEach(async () => {
  await client.awaitPendingTraceBatches();
  await emulator.close();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  expect(strays).toEqual([]);
  checkReplies(emulator.requests);
});

async function sums(count) {
  const dataset = await client.createDataset("sums");
  const uploads = Array.from({ length: count }, (_, n) => ({
    dataset_id: dataset.id,
    inputs: { n },
    outputs: { double: 2 * n },
    split: n % 2 ? "odd" : "even",
  }));
  return { dataset, examples: await client.createExamples(uploads) };
}

test("creates, updates, pages, versions and deletes examples", async () => {
  const { dataset, examples } = await sums(120);
  const datasetId = dataset.id;
  const before = await client.readDatasetVersion({ datasetId, tag: "latest" });
  await client.updateDatasetTag({ datasetId, asOf: before.as_of, tag: "v1" });
  await client.updateExamples([{ id: examples[0].id, dataset_id: datasetId, outputs: { double: -1 } }]);
  await client.deleteExample(examples[1].id);
  await client.updateDatasetSplits({ datasetId, splitName: "hard", exampleIds: [examples[0].id] });

  expect(await collect(client.listExamples({ datasetName: "sums" }))).toHaveLength(119);
  expect(await collect(client.listExamples({ datasetId, asOf: "v1", splits: ["odd"] }))).toHaveLength(60);
  expect(await client.readExample(examples[0].id)).toMatchObject({ inputs: { n: 0 }, outputs: { double: -1 } });
  expect(await client.listDatasetSplits({ datasetId })).toEqual(["even", "hard", "odd"]);
  expect(await client.diffDatasetVersions({ datasetId, fromVersion: "v1", toVersion: "latest" })).toEqual({
    examples_added: [],
    examples_modified: [examples[0].id],
    examples_removed: [examples[1].id],
  });
});

test.each([0, 60_000])("evaluate() stores every run and score with %i ms of lag", async (ingestLagMs) => {
  await sums(10);
  emulator.configure({ ingestLagMs, switches: { runCount: "roots" } });
  const results = await evaluate(({ n }) => ({ double: n < 7 ? 2 * n : 0 }), {
    client,
    data: "sums",
    maxConcurrency: 4,
    evaluators: [
      ({ outputs, referenceOutputs }) => ({ key: "right", score: outputs.double === referenceOutputs.double }),
    ],
    summaryEvaluators: [({ runs }) => ({ key: "rows", score: runs.length })],
  });
  await client.awaitPendingTraceBatches();
  emulator.settle();

  expect(emulator.requests.filter(({ status }) => status >= 400)).toEqual([]);
  const project = await client.readProject({ projectName: results.experimentName, includeStats: true });
  expect(project).toMatchObject({
    run_count: 10,
    // The JavaScript SDK never closes its experiment.
    end_time: null,
    feedback_stats: { right: { n: 10, avg: 0.7 } },
    session_feedback_stats: { rows: { avg: 10 } },
    experiment_progress: { expected_run_count: 10, run_progress: 1 },
  });
  const runs = await collect(
    client.runs.query({ project_ids: [project.id], selects: ["ID", "OUTPUTS", "FEEDBACK_STATS"], page_size: 3 }),
  );
  expect(runs.map((run) => run.feedback_stats.right.avg).sort()).toEqual([0, 0, 0, 1, 1, 1, 1, 1, 1, 1]);
  const rows = await collect(
    client.datasets.experimentRuns.query(project.reference_dataset_id, { experiment_ids: [project.id] }),
  );
  expect(rows).toHaveLength(10);
});

test("listRuns() pages through runs of any age, and is flagged as deprecated", async () => {
  const startTime = "2020-01-01T00:00:00Z";
  const runs = Array.from({ length: 101 }, (_, n) => ({ inputs: { n }, startTime, children: [{ inputs: {} }] }));
  const { projectId, runIds } = emulator.seedTraces({ projectName: "prod", runs });
  vi.spyOn(process, "emitWarning").mockImplementation(() => {});

  const roots = await collect(client.listRuns({ projectId, isRoot: true }));
  expect(roots.map(({ id }) => id).sort()).toEqual(runIds.toSorted());
  expect(await collect(client.listRuns({ id: [runIds[7]] }))).toMatchObject([
    { inputs: { n: 7 }, session_id: projectId },
  ]);
  expect(emulator.requests.at(-1)).toMatchObject({ path: "/api/v1/runs/query", deprecated: true });
  await expect(collect(client.listRuns({ projectId, query: "text" }))).rejects.toThrow(/does not support this field/);
});

test("creates, lists, updates and deletes feedback", async () => {
  const { projectId, runIds } = emulator.seedTraces({ projectName: "prod", runs: [{ inputs: {} }] });
  const { id } = await client.createFeedback(runIds[0], "tone", { score: 2 / 3, sessionId: projectId });
  await client.updateFeedback(id, { comment: "curt" });
  expect(await collect(client.listFeedback({ runIds }))).toMatchObject([
    { id, key: "tone", score: 0.6667, comment: "curt" },
  ]);
  await client.deleteFeedback(id);
  expect(await collect(client.listFeedback({ runIds }))).toEqual([]);
});

test("fills an annotation queue and sees a person's review", async () => {
  const { projectId, runIds } = emulator.seedTraces({ projectName: "prod", runs: [{ inputs: {} }, { inputs: {} }] });
  await client.createFeedbackConfig({ feedbackKey: "ok", feedbackConfig: { type: "continuous", min: 0, max: 1 } });
  const queue = await client.createAnnotationQueue({ name: "weekly", rubricItems: [{ feedback_key: "ok" }] });
  const items = runIds.map((run_id) => ({ item_type: "RUN", run_id, project_id: projectId }));
  await client.annotationQueues.items.create(queue.id, { items });
  emulator.review({ queueName: "weekly", scores: { ok: 1 }, limit: 1 });

  expect(await collect(client.listAnnotationQueues({ name: "weekly" }))).toMatchObject([
    { id: queue.id, total_runs: 1 },
  ]);
  expect(await collect(client.annotationQueues.items.list(queue.id, { status: "archived" }))).toMatchObject([
    { run_id: runIds[0] },
  ]);
  expect(await collect(client.listFeedback({ runIds, feedbackSourceTypes: ["app"] }))).toHaveLength(1);
});

test("manages a code evaluator", async () => {
  const code_evaluator = { code: "def perform_eval(run): return {}", language: "python" };
  const { evaluator } = await client.evaluators.create({ name: "has-output", type: "code", code_evaluator });
  await client.evaluators.update(evaluator.id, { name: "renamed" });
  expect(await client.evaluators.retrieve(evaluator.id)).toMatchObject({ name: "renamed", code_evaluator });
  expect(await collect(client.evaluators.list({ name_contains: "NAME" }))).toHaveLength(1);
  await client.evaluators.delete(evaluator.id);
  await expect(client.evaluators.retrieve(evaluator.id)).rejects.toMatchObject({ status: 404 });
});

test("pushes a prompt once, and cannot make a judge of it without a model", async () => {
  const schema = { title: "grade", type: "object", properties: { right: { type: "boolean" } } };
  const object = StructuredPrompt.fromMessagesAndSchema([["human", "Grade {output}"]], schema);
  await client.pushPrompt("judge", { object, commitTags: ["prod"] });
  await expect(client.pushPrompt("judge", { object })).rejects.toThrow(/Nothing to commit/);
  expect((await client.pullPromptCommit("judge:prod")).manifest).toEqual(JSON.parse(JSON.stringify(object)));

  const llm_evaluator = { prompt_repo_handle: "judge", commit_hash_or_tag: "prod" };
  await expect(client.evaluators.create({ name: "judge", type: "llm", llm_evaluator })).rejects.toThrow(/no model/);
});
