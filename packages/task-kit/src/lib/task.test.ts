import { LangSmithError } from "@render-lab/langsmith-port";
import * as v from "valibot";
import { afterEach, expect, it, vi } from "vitest";
import { runJob } from "./job.ts";
import { GENERAL_RETRY, REVIEW_RETRY } from "./retry.ts";
import { defineTask } from "./task.ts";

const waits = vi.hoisted(() => []);
vi.mock("node:timers/promises", () => ({ setTimeout: async (ms) => waits.push(ms) }));
afterEach(() => {
  waits.length = 0;
  vi.unstubAllEnvs();
});

const options = { port: {} };
const taskThat = (run, retry = GENERAL_RETRY) =>
  defineTask({ name: "probe", input: v.strictObject({ n: v.optional(v.number()) }), retry, run });
const failing = (error) => vi.fn().mockRejectedValue(error);

it("retries a transient error with waits that outlast a 60 s rate-limit window", async () => {
  const run = failing(new LangSmithError("rate_limited", "HTTP 429"));
  await expect(taskThat(run)({}, options)).rejects.toThrow("langsmith.probe: HTTP 429");
  expect(run).toHaveBeenCalledTimes(4);
  expect(waits).toEqual([3000, 12_000, 48_000]);
});

it("polls for seven days under the review policy, and keeps the polling message", async () => {
  const run = () => Promise.reject(pending);
  const pending = new LangSmithError("pending", "Review pending: 0 of 1");
  await expect(taskThat(run, REVIEW_RETRY)({}, options)).rejects.toThrow(/^Review pending/);
  expect(new Set(waits)).toEqual(new Set([30_000]));
  expect(waits.length * 30_000).toBe(7 * 86_400_000);
});

it("does not retry a permanent error, or a single attempt", async () => {
  await expect(taskThat(failing(new LangSmithError("rejected", "no")))({}, options)).rejects.toMatchObject({
    permanent: true,
  });
  await expect(taskThat(failing(new LangSmithError("timeout", "slow"))).attempt({}, options)).rejects.toThrow("slow");
  expect(waits).toEqual([]);
});

it("keeps the policy where an option is undefined, and refuses one that is no number", async () => {
  const run = failing(new LangSmithError("timeout", "slow"));
  await expect(taskThat(run)({}, { ...options, retry: { maxRetries: undefined } })).rejects.toThrow("slow");
  await expect(taskThat(run)({}, { ...options, retry: { maxRetries: Number.NaN } })).rejects.toThrow(
    "options.retry.maxRetries",
  );
  expect(run).toHaveBeenCalledTimes(4);
});

it("never fails with an empty message", async () => {
  const refused = new AggregateError([new Error("connect ECONNREFUSED")]);
  await expect(taskThat(failing(refused)).attempt({}, options)).rejects.toThrow(
    "langsmith.probe: connect ECONNREFUSED",
  );
  await expect(taskThat(failing("")).attempt({}, options)).rejects.toThrow(
    "langsmith.probe: an error without a message",
  );
});

it.each([
  [{ m: 1 }, "input.m is not a known field"],
  [{ n: "1" }, 'input.n must be number, not "1"'],
  [undefined, "input holds undefined"],
])("checks the input before it needs a key (%#)", async (input, message) => {
  await expect(taskThat(vi.fn())(input)).rejects.toThrow(`langsmith.probe: ${message}`);
});

it("names the missing key, and takes no options from Render's arguments", async () => {
  vi.stubEnv("LANGSMITH_API_KEY", "");
  await expect(taskThat(vi.fn()).func({}, {}, options)).rejects.toThrow("LANGSMITH_API_KEY is not set");
});

it("refuses a result at 4,000,000 bytes and passes one just below", async () => {
  const task = taskThat(async ({ n }) => "é".repeat(1_999_998) + "x".repeat(n));
  await expect(task({ n: 1 }, options)).resolves.toHaveLength(1_999_999);
  await expect(task({ n: 2 }, options)).rejects.toThrow("the result is 4000000 bytes");
});

it("hands the port a signal that follows the caller's, and ends with the attempt", async () => {
  const controller = new AbortController();
  const signals = [];
  const port = { readDataset: async (_, signal) => signals.push(signal) };
  await taskThat((_, attempt) => attempt.port.readDataset({}))({}, { port });
  expect(signals[0].aborted).toBe(true);

  const aborting = taskThat(async (_, attempt) => {
    controller.abort(new Error("enough"));
    attempt.signal.throwIfAborted();
  });
  await expect(aborting({}, { port, signal: controller.signal })).rejects.toThrow("enough");
  expect(waits).toEqual([]);
});

it("lets a job wait out rate limits without using up its retries", async () => {
  let calls = 0;
  const readDataset = async () =>
    ++calls <= 6 ? Promise.reject(new LangSmithError("rate_limited", "HTTP 429")) : "read";
  expect(await runJob({ port: { readDataset } }, (job) => job.port.readDataset({}))).toBe("read");
  expect(waits).toEqual([3000, 12_000, 48_000, 60_000, 60_000, 60_000]);
});
