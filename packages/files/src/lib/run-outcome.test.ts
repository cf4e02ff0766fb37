import { file } from "@render-lab/langsmith-test-support/scratch";
import { expect, it } from "vitest";
import { columnsFor } from "./result-columns.ts";
import { readResultFile } from "./result-file.ts";

async function outcome(columns, cells, policy = { maximumErrorRate: 0 }) {
  const [{ id, scores, ...rest }] = await readResultFile(
    file("a.csv", `id,${columns}\n1,${cells}`),
    columnsFor(policy),
  );
  return rest;
}

it.each([
  ["status", "error"],
  ["Run Status", "TIMED_OUT"],
  ["status", "Error: no reply"],
  ["status_code", "503"],
  ["state", "cancelled"],
  ["finish_reason", "error"],
])("takes %s = %s for a failed run, under any policy", async (column, value) => {
  expect(await outcome(`${column},error`, `${value},`, {})).toEqual({ error: `${column}: ${value}` });
});

it.each([
  ["status", "success"],
  ["http_status", "200"],
  ["state", "TX"],
  ["error", "0.0"],
  ["error", "[]"],
  ["errors", "0"],
  ["success,error", "false,"],
  ["retries", "0"],
])("takes %s = %s for a good run", async (columns, cells) => expect(await outcome(columns, cells)).toEqual({}));

it("reads unfinished runs and retries", async () => {
  expect(await outcome("status", "running")).toEqual({ pending: true });
  expect(await outcome("retry_count", "2.0")).toEqual({ retries: 2 });
  await expect(outcome("retries", "some")).rejects.toThrow("Expected a whole number");
});

it.each([
  ["status", "failed"],
  ["status", "throttled"],
  ["status,note", ",x"],
  ["exception,error", "boom,"],
  ["exit_code", "137"],
  ["ok", "false"],
])("refuses %s = %s under a ceiling, which a failed run could help to meet", async (columns, cells) => {
  await expect(outcome(columns, cells)).rejects.toThrow("line 2:");
  await expect(outcome(columns, cells, { maximumLatencyP50: 1 })).rejects.toThrow("may mean that the run failed");
  expect(await outcome(columns, cells, { minimumScores: { correct: 1 } })).toEqual({});
});

it("refuses a row that may have failed under a margin, unless a score shows a wrong answer", async () => {
  const drop = { maximumDrop: { safe: 0.05, correct: 0.05 } };
  await expect(outcome("status,safe,correct", "failed,1,true", drop)).rejects.toThrow("may mean that the run failed");
  await expect(outcome("exception,safe,correct", "boom,1,", drop)).rejects.toThrow("may mean that the run failed");
  expect(await outcome("status,safe,correct", "failed,1,0", drop)).toEqual({});
  for (const status of ["", "open"]) expect(await outcome("status,safe,correct", `${status},1,1`, drop)).toEqual({});
});

it("takes a status that the policy gates for a score", async () => {
  expect(await outcome("status", "fail", { maximumErrorRate: 0, minimumScores: { status: 1 } })).toEqual({});
});
