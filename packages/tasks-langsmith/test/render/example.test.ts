import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { deploy, PATIENTLY, runsNamed, storedRuns } from "./deploy.ts";

const deployExample = () =>
  deploy(`import "./examples/render-workflow/src/main.ts";`, { env: { RENDER_GIT_COMMIT: "abc123" }, ingestLagMs: 20 });

async function answer(port, runIds, score) {
  for (const run of await storedRuns(port, "evaluate-abc123")) {
    if (!runIds.includes(run.id)) continue;
    const content = { key: "approved", score, value: null, comment: null };
    await port.createFeedback({ id: randomUUID(), run, source: "app", marks: {}, ...content });
  }
}

it("a good release goes to review, and the sign-off waits for the last answer", async () => {
  const { host, port, tasks } = await deployExample();
  const retries = Object.fromEntries(tasks.map(({ name, options }) => [name, options.retry.max_retries]));
  expect(retries).toMatchObject({ release: 0, signOff: 20_160 });

  const { status, review } = await host.start("release").result;
  expect(status).toBe("in-review");
  const signOff = host.start("signOff", review);
  const lastError = () => signOff.attempts.at(-1)?.error;
  await expect.poll(lastError, PATIENTLY).toMatch(/^Review pending: 0 of 3/);
  await answer(port, review.runIds.slice(1), 1);
  await expect.poll(lastError, PATIENTLY).toMatch(/^Review pending: 2 of 3/);
  await answer(port, review.runIds.slice(0, 1), 1);
  expect(await signOff.result).toMatchObject({ verdict: "pass", passed: true });
});

it("a reviewer's no is returned by the first attempt that sees it", async () => {
  const { host, port } = await deployExample();
  const { review } = await host.start("release", {}).result;
  await answer(port, review.runIds.slice(1), 1);
  await answer(port, review.runIds.slice(0, 1), 0);
  const signOff = host.start("signOff", review);
  expect(await signOff.result).toMatchObject({ verdict: "fail", passed: false });
  expect(signOff.attempts).toHaveLength(1);
});

it("a failed gate is not retried and starts no review", async () => {
  const { host } = await deployExample();
  expect(await host.start("release", { thresholds: { minimumScores: { correctness: 0.95 } } }).result).toMatchObject({
    status: "rejected",
    violations: [{ metric: "minimumScores", key: "correctness", expected: 0.95, actual: 0.9 }],
  });
  expect(runsNamed(host, "langsmith.gateExperiment").flatMap((run) => run.attempts)).toHaveLength(1);
  expect(runsNamed(host, "langsmith.startReview")).toEqual([]);
});
