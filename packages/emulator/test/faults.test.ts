import { expect, test, vi } from "vitest";
import { id, run, score, start, startWithExperiment } from "./harness.ts";

const statusOf = (reply) =>
  reply.then(
    ({ status }) => status,
    () => "dropped",
  );

test.each([
  [{ kind: "status", status: 503 }, 503, 0],
  [{ kind: "html" }, 502, 0],
  [{ kind: "reset" }, "dropped", 0],
  [{ kind: "stall", stallMs: 10 }, "dropped", 0],
  [{ kind: "lose-reply" }, "dropped", 1],
])("%j answers %s and stores %i", async (fault, outcome, stored) => {
  const { emulator, post } = await start();
  emulator.inject(fault);
  expect(await statusOf(post("/datasets", { name: "a" }))).toBe(outcome);
  expect(emulator.snapshot().datasets).toHaveLength(stored);
  expect(emulator.requests[0].fault).toBe(fault.kind);
  expect(await statusOf(post("/datasets", { name: "b" }))).toBe(200);
});

test("a stall with no end does not hold up close()", async () => {
  const { emulator, get } = await start();
  emulator.inject({ kind: "stall" });
  const stalled = statusOf(get("/info"));
  await vi.waitUntil(() => emulator.requests.length === 1, { timeout: 30_000 });
  await emulator.close();
  expect(await stalled).toBe("dropped");
});

test("match, skip and times pick the requests, and body and headers shape the reply", async () => {
  const { emulator, get } = await start();
  const match = ({ path }) => path === "/api/v1/datasets";
  emulator.inject({
    kind: "status",
    status: 429,
    match,
    skip: 1,
    times: 2,
    body: { detail: "slow" },
    headers: { "Retry-After": "7" },
  });
  const replies = [];
  for (const path of ["/datasets", "/info", "/datasets", "/datasets", "/datasets"]) replies.push(await get(path));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 429, 429, 200]);
  expect([replies[2].body, replies[2].headers.get("retry-after")]).toEqual([{ detail: "slow" }, "7"]);
});

test("faults can be removed one by one or all at once", async () => {
  const { emulator, get } = await start();
  const remove = emulator.inject({ kind: "status", times: Infinity });
  emulator.inject({ kind: "html", times: Infinity });
  expect(await statusOf(get("/info"))).toBe(500);
  remove();
  expect(await statusOf(get("/info"))).toBe(502);
  emulator.clearFaults();
  expect(await statusOf(get("/info"))).toBe(200);
});

test("chaos repeats with its seed, and stops", async () => {
  async function outcomes(seed) {
    const { emulator, get } = await start();
    const stop = emulator.chaos({ seed, rate: 0.5, stallMs: 1 });
    const seen = [];
    for (let count = 0; count < 30; count++) seen.push(await statusOf(get("/info")));
    stop();
    for (let count = 0; count < 10; count++) expect(await statusOf(get("/info"))).toBe(200);
    return seen;
  }
  const first = await outcomes(1);
  expect(first).toEqual(expect.arrayContaining([200, "dropped"]));
  expect(await outcomes(1)).toEqual(first);
  expect(await outcomes(2)).not.toEqual(first);
});

test("a replay after lost replies leaves the same snapshot as a clean run, whatever the clock and lag", async () => {
  async function release(options, replay) {
    const { emulator, post } = await startWithExperiment({
      ...options,
      switches: { feedbackForUnstoredRun: "accept" },
    });
    const writes = [
      ["/datasets", { name: "a" }],
      ["/runs/batch", { post: [run(2), run(1)] }],
      ["/feedback", score(3, 1, { start_time: 0 })],
      ["/datasets", { name: "b" }],
    ];
    for (const [path, body] of writes) {
      if (replay) emulator.inject({ kind: "lose-reply" });
      await post(path, body).catch(() => post(path, body));
    }
    return emulator.snapshot();
  }
  const clean = await release({}, false);
  expect(clean.runs.map((each) => each.id)).toEqual([id(1), id(2)]);
  expect(await release({ ingestLagMs: 60_000, now: () => new Date("2026-07-13T15:00:00Z") }, true)).toEqual(clean);
});

test("the controls work over HTTP, outside the log and the faults", async () => {
  const { emulator, get, post, read, send } = await start();
  await get(`/datasets/${id(1)}`);
  emulator.inject({ kind: "reset", times: Infinity });
  expect((await post("/_emulator/traces", { projectName: "prod", runs: [{ inputs: {} }] })).body.runIds).toHaveLength(
    1,
  );
  expect((await post("/_emulator/configure", { switches: { costs: "text" } })).status).toBe(400);
  expect((await post("/_emulator/settle")).status).toBe(204);
  expect(await read("/_emulator/snapshot")).toEqual(emulator.snapshot());
  expect(await read("/_emulator/requests")).toEqual({
    total: 1,
    limited: 0,
    routes: { "GET /api/v1/datasets/{id}": 1 },
  });
  await send("DELETE", "/_emulator/requests");
  expect(emulator.requests).toEqual([]);
});
