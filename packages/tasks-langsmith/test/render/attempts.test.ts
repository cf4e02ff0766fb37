import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { deploy } from "./deploy.ts";

const DATASET_TASKS = `import "@render-lab/langsmith-dataset-tasks";`;
const SECRET = "lsv2_pt_0123456789abcdef_secret";

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

it("a task's result crosses the boundary, and a second run finds the first one's work", async () => {
  const { host } = await deploy(DATASET_TASKS);
  const dataset = await host.start("langsmith.ensureDataset", { name: "größe ✓" }).result;
  expect(dataset).toMatchObject({ name: "größe ✓" });
  expect(await host.start("langsmith.ensureDataset", { name: "größe ✓" }).result).toMatchObject({ id: dataset.id });
});

it("a second argument is not taken for options", async () => {
  const { host } = await deploy(DATASET_TASKS);
  const run = host.start("langsmith.ensureDataset", { name: "qa" }, { port: {}, signal: "stop" });
  expect(await run.result).toMatchObject({ name: "qa" });
});

it("Render's retries are the only ones: each attempt sends one request to a broken server", async () => {
  let requests = 0;
  const endpoint = await listen((_, response) => {
    requests++;
    response.writeHead(503).end();
  });
  const { host } = await deploy(DATASET_TASKS, { env: { LANGSMITH_ENDPOINT: endpoint } });
  const run = host.start("langsmith.ensureDataset", { name: "qa" });
  await expect(run.result).rejects.toThrow(/^langsmith\.ensureDataset: .*503/);
  expect({ attempts: run.attempts.length, requests }).toEqual({ attempts: 4, requests: 4 });
});

it("a dropped connection fails with a message, as Render would count an empty one as success", async () => {
  const endpoint = await listen((request) => request.socket.destroy());
  const { host } = await deploy(DATASET_TASKS, { env: { LANGSMITH_ENDPOINT: endpoint } });
  const run = host.start("langsmith.ensureDataset", { name: "qa" });
  await expect(run.result).rejects.toThrow(/^langsmith\.ensureDataset: \S+/);
});

it("a missing key lets the service register, and fails its runs by name", async () => {
  const { host } = await deploy(DATASET_TASKS, { env: { LANGSMITH_API_KEY: undefined } });
  await expect(host.start("langsmith.ensureDataset", { name: "qa" }).result).rejects.toThrow("LANGSMITH_API_KEY");
});

it.each([
  ["a server that quotes it", SECRET, /401/],
  ["a key that no header can hold", `${SECRET}\nx`, /LANGSMITH_API_KEY/],
])("no message or log holds the key, with %s", async (_, key, cause) => {
  const endpoint = await listen((request, response) => {
    const detail = `Invalid key ${request.headers["x-api-key"]}`;
    response.writeHead(401, { "content-type": "application/json" }).end(JSON.stringify({ detail }));
  });
  const { host } = await deploy(DATASET_TASKS, { env: { LANGSMITH_ENDPOINT: endpoint, LANGSMITH_API_KEY: key } });
  const run = host.start("langsmith.ensureDataset", { name: "qa" });
  await expect(run.result).rejects.toThrow(cause);
  expect(JSON.stringify(run.attempts)).not.toContain(SECRET);
});

it("a parent recovers a gate's violations from Render's error, and none from a failed read", async () => {
  const { host } = await deploy(`
    import { task } from "@renderinc/sdk/workflows";
    import { gateExperiment, parseGateViolations } from "@render-lab/tasks-langsmith";
    task({ name: "parent" }, (ctx, experimentId) =>
      ctx
        .run(gateExperiment, { experimentId, thresholds: { minimumScores: { 'a "key"]': 0.8 } } })
        .catch((error) => ({ message: error.message, violations: parseGateViolations(error) })),
    );`);
  const dataset = await host.start("langsmith.ensureDataset", { name: "qa" }).result;
  const { id } = await host.start("langsmith.ensureExperiment", { name: "e", referenceDatasetId: dataset.id }).result;

  const failed = await host.start("parent", id).result;
  expect(failed.message).toMatch(/^Subtask failed: Release gate failed: /);
  expect(failed.violations).toContainEqual(
    expect.objectContaining({ metric: "minimumScores", key: 'a "key"]', expected: 0.8, actual: null }),
  );
  expect(await host.start("parent", dataset.id).result).toEqual({
    message: expect.stringMatching(/^Subtask failed: langsmith\.gateExperiment: /),
    violations: null,
  });
});
