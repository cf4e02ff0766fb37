import { Document } from "@langchain/core/documents";
import { syncExamples } from "@render-lab/langsmith-dataset-tasks/operations";
import { getExperimentStats, readExperimentRows } from "@render-lab/langsmith-experiment-tasks/operations";
import { openWorkspace } from "@render-lab/langsmith-test-support/workspace";
import { createTrajectoryMatchEvaluator } from "agentevals";
import { Client } from "langsmith";
import { traceable } from "langsmith/traceable";
import { createLLMAsJudge } from "openevals";
import { afterEach, describe, expect, it, vi } from "vitest";
import { defineExperimentTask, runExperiment } from "../src/index.ts";
import { withApp } from "./app.ts";
import { APPS, EXAMPLES, MODEL, openModel } from "./real-apps.ts";

afterEach(() => vi.unstubAllEnvs());

const meansOf = ({ feedback }) => Object.fromEntries(Object.entries(feedback).map(([key, { mean }]) => [key, mean]));

describe("an evaluator", () => {
  it("finds a bare value under either name, and sees the whole outputs as the SDK gives them", async () => {
    const { start, options } = await withApp(1);
    const evaluators = {
      output: ({ outputs }) => ({ score: outputs.output === "secret" }),
      outputs: ({ outputs }) => ({ score: outputs.outputs === "secret" }),
      whole: ({ outputs }) => ({ score: JSON.stringify(outputs) === '{"outputs":"secret"}' }),
    };
    const { experimentId } = await start({ target: () => "secret", evaluators });
    expect(meansOf(await getExperimentStats({ experimentId }, options))).toEqual({ output: 1, outputs: 1, whole: 1 });
  });

  it("stops nothing by giving no score to the first examples", async () => {
    const { start, correct } = await withApp(12);
    const evaluators = { correct, none: () => ({ score: null }), empty: () => [] };
    expect(await start({ evaluators })).toMatchObject({ ran: 12, scored: 12, gaps: 24 });
  });

  it("sees the run's dotted order and the example's name", async () => {
    const { start, correct, emulator } = await withApp(1);
    await start();
    const [{ run, example }] = correct.mock.calls[0];
    expect(run.dotted_order).toBe(emulator.snapshot().runs[0].dotted_order);
    expect(example.name).toMatch(/^#/);
  });

  it("goes by its position in messages where a library made it", async () => {
    const { start, correct } = await withApp(1);
    const { openai } = await openModel({ refuse: () => ({ status: 401, code: "invalid_api_key" }) });
    const judge = createLLMAsJudge({ prompt: "{outputs}", judge: openai, model: MODEL });
    expect((await start({ evaluators: [correct, judge] })).errors).toEqual([expect.stringMatching(/^evaluator#2: /)]);
  });

  it("gives a wrong app 0 in every shape, and has its own name as the default key", async () => {
    const { start, options } = await withApp(2);
    const evaluators = {
      a: (run, example) => ({ score: run.outputs?.double === example?.outputs?.double }),
      b: ({ run, example }) => ({ score: run?.outputs?.double === example?.outputs?.double }),
      c: { evaluateRun: (run, example) => ({ score: run.outputs?.double === example?.outputs?.double }) },
    };
    const { experimentId } = await start({ target: () => ({ double: -1 }), evaluators });
    expect(meansOf(await getExperimentStats({ experimentId }, options))).toEqual({ a: 0, b: 0, c: 0 });
  });

  it("may say that it does not apply, which is no failure and is not asked again", async () => {
    const { start, options } = await withApp(10);
    const judge = vi.fn(({ inputs }) => (inputs.n > 0 ? { key: "k", notApplicable: true } : { key: "k", score: null }));
    expect(await start({ evaluators: [judge] })).toMatchObject({
      gaps: 1,
      errors: [expect.stringContaining("notApplicable")],
    });
    await start({ evaluators: [judge] });
    expect(judge).toHaveBeenCalledTimes(11);
    const { rows } = await readExperimentRows({ experiment: "candidate" }, options);
    expect(rows.filter(({ notApplicable }) => !notApplicable?.includes("k")).map(({ id }) => id)).toEqual(["ex-0"]);
  });

  it("keeps the scores beside one that failed, and is asked again", async () => {
    const { start } = await withApp(1);
    const judge = (score) => ({
      judge: () => [
        { key: "a", score: 4.5 },
        { key: "b", score },
      ],
    });
    expect(await start({ evaluators: judge(null) })).toMatchObject({ scored: 1, gaps: 1 });
    expect(await start({ evaluators: judge(-3) })).toMatchObject({ scored: 2, gaps: 0 });
  });

  it.each([Number.NaN, Infinity, 100_000, "1"])("fails where its score is %s", async (score) => {
    const { errors } = await (await withApp(1)).start({ evaluators: [() => ({ key: "k", score })] });
    expect(errors).toEqual([expect.stringContaining("result.score must be")]);
  });

  it("may score a child run", async () => {
    const { start, emulator } = await withApp(1);
    const evaluators = [(run) => ({ key: "step", score: 1, targetRunId: run.child_runs[0].id })];
    await start({ target: () => traceable(() => ({}), { name: "step" })(), evaluators });
    const { runs, feedback } = emulator.snapshot();
    expect(feedback).toMatchObject([{ run_id: runs.find(({ name }) => name === "step").id }]);
  });

  it("can read the example's attachments, as can the target", async () => {
    const { emulator, options } = await openWorkspace();
    const client = new Client({ apiUrl: emulator.url, apiKey: emulator.apiKey });
    const { id: datasetId } = await client.createDataset("files");
    const attachments = { note: { mimeType: "text/plain", data: Buffer.from("Lima") } };
    await client.createExamples([{ dataset_id: datasetId, inputs: { n: 1 }, attachments }]);
    const read = async ({ attachments }) => (await fetch(attachments.note.presigned_url)).text();
    const target = traceable(async (_, config) => ({ text: await read(config) }));
    const evaluators = [async (input) => ({ key: "same", score: input.outputs.text === (await read(input)) })];
    await runExperiment({ datasetId, name: "files", revision: "r1", target, evaluators }, options);
    expect(emulator.snapshot()).toMatchObject({ runs: [{ outputs: { text: "Lima" } }], feedback: [{ score: 1 }] });
    expect(emulator.snapshot().runs[0].inputs).toEqual({ n: 1 });
  });
});

describe("a stored run that is scored later", () => {
  /** Scores once at first hand and once from the store, and gives what the evaluator saw each time. */
  async function seenTwice(start, target, look) {
    const seen = [];
    const watch = (key) => (input) => seen.push(look(input)) && { key, score: 1 };
    await start({ target, evaluators: { first: watch("first") } });
    const { ran } = await start({ target, evaluators: { second: watch("second") } });
    return { ran, seen };
  }

  it("shows dates, documents and undefined again", async () => {
    const outputs = { at: new Date(0), documents: [new Document({ pageContent: "Lima" })], none: undefined };
    const { ran, seen } = await seenTwice(
      (await withApp(1)).start,
      () => outputs,
      (input) => input.outputs,
    );
    expect(ran).toBe(0);
    expect(seen).toStrictEqual([outputs, outputs]);
  });

  it("is made again where JSON lost what the evaluator reads, and only then", async () => {
    const step = traceable(() => ({ tags: new Set(["a"]) }));
    const target = async () => (await step()) && {};
    const ofTrace = await seenTwice((await withApp(1)).start, target, ({ run }) => run.child_runs[0].outputs.tags.size);
    expect(ofTrace).toEqual({ ran: 1, seen: [1, 1] });
    expect(await seenTwice((await withApp(1)).start, target, ({ outputs }) => outputs)).toMatchObject({ ran: 0 });
    expect(await seenTwice((await withApp(1)).start, step, ({ outputs }) => outputs.tags.size)).toEqual(ofTrace);
  });

  it("is read only shortly before its turn, so that large outputs do not pile up", async () => {
    const { start, port } = await withApp(24);
    await start({ target: () => ({ text: "x".repeat(500_000) }), evaluators: [] });
    let [read, scored, mostHeld] = [0, 0, 0];
    async function queryRuns(query) {
      const page = await port.queryRuns(query);
      read += page.items.filter(({ outputs }) => outputs).length;
      mostHeld = Math.max(mostHeld, read - scored);
      return page;
    }
    const evaluators = [() => ({ key: "k", score: ++scored })];
    expect(await start({ evaluators, concurrency: 2 }, { port: { ...port, queryRuns } })).toMatchObject({ scored: 24 });
    expect(mostHeld).toBeLessThan(12);
  });

  it("gets a LangGraph agent the same scores from openevals and agentevals", async () => {
    const { options } = await openWorkspace();
    const model = await openModel();
    const { dataset } = await syncExamples({ datasetName: "capitals", examples: EXAMPLES }, options);
    const evaluators = {
      trajectory: createTrajectoryMatchEvaluator({ trajectoryMatchMode: "superset" }),
      judge: createLLMAsJudge({
        prompt: "Is this right? {outputs}",
        feedbackKey: "judge",
        judge: model.openai,
        model: MODEL,
      }),
      last: ({ run }) => ({ score: run.child_runs.at(-1).outputs.messages.at(-1).getType() === "ai" }),
    };
    const input = { datasetId: dataset.id, revision: "r1", target: APPS.LangGraph(model) };
    await runExperiment({ ...input, name: "later" }, options);
    for (const [name, ran] of [
      ["later", 0],
      ["at once", 3],
    ]) {
      const { experimentId, ...counts } = await runExperiment({ ...input, name, evaluators }, options);
      expect(counts).toMatchObject({ ran, gaps: 0 });
      const means = meansOf(await getExperimentStats({ experimentId }, options));
      expect(means).toEqual({ trajectory_superset_match: 1, judge: expect.closeTo(2 / 3, 3), last: 1 });
    }
  });
});

describe("a summary evaluator", () => {
  const answered = ({ runs }) => ({ key: "answered", score: runs.filter(({ error }) => !error).length });
  const outage = ({ n }) => (n === 0 ? Promise.reject(new Error("outage")) : { double: 2 * n });

  it("is called once for the same runs, and its score never counts for other ones", async () => {
    const { start, options, emulator } = await withApp(4);
    const summary = vi.fn(answered);
    const { experimentId } = await start({ target: outage, summaryEvaluators: { summary } });
    const scores = async () => (await getExperimentStats({ experimentId }, options)).summaryScores;
    await start({ summaryEvaluators: { summary } });
    expect([summary.mock.calls.length, await scores()]).toEqual([1, { answered: 3 }]);

    await start({ retryFailed: true });
    expect(await scores()).toEqual({ answered: null });
    expect(await start({ summaryEvaluators: { summary } })).toMatchObject({ ran: 0, scored: 1 });
    expect(await scores()).toEqual({ answered: 4 });
    expect(emulator.snapshot().feedback.filter(({ run_id }) => !run_id)).toHaveLength(1);
  });

  it("is asked again after it failed, on the real outputs where those were hidden", async () => {
    vi.stubEnv("LANGSMITH_HIDE_OUTPUTS", "true");
    const { start, options } = await withApp(3);
    const sum = vi.fn(({ outputs }) => ({ score: outputs.reduce((total, { double }) => total + double, 0) }));
    sum.mockRejectedValueOnce(new Error("down"));
    expect(await start({ summaryEvaluators: { sum } })).toMatchObject({ gaps: 1, errors: ["sum: down"] });
    const { experimentId, ...counts } = await start({ summaryEvaluators: { sum } });
    expect(counts).toMatchObject({ ran: 3, reused: 0, gaps: 0 });
    expect(await getExperimentStats({ experimentId }, options)).toMatchObject({
      runCount: 3,
      summaryScores: { sum: 6 },
    });
  });

  it("sees every row of a task on Render", async () => {
    const { emulator, datasetId, target, options } = await withApp(5);
    vi.stubEnv("LANGSMITH_ENDPOINT", emulator.url);
    vi.stubEnv("LANGSMITH_API_KEY", emulator.apiKey);
    const task = defineExperimentTask({ name: "summed", target, summaryEvaluators: [answered], shardSize: 2 });
    const { experimentId } = await task.func(
      { run: (shard, input) => shard.func({}, input) },
      { datasetId, revision: "r1" },
    );
    expect((await getExperimentStats({ experimentId }, options)).summaryScores).toEqual({ answered: 5 });
  });
});
