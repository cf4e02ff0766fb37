import { expect, test } from "vitest";
import { DATASET, EXAMPLES, EXPERIMENT, exampleParts, id, multipart, run, startWithExperiment } from "./harness.ts";

const LIST = `/api/v1/examples?dataset=${DATASET}`;
const numbers = (examples) => examples.map(({ inputs }) => inputs.n);

test("dataset names are unique, and found exactly or by substring", async () => {
  const { post, read } = await startWithExperiment();
  expect((await post("/datasets", { name: "sums" })).status).toBe(409);
  expect(await read("/datasets?name=SUM")).toEqual([]);
  expect((await read("/api/v2/datasets?name_contains=SUM")).items).toMatchObject([{ id: DATASET, session_count: 1 }]);
});

test("versions stay distinct under a frozen clock, and each reads as it was", async () => {
  const { post, send, read } = await startWithExperiment();
  const first = (await post(EXAMPLES, exampleParts([2, 1]))).body.as_of;
  expect(numbers(await read(`${LIST}&order=id`))).toEqual([1, 2]);
  const second = (await post(EXAMPLES, exampleParts([3]))).body.as_of;
  await send("DELETE", `/examples?example_ids=${id(1)}`);
  expect(second > first).toBe(true);
  expect(numbers(await read(`${LIST}&order=id&as_of=${first}`))).toEqual([1, 2]);
  expect(numbers(await read(`${LIST}&order=id&as_of=${second}&offset=1&limit=1`))).toEqual([2]);
  expect(numbers(await read(LIST))).toEqual([3, 2]);
  expect(await read(`/examples/count?dataset=${DATASET}&as_of=${second}`)).toBe(3);
  expect(await read(`/datasets/${DATASET}/versions`)).toMatchObject([{ tags: ["latest"] }, { tags: [] }, { tags: [] }]);
  expect((await send("GET", `${LIST}&as_of=no-such-tag`)).status).toBe(404);
});

test("an example id belongs to one dataset, even once deleted", async () => {
  const { post, send } = await startWithExperiment({ switches: { deletedExampleId: "reuse" } });
  const other = `/api/v1/platform/datasets/${(await post("/datasets", { name: "other" })).body.id}/examples`;
  await post(EXAMPLES, exampleParts([1]));
  expect((await post(EXAMPLES, exampleParts([1]))).status).toBe(409);
  expect((await send("PATCH", other, exampleParts([1]))).status).toBe(409);
  await send("DELETE", `/examples?example_ids=${id(1)}`);
  expect((await post(other, exampleParts([1]))).status).toBe(409);
  expect((await send("PATCH", EXAMPLES, exampleParts([1]))).status).toBe(404);
});

test("an update replaces what it supplies and keeps the rest", async () => {
  const { post, send, read } = await startWithExperiment();
  await post("/examples/bulk", [
    { id: id(1), dataset_id: DATASET, inputs: { a: 1, b: 2 }, reference_outputs: { c: 3 } },
  ]);
  await send("PATCH", "/examples/bulk", [{ id: id(1), inputs: { constructor: 5 } }]);
  const { inputs, outputs, metadata } = await read(`/examples/${id(1)}`);
  expect(JSON.stringify([inputs, outputs, metadata])).toBe('[{"constructor":5},{"c":3},{"dataset_split":["base"]}]');
});

test("malformed example writes are refused", async () => {
  const { emulator, post } = await startWithExperiment();
  const inputs = `${id(1)}.inputs`;
  expect(
    (await post("/examples/bulk", [{ dataset_id: DATASET, inputs: {}, outputs: {}, reference_outputs: {} }])).status,
  ).toBe(422);
  expect((await post(EXAMPLES, multipart({ [id(1)]: {} }))).status).toBe(422);
  expect((await post(EXAMPLES, multipart({ [inputs]: {}, [id(1)]: {} }))).status).toBe(422);
  expect((await post(EXAMPLES, multipart({ "ex-1": {}, "ex-1.inputs": {} }))).status).toBe(422);
  expect(
    (
      await post(
        EXAMPLES,
        multipart({ [id(1)]: {}, [inputs]: {} }, () => "text/plain"),
      )
    ).status,
  ).toBe(422);
  expect((await post(EXAMPLES.replace(DATASET, id(5)), exampleParts([1]))).status).toBe(404);
  expect(emulator.snapshot().examples).toEqual([]);
});

test("examples filter by id, split, metadata and expression, and return only what is selected", async () => {
  const { post, send, read } = await startWithExperiment();
  await post(EXAMPLES, exampleParts([1, 2], { split: "test", metadata: { topic: "tax" } }));
  await post(EXAMPLES, exampleParts([3]));
  const operations = [{ key: "dataset_split", operation: "ARRAY_REMOVE", values: ["test"] }];
  expect(await send("PATCH", `${EXAMPLES}/metadata`, { example_ids: [id(2), id(8)], operations })).toMatchObject({
    status: 207,
    body: { statuses: [{ status: "UPDATED" }, { status: "NOT_FOUND" }] },
  });
  expect(numbers(await read(`${LIST}&splits=test`))).toEqual([1]);
  expect(numbers(await read(`${LIST}&order=id&metadata={"topic":"tax"}`))).toEqual([1, 2]);
  expect(numbers(await read(`${LIST}&filter=not(exists(metadata,"topic"))`))).toEqual([3]);
  expect(await read(`/examples/count?dataset=${DATASET}&splits=base`)).toBe(2);
  expect(numbers(await read(`/examples?id=${id(3)}&id=${id(8)}`))).toEqual([3]);
  expect(await read(`${LIST}&id=${id(3)}&select=id`)).toEqual([
    { id: id(3), dataset_id: DATASET, name: "", inputs: {} },
  ]);
});

test("sessions have unique names, merge extra, clear with null, and list newest first", async () => {
  const { post, send, read } = await startWithExperiment();
  const path = `/api/v2/sessions/${EXPERIMENT}`;
  expect((await post("/api/v2/sessions", { name: "v1", type: "PROJECT" })).status).toBe(409);
  expect((await post("/api/v2/sessions", { name: "v2" })).status).toBe(400);
  const experiment = { name: "v1", type: "EXPERIMENT", reference_dataset_id: DATASET, extra: { a: 1 } };
  expect((await post("/api/v2/sessions", { ...experiment, name: "v2", reference_dataset_id: id(5) })).status).toBe(404);
  expect(await post("/api/v2/sessions?upsert=true", experiment)).toMatchObject({
    status: 200,
    body: { id: EXPERIMENT },
  });
  await send("PATCH", path, { extra: { b: 2 }, end_time: "2026-07-13T13:00:00Z" });
  expect((await send("PATCH", path, { end_time: null })).body).toMatchObject({ extra: { a: 1, b: 2 }, end_time: null });

  await post("/api/v2/sessions", { name: "prod", type: "PROJECT" });
  const first = await read("/api/v2/sessions?page_size=1");
  const second = await read(`/api/v2/sessions?page_size=1&cursor=${first.next_cursor}`);
  expect([first.items[0].name, second.items[0].name, second.next_cursor]).toEqual(["prod", "v1", null]);
  expect((await read("/api/v2/sessions?sort_by=NAME")).items[0].name).toBe("v1");
  expect((await read("/api/v2/sessions?type=EXPERIMENT")).items).toHaveLength(1);
});

test("a comparison is created, read and deleted", async () => {
  const { post, send, read } = await startWithExperiment();
  expect((await post("/datasets/comparative", { experiment_ids: [id(5)] })).status).toBe(404);
  const { body } = await post("/datasets/comparative", { experiment_ids: [EXPERIMENT] });
  expect(body).not.toHaveProperty("experiment_ids");
  expect(await read(`/datasets/${DATASET}/comparative?id=${body.id}`)).toMatchObject([
    { experiments_info: [{ id: EXPERIMENT }] },
  ]);
  await send("DELETE", `/datasets/comparative/${body.id}`);
  expect(await read(`/datasets/${DATASET}/comparative`)).toEqual([]);
});

test("deleting a dataset takes its examples, experiments and runs, lagging ones too", async () => {
  const { emulator, post, send, ingest } = await startWithExperiment({ ingestLagMs: 60_000 });
  await post(EXAMPLES, exampleParts([1]));
  await ingest(run(2));
  await send("DELETE", `/datasets/${DATASET}`);
  emulator.settle();
  expect(emulator.snapshot()).toMatchObject({ datasets: [], examples: [], sessions: [], runs: [] });
});
