import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  exportDataset,
  listExamples,
  syncExamples,
  upsertExamples,
} from "@render-lab/langsmith-dataset-tasks/operations";
import { scratch } from "@render-lab/langsmith-test-support/scratch";
import { numbers, openWorkspace } from "@render-lab/langsmith-test-support/workspace";
import { expect, it } from "vitest";
import { captureRuns } from "../src/operations.ts";

const asked = (question, helpful = 0, more = {}) => ({
  inputs: { question },
  outputs: { answer: "wrong" },
  scores: { helpful },
  ...more,
});

async function openCapture(runs) {
  const workspace = await openWorkspace();
  const { emulator, options } = workspace;
  const seed = (more) => emulator.seedTraces({ projectName: "prod", runs: more }).runIds;
  const capture = (input, more) =>
    captureRuns({ projectName: "prod", datasetName: "qa", ...input }, { ...options, ...more });
  const stored = async (datasetId) => (await listExamples({ datasetId }, options)).examples;
  const questions = async ({ datasetId }) => (await stored(datasetId)).map(({ inputs }) => inputs.question).sort();
  return { ...workspace, runIds: seed(runs), seed, capture, stored, questions };
}

it("captures what the judge failed since yesterday, whatever people said, and never its output", async () => {
  const person = (score) => ({ score, source: "app" });
  const { capture, questions, stored } = await openCapture([
    asked("old", 0, { startTime: new Date(Date.now() - 25 * 3_600_000) }),
    asked("failed", 0, { children: [asked("child")] }),
    asked("graded", 0.4),
    asked("outvoted", [{ score: 0 }, person(1), person(1)]),
    asked("passed", [{ score: 1 }, person(0), person(0)]),
    asked("rescored", [{ score: 0 }, { score: 1 }]),
    asked("by a person", person(0)),
    asked("crashed", { error: "timed out" }),
    { inputs: {}, scores: { helpful: 0 } },
  ]);
  const result = await capture({ failedKey: "helpful", since: "24h" });
  expect(result).toMatchObject({ created: 3, existing: 0, withoutInputs: 1, scored: 6, hasMore: false });
  expect(await questions(result)).toEqual(["failed", "graded", "outvoted"]);
  expect(JSON.stringify(await stored(result.datasetId))).not.toContain("wrong");
});

it("captures by a filter in either syntax, and a repeat under a limit takes no more", async () => {
  const { capture, questions } = await openCapture([
    ...numbers(5).map((n) => asked(`q${n}`, 1, { error: "boom" })),
    asked("fine"),
  ]);
  const first = await capture({ filter: "status:error", limit: 2 });
  expect([first.hasMore, await questions(first)]).toEqual([true, ["q3", "q4"]]);
  expect(await capture({ filter: "status:error", limit: 2 })).toEqual({ ...first, created: 0, existing: 2 });
  expect(await capture({ filter: 'eq(status, "error")' })).toMatchObject({ created: 3, hasMore: false });
  expect(await capture({ filter: "status:error", failedKey: "helpful" })).toMatchObject({ exampleIds: [], scored: 5 });
});

it("stores equal inputs once: in a call, across calls, against the dataset, and after a person edits them", async () => {
  const reordered = { inputs: { b: 2, a: 1 } };
  const { capture, runIds, seed, options, stored } = await openCapture([
    asked("x"),
    asked("x"),
    asked("known"),
    reordered,
  ]);
  const examples = [
    { id: "mine", inputs: { question: "known" }, outputs: { answer: "right" } },
    { inputs: { a: 1, b: 2 } },
  ];
  await syncExamples({ datasetName: "qa", examples }, options);
  const { datasetId, exampleIds, ...counts } = await capture({ runIds });
  expect(counts).toEqual({ created: 1, existing: 3 });
  expect([exampleIds[0] === exampleIds[1], new Set(exampleIds).size]).toEqual([true, 3]);

  await upsertExamples(
    { datasetId, examples: [{ id: `run:${runIds[0]}`, inputs: { question: "[redacted]" } }] },
    options,
  );
  expect(await capture({ runIds: seed([asked("x")]) })).toMatchObject({ created: 0, exampleIds: [exampleIds[0]] });
  expect(await stored(datasetId)).toHaveLength(3);
});

it("two calls at once with equal inputs from different runs leave one example, which both name", async () => {
  const { capture, runIds, port, questions } = await openCapture([asked("x"), asked("x")]);
  // The rival stores its example after this call has looked at the dataset.
  let rival = null;
  const createExamples = async (request) => {
    rival ??= await capture({ runIds: [runIds[1]] });
    return port.createExamples(request);
  };
  const result = await capture({ runIds: [runIds[0]] }, { port: { ...port, createExamples } });
  expect(result).toEqual({ ...rival, created: 0, existing: 1 });
  expect(await questions(result)).toEqual(["x"]);
});

it("an exported capture syncs back onto the same example, and takes the row's reference", async () => {
  const { capture, options, stored, port } = await openCapture([asked("x")]);
  const { datasetId, exampleIds } = await capture({ failedKey: "helpful" });
  const path = join(scratch, "qa.jsonl");
  await exportDataset({ datasetName: "qa", path }, options);
  const row = { ...JSON.parse(readFileSync(path, "utf8")), outputs: { answer: "right" } };
  await syncExamples({ datasetName: "qa", examples: [row], prune: true }, options);
  expect(await capture({ failedKey: "helpful" })).toMatchObject({ created: 0 });
  expect(await stored(datasetId)).toMatchObject([{ uuid: exampleIds[0], outputs: { answer: "right" } }]);
  expect((await port.listExamples({ datasetId, offset: 0, limit: 1 }))[0].marks.captured).toBe(true);
});

it("refuses a misspelt key and writes nothing, but not a day on which the judge sampled no run", async () => {
  const old = asked("old", 0, { startTime: new Date(Date.now() - 25 * 3_600_000) });
  const { capture, writes } = await openCapture([old, { inputs: { question: "not sampled" } }]);
  await expect(capture({ failedKey: "helpfull" })).rejects.toThrow('Did you mean "helpful"?');
  await expect(capture({ failedKey: "helpfull", since: "24h" })).rejects.toThrow('score under "helpfull"');
  expect(writes()).toEqual([]);
  expect(await capture({ failedKey: "helpful", since: "24h" })).toMatchObject({ created: 0, scored: 0 });
});

it("refuses an unclear choice of runs, and writes nothing", async () => {
  const { capture, runIds, writes } = await openCapture([asked("x", 3)]);
  await expect(capture({ since: "1d" })).rejects.toThrow("choose the runs with");
  await expect(capture({ runIds, filter: "status:error" })).rejects.toThrow("leave out filter");
  await expect(capture({ filter: "status:error", passAt: 1 })).rejects.toThrow("passAt needs failedKey");
  await expect(capture({ failedKey: "helpful" })).rejects.toThrow("Set passAt");
  await expect(capture({ filter: "colour:red" })).rejects.toThrow("unknown field");
  expect(writes()).toEqual([]);
  expect((await capture({ failedKey: "helpful", passAt: 4 })).created).toBe(1);
});
