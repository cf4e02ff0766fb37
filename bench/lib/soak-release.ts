// One whole release, as several callers would run it at once: every task that writes, and both gates.
import * as tasks from "@render-lab/tasks-langsmith";
import { CODE, KEY, rows } from "./data.ts";

export interface Scenario {
  examples: number;
  /** The candidate is wrong from this example on, so that a gate on part of the evidence would pass it. */
  wrongFrom: number;
}

export interface Outcome {
  gate: boolean;
  policy: string;
  review: tasks.StartReviewResult;
}

const THRESHOLDS = { minimumScores: { [KEY]: 0.75 }, maximumErrorRate: 0 };
const MAX_RESTARTS = 50;

/** As an operator would: when the retries run out on a transient error, start the step again. */
async function restarting<Result>(step: () => Promise<Result>): Promise<Result> {
  for (let restarts = 0; ; restarts++) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof tasks.LangSmithError) || error.permanent || restarts === MAX_RESTARTS) throw error;
    }
  }
}

export function gatePasses(experimentId: string, options: tasks.TaskOptions): Promise<boolean> {
  return restarting(() => tasks.gateExperiment({ experimentId, thresholds: THRESHOLDS }, options)).then(
    () => true,
    (error: unknown) => (tasks.parseGateViolations(error) ? false : Promise.reject(error)),
  );
}

export async function release(
  { examples: count, wrongFrom }: Scenario,
  options: tasks.TaskOptions,
  startTime: string,
): Promise<Outcome> {
  const run = <Input, Output>(
    task: (input: Input, options: tasks.TaskOptions) => Promise<Output>,
    input: NoInfer<Input>,
  ): Promise<Output> => restarting(() => task(input, options));

  const examples = [...rows({ count, rowBytes: 0 })];
  const { id: datasetId } = await run(tasks.ensureDataset, { name: "soak" });
  await run(tasks.syncExamples, { datasetName: "soak", examples });

  const { id: baselineId } = await run(tasks.ensureExperiment, {
    name: "baseline",
    referenceDatasetId: datasetId,
    expectedRuns: count,
  });
  const runs = examples.map(({ id, inputs, outputs }) => {
    return {
      id,
      traceId: id,
      exampleId: id,
      name: "answer",
      inputs,
      outputs,
      startTime,
      endTime: startTime,
      feedback: [{ key: KEY, score: 1 }],
    };
  });
  await run(tasks.logExperimentRuns, { experimentId: baselineId, runs });
  await run(tasks.closeExperiment, { experimentId: baselineId });

  const { experimentId } = await run(tasks.runExperiment, {
    datasetId,
    name: "candidate",
    revision: "r1",
    target: ({ n }) => ({ isRight: n < wrongFrom, roll: Math.floor(Math.random() * 10_000) / 10_000 }),
    evaluators: {
      right: ({ outputs }) => ({ key: KEY, score: outputs.isRight }),
      roll: ({ outputs }) => ({ key: "roll", score: outputs.roll }),
    },
  });
  await run(tasks.addFeedback, {
    feedbackId: "note",
    experimentId: baselineId,
    runId: "ex-0",
    key: "tone",
    score: 0.5,
  });
  await run(tasks.createComparison, { comparisonId: "release", experimentIds: [baselineId, experimentId] });
  const gate = await gatePasses(experimentId, options);
  const report = await run(tasks.assessExperiment, {
    experimentId,
    baselineExperimentId: baselineId,
    policy: { maximumDrop: { [KEY]: 0.3 } },
  });

  const runIds = ["ex-0#1.1", "ex-1#1.1", "ex-2#1.1"];
  const review = await run(tasks.startReview, {
    queueName: "sign-off",
    experimentId,
    runIds,
    feedbackKeys: ["approved"],
  });
  await run(tasks.applyEvaluators, {
    evaluators: [{ name: "has-output", type: "code", code: CODE, rules: [{ datasetId, samplingRate: 1 }] }],
  });
  return { gate, policy: report.verdict, review };
}

export async function signOff(review: tasks.StartReviewResult, options: tasks.TaskOptions): Promise<string> {
  const { runs } = await tasks.awaitReview(review, options);
  return tasks.evaluatePolicy({ candidate: runs }, { minimumScores: { approved: 1 } }).verdict;
}
