import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import * as tasks from "../../src/index.ts";

/** The tests build on each other, in the order of a release. */
export function tasksContract({ options, unique, request, deleteLater }) {
  const state = {};
  const runsFor = (scores) =>
    scores.map((score, index) => ({
      id: `run-${index}`,
      traceId: `run-${index}`,
      exampleId: `ex-${index}`,
      name: "answer",
      inputs: { q: `question ${index}` },
      outputs: { a: `answer ${index}` },
      startTime: state.startTime,
      endTime: new Date(Date.parse(state.startTime) + 250).toISOString(),
      feedback: [{ key: "correctness", score }],
    }));

  async function experimentWith(name, scores) {
    const input = { name: unique(name), referenceDatasetId: state.dataset.id, expectedRuns: scores.length };
    const experiment = await tasks.ensureExperiment(input, options);
    deleteLater(`/api/v1/sessions/${experiment.id}`);
    expect(await tasks.ensureExperiment(input, options)).toEqual(experiment);
    state.startTime = new Date().toISOString();
    await tasks.logExperimentRuns({ experimentId: experiment.id, runs: runsFor(scores) }, options);
    await tasks.closeExperiment({ experimentId: experiment.id }, options);
    return experiment;
  }

  it("finds the dataset that it created", async () => {
    state.dataset = await tasks.ensureDataset({ name: unique("dataset") }, options);
    deleteLater(`/api/v1/datasets/${state.dataset.id}`);
    expect((await tasks.ensureDataset({ name: unique("dataset") }, options)).id).toBe(state.dataset.id);
    expect(state.dataset.url).toContain(`/datasets/${state.dataset.id}`);
  });

  it("creates, updates and lists examples by their names", async () => {
    const datasetId = state.dataset.id;
    const examples = [0, 1, 2].map((n) => ({
      id: `ex-${n}`,
      inputs: { q: `question ${n}` },
      metadata: { topic: "math" },
    }));
    expect(await tasks.upsertExamples({ datasetId, examples }, options)).toMatchObject({ created: 3 });
    const before = await tasks.listExamples({ datasetId }, options);
    examples[1] = { ...examples[1], outputs: { a: "42" }, splits: ["test"] };
    expect(await tasks.upsertExamples({ datasetId, examples }, options)).toMatchObject({ updated: 1, unchanged: 2 });

    expect((await tasks.listExamples({ datasetId, splits: ["test"] }, options)).examples).toMatchObject([examples[1]]);
    expect(await tasks.listExamples({ datasetId, asOf: before.asOf }, options)).toEqual(before);
    expect(await tasks.listExamples({ datasetId, limit: 2 }, options)).toMatchObject({ nextOffset: 2 });
  });

  it("gates on the scores that it logged", async () => {
    state.good = await experimentWith("good", [1, 1, 0.7]);
    state.bad = await experimentWith("bad", [1, 0, 0]);
    const thresholds = { minimumScores: { correctness: 0.9 }, maximumErrorRate: 0 };
    const { stats } = await tasks.gateExperiment({ experimentId: state.good.id, thresholds }, options);
    expect(stats).toMatchObject({ runCount: 3, errorRate: 0, feedback: { correctness: { mean: 0.9, count: 3 } } });
    await expect(tasks.gateExperiment({ experimentId: state.bad.id, thresholds }, options)).rejects.toThrow(
      /^Release gate failed: /,
    );
  });

  it("takes a replay, and refuses other content under a stored id", async () => {
    const input = { experimentId: state.bad.id, runs: runsFor([1, 0, 0]) };
    expect((await tasks.logExperimentRuns(input, options)).runIds).toHaveLength(3);
    input.runs[0].outputs = { a: "changed" };
    await expect(tasks.logExperimentRuns(input, options)).rejects.toThrow(/"run-0" is stored with other/);
  });

  it("pairs two experiments by example", async () => {
    const policy = { maximumDrop: { correctness: 0.1 } };
    const report = await tasks.assessExperiment(
      { experimentId: state.bad.id, baselineExperimentId: state.good.id, policy },
      options,
    );
    expect(report.verdict).not.toBe("pass");
    expect(JSON.stringify(report)).toContain('"ex-1"');
  });

  it("keeps one feedback record per id", async () => {
    const feedback = { feedbackId: "rating", runId: "run-0", key: "helpful", experimentId: state.good.id };
    for (const score of [0, 0, 1]) await tasks.addFeedback({ ...feedback, score }, options);
    const input = { experimentId: state.good.id, feedbackKeys: ["helpful"], minimumScored: 1 };
    expect((await tasks.awaitExperiment(input, options)).feedback.helpful).toMatchObject({ mean: 1, count: 1 });
  });

  it("creates a comparison once", async () => {
    const input = { comparisonId: unique("comparison"), experimentIds: [state.good.id, state.bad.id] };
    const comparison = await tasks.createComparison(input, options);
    deleteLater(`/api/v1/datasets/comparative/${comparison.id}`);
    expect(await tasks.createComparison(input, options)).toEqual(comparison);
  });

  it("waits for a person's score, whatever automated scores there are", async () => {
    const input = {
      queueName: unique("queue"),
      runIds: ["run-0"],
      feedbackKeys: ["correctness"],
      experimentId: state.good.id,
    };
    const review = await tasks.startReview(input, options);
    deleteLater(`/api/v1/annotation-queues/${review.queueId}`);
    expect(await tasks.startReview(input, options)).toEqual(review);
    await expect(tasks.awaitReview.attempt(review, options)).rejects.toThrow(/^Review pending: 0 of 1/);

    const answer = {
      id: randomUUID(),
      run_id: review.runIds[0],
      session_id: state.good.id,
      key: "correctness",
      score: 0.5,
    };
    expect((await request("POST", "/api/v1/feedback", { ...answer, feedback_source: { type: "app" } })).ok).toBe(true);
    const progress = await tasks.awaitReview(review, { ...options, retry: { maxRetries: 30, waitDurationMs: 2000 } });
    expect(progress).toMatchObject({ complete: true, runs: [{ scores: { correctness: 0.5 } }] });
  });
}
