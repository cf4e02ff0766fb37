import { renderReport } from "@render-lab/langsmith-gate/report";
import { run, withExperiment } from "@render-lab/langsmith-test-support/experiment";
import { numbers, openWorkspace } from "@render-lab/langsmith-test-support/workspace";
import { expect, it, vi } from "vitest";
import { awaitReview, measureAgreement, startReview } from "../src/operations.ts";

const isGood = (n) => n % 4 !== 0;
/** It is wrong on every seventh trace. */
const judgeOf = (n) => Number(isGood(n) !== (n % 7 === 0));
const trace = (n, scores = { helpful: { score: judgeOf(n), comment: `reason ${n}` } }) => ({
  inputs: { n },
  outputs: { answer: `answer ${n}` },
  scores,
});

async function openJudged(runs = numbers(200).map((n) => trace(n)), emulatorOptions = {}) {
  const workspace = await openWorkspace(emulatorOptions);
  const { emulator, options } = workspace;
  const seeded = emulator.seedTraces({ projectName: "prod", runs });
  const measure = (changes) =>
    measureAgreement({ projectName: "prod", judgeKey: "helpful", sampleSize: 40, ...changes }, options);
  const existing = (changes) => measure({ existingLabels: true, sampleSize: undefined, ...changes });
  const review = (changes, key = "helpful_human") =>
    emulator.review({ scores: ({ inputs }) => ({ [key]: Number(isGood(inputs.n)) }), ...changes });
  return { ...workspace, ...seeded, measure, existing, review };
}

it("queues a sample, gives no estimate until all of it is scored, and then explains each disagreement", async () => {
  const { measure, review, runIds, options } = await openJudged();
  const first = await measure();
  expect(first).toMatchObject({ complete: false, estimate: null, labelCount: 0, report: { passed: false } });
  review({ limit: 39 });
  expect(await measure()).toMatchObject({ complete: false, estimate: null, interval: null, agreed: { of: 39 } });
  review();
  await awaitReview(first.review, options);

  const { complete, interval, rowCount, judgeRate, disagreements, report } = await measure();
  expect([complete, rowCount, judgeRate]).toEqual([true, 200, numbers(200).filter(judgeOf).length / 200]);
  expect(interval.low < 0.75 && interval.high > 0.75).toBe(true);
  const wrong = first.review.runIds.map((id) => runIds.indexOf(id)).filter((n) => n % 7 === 0);
  expect(wrong.length).toBeGreaterThan(0);
  expect(disagreements).toMatchObject(
    wrong.map((n) => ({ id: runIds[n], kind: isGood(n) ? "falseFail" : "falsePass", reasoning: `reason ${n}` })),
  );
  expect(renderReport(report, "html")).toContain(`reason ${wrong[0]}`);
  expect(renderReport(report, "html")).not.toMatch(/>Pass<|may ship/);
  for (const format of ["markdown", "terminal"])
    expect(renderReport(report, format, { showContent: true })).toContain(`reason ${wrong[0]}`);
  for (const format of ["markdown", "junit", "terminal"])
    expect(renderReport(report, format)).not.toMatch(/reason \d|answer \d/);
});

it("means the same sample and population after new traces, late scores and a judge that scores again", async () => {
  const late = numbers(50).map((n) => trace(n, { helpful: { score: 0, delayMs: 60_000 } }));
  const { measure, review, emulator, writes, request } = await openJudged([
    ...numbers(200).map((n) => trace(n)),
    ...late,
  ]);
  const { queueId } = (await measure({ since: "1h" })).review;
  review();
  const before = await measure({ since: "1h" });
  emulator.settle();
  emulator.seedTraces({ projectName: "prod", runs: numbers(100).map((n) => trace(n, { helpful: 0 })) });
  const rescored = before.review.runIds.filter((id) => !before.disagreements.some((each) => each.id === id));
  emulator.seedFeedback({ runs: rescored.map((runId) => ({ runId, scores: { helpful: 0 } })) });
  emulator.clearRequests();
  expect(await measure({ sampleSize: undefined })).toEqual(before);
  expect(writes()).toEqual([]);

  await request("PATCH", `/api/v1/annotation-queues/${queueId}`, { name: "January" });
  expect(await measure()).toMatchObject({ estimate: before.estimate, review: { queueId } });
  await expect(measure({ sampleSize: 50 })).rejects.toThrow(/sampleSize is 40, not 50.*another seed/);
  const next = await measure({ seed: 2 });
  expect(next.rowCount).toBe(350);
  expect(next.review.runIds).not.toEqual(before.review.runIds);
});

it.each(["conflict", "ignore", "overwrite"])(
  "queues each run once despite lost replies and a rival (%s)",
  async (repeatedQueueId) => {
    const { measure, emulator, review } = await openJudged(undefined, { switches: { repeatedQueueId } });
    for (const end of ["/annotation-queues", "/items"])
      emulator.inject({ kind: "lose-reply", match: ({ method, path }) => method === "POST" && path.endsWith(end) });
    const [one, other] = await Promise.all([measure(), measure()]);
    expect(one.review).toEqual(other.review);
    expect(review()).toEqual({ reviewed: 40, remaining: 0 });
  },
);

it("finishes queueing the sample that an earlier call drew, although the project has grown", async () => {
  const { measure, emulator, review, port, runIds } = await openJudged();
  const broken = { port: { ...port, addQueueItems: () => Promise.reject(new Error("killed")) } };
  const input = { projectName: "prod", judgeKey: "helpful", sampleSize: 40 };
  await expect(measureAgreement.attempt(input, broken)).rejects.toThrow("killed");
  emulator.seedTraces({ projectName: "prod", runs: numbers(200).map((n) => trace(n)) });
  expect(runIds).toEqual(expect.arrayContaining((await measure()).review.runIds));
  review();
  expect(await measure()).toMatchObject({ complete: true, rowCount: 200 });
});

it("tells people from the judge by source under one key, and leaves out other writers", async () => {
  const thumbs = numbers(30).map((n) => trace(n, { helpful: { score: 0, source: "api" } }));
  const both = (n) => trace(n, { helpful: [{ score: 1 }, { score: 0, source: "api" }] });
  const { measure, review, existing } = await openJudged([...numbers(40).map(both), ...thumbs]);
  await measure({ humanKey: "helpful" });
  review({}, "helpful");
  const table = { bothPass: 30, falsePasses: 10, falseFails: 0, bothFail: 0 };
  expect(await measure({ humanKey: "helpful" })).toMatchObject({ estimate: 0.75, judgeRate: 1, rowCount: 40, table });
  expect(await existing({ humanKey: "helpful" })).toMatchObject({ estimate: 0.75, table });
  expect((await existing({ humanKey: "helpful", humanSources: ["api"] })).table.falsePasses).toBe(40);
});

it("labels that people chose to give, and another review's queue, give the table and no estimate", async () => {
  const { measure, existing, review, options, projectId, runIds, emulator, writes } = await openJudged();
  const worst = runIds.filter((_, n) => !judgeOf(n)).slice(0, 30);
  await startReview(
    { queueName: "worst", runIds: worst, feedbackKeys: ["helpful_human"], experimentId: projectId },
    options,
  );
  review();
  emulator.seedFeedback({ runs: [{ runId: runIds[1], scores: { helpful_human: { score: 0, source: "app" } } }] });
  emulator.clearRequests();
  const notRandom = { estimate: null, noEstimate: "not_random", complete: true, review: null };
  expect(await measure({ queueName: "worst" })).toMatchObject({ ...notRandom, agreed: { of: 30 } });
  expect(await existing()).toMatchObject({ ...notRandom, agreed: { of: 31 }, table: { falsePasses: 1 } });
  expect(writes()).toEqual([]);
  // Of those labels, a random sample counts only the ones on the runs that it drew.
  const drawn = await measure();
  expect(drawn.labelCount).toBe(drawn.review.runIds.filter((id) => [...worst, runIds[1]].includes(id)).length);
});

it("samples the runs that the judge crashed on, but not those that it never saw", async () => {
  const judged = numbers(40).map((n) => trace(n, { helpful: isGood(n) ? 1 : { error: "timed out" } }));
  const { measure, review } = await openJudged([...judged, ...numbers(60).map((n) => trace(n, {}))]);
  await measure();
  review();
  const result = await measure();
  expect(result).toMatchObject({ estimate: 0.75, judgeRate: 1, rowCount: 40, unscored: { count: 10, included: true } });
  expect(result.report.notes.join()).toContain("never saw 60 further runs");
});

it("takes the middle of a key's scale as the pass mark, and asks for one where there is no scale", async () => {
  const { measure, emulator, request, writes } = await openJudged(
    numbers(20).map((n) => trace(n, { helpful: 1 + (n % 5) })),
  );
  await expect(measure()).rejects.toThrow("Set judgePassAt");
  await expect(measure({ humanKey: "helpful", judgePassAt: 4 })).rejects.toThrow("no scale for reviewers");
  expect(writes()).toEqual([]);
  await request("POST", "/api/v1/feedback-configs", {
    feedback_key: "helpful",
    feedback_config: { type: "continuous", min: 1, max: 5 },
  });
  await measure({ humanKey: "helpful" });
  emulator.review({ scores: { helpful: 2 } });
  expect(await measure({ humanKey: "helpful" })).toMatchObject({
    estimate: 0,
    table: { falsePasses: 12, bothFail: 8 },
  });
});

it("works on an experiment, and masks a secret in the judge's reasoning", async () => {
  const { log, options, experimentId, emulator } = await withExperiment();
  const secret = "hunter2-0123456789abcdef";
  await log(
    numbers(12).map((n) => run(`r${n}`, { feedback: [{ key: "correct", score: 1, comment: `saw ${secret}` }] })),
  );
  vi.stubEnv("VENDOR_API_KEY", secret);
  const measure = () => measureAgreement({ experimentId, judgeKey: "correct" }, options);
  expect((await measure()).review.runIds).toHaveLength(12);
  emulator.review({ scores: { correct_human: 0 } });
  const result = await measure();
  vi.unstubAllEnvs();
  expect([result.estimate, result.disagreements.length]).toEqual([0, 12]);
  expect(result.disagreements[0].reasoning).toMatch(/^saw /);
  expect(JSON.stringify(result)).not.toContain(secret);
});

it("says which run holds up the estimate when it was finished without a score", async () => {
  const { measure, review, emulator } = await openJudged();
  const [skipped] = (await measure()).review.runIds;
  emulator.review({ scores: {}, limit: 1 });
  review();
  const { complete, report } = await measure();
  expect([complete, report.notes.at(-1)]).toEqual([
    false,
    expect.stringContaining(`"${skipped}" was finished without`),
  ]);
});

it("refuses a misspelt key or project before it writes", async () => {
  const { measure, writes } = await openJudged();
  await expect(measure({ judgeKey: "helpfull" })).rejects.toThrow('Did you mean "helpful"?');
  await expect(measure({ projectName: "prd" })).rejects.toThrow('no project is named "prd"');
  await expect(measure({ since: "yesterday" })).rejects.toThrow("an age such as");
  await expect(measure({ filter: "status:error" })).rejects.toThrow("No root run matches");
  expect(writes()).toEqual([]);
});
