import { captureRuns } from "@render-lab/langsmith-evaluator-tasks/operations";
import { assessExperiment } from "@render-lab/langsmith-experiment-tasks/operations";
import { createLLMAsJudge } from "openevals";
import { describe, expect, it, vi } from "vitest";
import { exact, right, rowsOf, withProject } from "./project.ts";

const policy = { maximumDrop: { correct: 0.1 } };
const worse = ({ n }) => ({ answer: n % 3 === 0 ? 2 * n + 1 : 2 * n });
const dropOf = ({ report }) => report.checks.find(({ metric }) => metric === "maximumDrop");

/** A baseline of 60 right answers, and a way to release against it. */
async function withBaseline(first = {}) {
  const project = await withProject(60);
  const shared = { policy, concurrency: 8, stopEarly: false };
  const { experiment } = await project.release({ ...shared, ...first }, { mainline: true, baseline: false });
  project.judge.mockClear();
  const next = (changes, options) => project.release({ ...shared, ...changes }, { revision: "r2", ...options });
  return { ...project, baselineId: experiment.experimentId, next };
}

describe("one judge scores both sides", () => {
  it("fails a worse app although the same change loosens the judge, and leaves the baseline's scores alone", async () => {
    const short = ({ n }) => ({ answer: n % 3 === 0 ? 2 * n + 1 : 2 * n });
    const { next, emulator, baselineId, options } = await withBaseline({ target: short });
    const ofBaseline = () => emulator.snapshot().feedback.filter(({ session_id }) => session_id === baselineId);
    const before = ofBaseline();
    const loose = ({ outputs, referenceOutputs }) => ({
      key: "correct",
      score: Math.abs(outputs.answer - referenceOutputs.answer) <= 1,
    });
    const target = ({ n }) => (n % 3 === 1 ? { answer: -5 } : short({ n }));
    const result = await next({ target, evaluators: { judge: loose } });

    expect([result.report.verdict, dropOf(result).baselineMean]).toEqual(["fail", 1]);
    expect([before.length > 60, ofBaseline()]).toEqual([true, before]);
    const again = { experimentId: result.experiment.experimentId, baselineExperimentId: baselineId, policy };
    expect((await assessExperiment(again, options)).verdict).toBe("fail");
  });

  it("passes the same app under a stricter, renamed judge with a new key, at one call an example", async () => {
    const { next } = await withBaseline();
    const strict = vi.fn(({ outputs }) => ({ key: "round", score: outputs.answer % 4 === 0 }));
    const { report, experiment } = await next({ evaluators: { strict }, policy: { maximumDrop: { round: 0.1 } } });
    expect([report.verdict, strict.mock.calls.length, experiment.baselineJudgeCalls]).toEqual(["pass", 60, 0]);
  });

  it("calls the judge on the baseline only where the outputs differ, and only for a compared key", async () => {
    const { next, judge } = await withBaseline();
    const tone = vi.fn(() => ({ key: "tone", score: 1 }));
    const { experiment } = await next({ target: worse, evaluators: { judge, tone } });
    expect([judge.mock.calls.length, tone.mock.calls.length]).toEqual([80, 60]);
    expect(experiment).toMatchObject({ appCalls: 60, judgeCalls: 140, baselineJudgeCalls: 20 });
  });

  it.each([
    ["{outputs}", 0],
    ["{outputs} {run}", 60],
    [({ run }) => [{ role: "user", content: `${run.child_runs.length} steps` }], 60],
  ])("asks an openevals judge with the prompt %s about equal outputs %d more times", async (prompt, extra) => {
    const create = vi.fn(async () => ({ choices: [{ message: { content: '{"score":true,"reasoning":"fine"}' } }] }));
    const client = { chat: { completions: { create } } };
    const judge = createLLMAsJudge({ prompt, feedbackKey: "correct", judge: client, model: "m" });
    const { next } = await withBaseline();
    const { report, experiment } = await next({ evaluators: { judge } });
    expect([report.verdict, create.mock.calls.length, experiment.baselineJudgeCalls]).toEqual([
      "pass",
      60 + extra,
      extra,
    ]);
  });

  it("scores equal outputs apart for an evaluator that reads the trace", async () => {
    const quick = (run) => ({ key: "correct", score: run.end_time - run.start_time < 100 });
    const { next } = await withBaseline({ evaluators: { quick } });
    const target = (inputs) => new Promise((resolve) => setTimeout(resolve, 120, right(inputs)));
    const result = await next({ target, evaluators: { quick }, concurrency: 64 });
    expect([result.report.verdict, result.experiment.baselineJudgeCalls]).toEqual(["fail", 60]);
  });

  it("reuses the stored scores of an evaluator's version, until the version or a reference changes", async () => {
    const versioned = (version) => ({ judge: { version, evaluate: exact } });
    const { next } = await withBaseline({ evaluators: versioned(1) });
    const corrected = rowsOf(60).map((row, n) => (n === 3 ? { ...row, outputs: { answer: 7 } } : row));
    const results = [
      await next({ target: worse, evaluators: versioned(1) }),
      await next({ target: worse, evaluators: versioned(2) }),
      await next({ target: worse, evaluators: versioned(1), dataset: { name: "doubles", examples: corrected } }),
    ];
    expect(results.map(({ experiment }) => experiment.baselineJudgeCalls)).toEqual([0, 20, 1]);
    expect(results.map(dropOf)).toMatchObject([
      { verdict: "fail", count: 60, worsened: 20 },
      { verdict: "fail", count: 60, worsened: 20 },
      { verdict: "fail", count: 60, worsened: 19, improved: 1 },
    ]);
  });

  it("does not take a baseline for wrong because the output's field was renamed", async () => {
    const { next } = await withBaseline();
    const target = (inputs) => ({ result: worse(inputs).answer });
    const reads =
      (field) =>
      ({ outputs, referenceOutputs }) => ({ key: "correct", score: field(outputs) === referenceOutputs.answer });
    for (const field of [({ result }) => result, ({ result }) => result.valueOf()]) {
      expect(dropOf(await next({ target, evaluators: { judge: reads(field) } }))).toMatchObject({
        verdict: "fail",
        baselineMean: 1,
      });
    }
  });

  it.each([
    ["correct", { maximumDrop: { correct: 0.1 } }],
    ["renamed", { maximumDrop: { renamed: 0.1 }, scope: "suite", maxRounds: 4 }],
  ])("does not take a baseline for wrong because the output's format changed, under the key %s", async (key, rules) => {
    const { next } = await withBaseline({ policy: { ...rules, ...policy } });
    const judge = ({ outputs, referenceOutputs }) => ({ key, score: outputs.answer === -referenceOutputs.answer });
    const changes = { evaluators: { judge }, policy: rules, stopEarly: undefined, concurrency: 64 };
    const verdicts = [];
    for (const app of [right, worse, () => ({ answer: -1 })]) {
      const target = (inputs) => ({ answer: -app(inputs).answer });
      const { report } = await next({ ...changes, target }, { revision: `r${verdicts.length + 2}` });
      verdicts.push([report.verdict, report.notes.some((note) => note.includes("change of format"))]);
    }
    expect(verdicts).toEqual(["pass", "fail", "fail"].map((verdict) => [verdict, true]));
  });

  it.each([
    [{ stopEarly: false }],
    [{ stopEarly: true, policy: { maximumDrop: { correct: 0.3 } } }],
    [{ stopEarly: undefined, policy: { ...policy, scope: "suite", maxRounds: 2 } }],
  ])("refuses a judge that has come to accept everything, with %j", async (changes) => {
    const { next } = await withBaseline({ ...changes, target: ({ n }) => ({ answer: n % 2 ? 2 * n : -1 }) });
    const evaluators = { judge: () => ({ key: "correct", score: 1 }) };
    await expect(next({ ...changes, target: () => ({ answer: -2 }), evaluators })).rejects.toThrow(
      "may accept anything",
    );
  });

  it("lets every score rise to the best where the outputs are the same, or the references were corrected", async () => {
    const { next } = await withBaseline({ target: worse });
    const lenient = await next({ target: worse, evaluators: { judge: () => ({ key: "correct", score: 1 }) } });
    const examples = rowsOf(60).map((row) => ({ ...row, outputs: worse(row.inputs) }));
    const target = (inputs) => ({ ...worse(inputs), note: "reworded" });
    const corrected = await next({ target, dataset: { name: "doubles", examples } }, { revision: "r3" });
    expect([lenient.report.verdict, corrected.report.verdict]).toEqual(["pass", "pass"]);
  });

  it("scores a masked output again, so a looser judge hides no drop, and an unchanged app passes", async () => {
    const hint = "Authorization: Bearer abcd1234efgh5678ijkl9012";
    const near = ({ n }) => ({ answer: n % 3 === 0 ? 2 * n : 2 * n + 1, hint });
    const { next, emulator } = await withBaseline({ target: near });
    const loose = ({ outputs, referenceOutputs }) => ({
      key: "correct",
      score: Math.abs(outputs.answer - referenceOutputs.answer) <= 1,
    });
    const target = (inputs) => (inputs.n % 2 ? { answer: -5, hint } : near(inputs));
    expect(dropOf(await next({ target, evaluators: { judge: loose } }))).toMatchObject({
      verdict: "fail",
      baselineMean: 1,
    });
    const noToken = ({ outputs }) => ({ key: "correct", score: !outputs.hint.includes("abcd1234") });
    await next({ target: near, evaluators: { judge: noToken } }, { mainline: true, baseline: false, revision: "r3" });
    const same = await next({ target: near, evaluators: { judge: noToken } }, { revision: "r4" });
    expect([same.report.verdict, same.experiment.baselineJudgeCalls]).toEqual(["pass", 0]);
    expect(JSON.stringify(emulator.snapshot())).not.toContain("abcd1234");
  });

  it("counts a failed run against the baseline under a key that the baseline never had", async () => {
    const { next } = await withBaseline();
    const target = (inputs) => (inputs.n % 3 === 0 ? Promise.reject(new Error(`no ${inputs.n}`)) : right(inputs));
    const fresh = (input) => ({ ...exact(input), key: "fresh" });
    const result = await next({
      target,
      evaluators: { fresh },
      policy: { maximumDrop: { fresh: 0.1 }, maximumErrorRate: 0.5 },
    });
    expect(dropOf(result)).toMatchObject({ verdict: "fail", count: 60, worsened: 20 });
  });

  it("gives no verdict while the judge fails on the baseline's outputs, and resumes with only those", async () => {
    const { next, target } = await withBaseline();
    const better = (inputs) => ({ answer: right(inputs).answer + (inputs.n === 5 ? 0.5 : 0) });
    const flaky = (input) => (input.outputs.answer === 10 ? Promise.reject(new Error("down")) : exact(input));
    await expect(next({ target: better, evaluators: { judge: flaky } })).rejects.toThrow("on the baseline's output");
    target.mockClear();
    const { experiment } = await next({}, { resume: true });
    expect([target.mock.calls.length, experiment.judgeCalls]).toEqual([0, 2]);
  });

  it("keeps a secret in a comment on the baseline's output out of LangSmith", async () => {
    const { next, emulator } = await withBaseline();
    vi.stubEnv("OPENAI_API_KEY", "a-long-secret-value-123");
    await next({
      target: worse,
      evaluators: { judge: (input) => ({ ...exact(input), comment: "a-long-secret-value-123" }) },
    });
    vi.unstubAllEnvs();
    expect(JSON.stringify(emulator.snapshot().feedback)).not.toContain("secret-value");
  });
});

it("leaves out a captured example until it has a reference", async () => {
  const { release, emulator, options, port } = await withProject(5);
  await release({}, { mainline: true });
  const { projectId, runIds } = emulator.seedTraces({ projectName: "production", runs: [{ inputs: { n: 99 } }] });
  const { id: datasetId } = await port.findDataset({ name: "doubles" });
  await captureRuns({ datasetId, projectId, runIds }, options);
  const events = [];
  const { report } = await release({ dataset: { name: "doubles" } }, { onEvent: (event) => events.push(event) });
  expect([report.verdict, report.candidate.exampleCount]).toEqual(["pass", 5]);
  expect(events.find(({ type }) => type === "planned")).toMatchObject({ examples: 5, waiting: 1 });
});
