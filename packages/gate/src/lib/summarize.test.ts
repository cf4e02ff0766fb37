import fc from "fast-check";
import { expect, test } from "vitest";
import { rowsOf, times } from "../../test/samples.ts";
import { roundScore } from "./rows.ts";
import { summarizeRuns } from "./summarize.ts";

test("no runs give null figures", () => {
  expect(summarizeRuns([])).toMatchObject({
    runCount: 0,
    errorRate: null,
    latencyP50: null,
    totalCostUsd: null,
    feedback: {},
  });
});

test("every row is a run, whatever its id", () => {
  const summary = summarizeRuns([
    { id: "a", scores: { k: true }, latencySeconds: 1, costUsd: 0.1 },
    { id: "a", scores: { k: false }, latencySeconds: 9, costUsd: 0.2, error: "timeout" },
    { id: "b", scores: { k: null }, latencySeconds: 2, error: "" },
    { id: "c", scores: {}, pending: true },
  ]);
  expect(summary).toMatchObject({ runCount: 4, errorCount: 1, pendingCount: 1, errorRate: 0.25 });
  expect(summary).toMatchObject({ latencyP50: 2, latencyP99: 9, totalCostUsd: 0.3 });
  expect(summary.feedback).toEqual({ k: { mean: 0.5, count: 2, failedCount: 1 } });
});

test("the mean of equal scores is that score exactly", () => {
  fc.assert(
    fc.property(fc.double({ min: 0, max: 1, noNaN: true }), fc.integer({ min: 1, max: 300 }), (score, count) => {
      expect(summarizeRuns(rowsOf(times(count, score))).feedback.correct.mean).toBe(roundScore(score));
    }),
    { seed: 1 },
  );
});

test("scores round to four decimals, and zero and false are kept", () => {
  expect([1 / 3, 0.79996, 0, false, true, -0.00001].map(roundScore)).toEqual([0.3333, 0.8, 0, 0, 1, 0]);
});

test("names on Object.prototype are just keys", () => {
  const rows = JSON.parse('[{"id":"a","scores":{"__proto__":1,"constructor":0.5}},{"id":"b","scores":{}}]');
  expect(Object.entries(summarizeRuns(rows).feedback)).toEqual([
    ["__proto__", { mean: 1, count: 1, failedCount: 0 }],
    ["constructor", { mean: 0.5, count: 1, failedCount: 0 }],
  ]);
});
