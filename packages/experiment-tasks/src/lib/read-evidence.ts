import {
  type EarlierTry,
  type ExperimentState,
  type GatePolicy,
  gatedKeys,
  labelsNeeded,
  type PolicyInput,
  policySchema,
} from "@render-lab/langsmith-gate";
import { isUuid, type LangSmithPort } from "@render-lab/langsmith-port";
import { storedTries } from "@render-lab/langsmith-store";
import { integerSchema, named, parseInput, runJob, type TaskOptions, uuidSchema } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";
import type { ScaleNeeds } from "./configured-scales.ts";
import { type FindExperimentInput, findExperiment } from "./find-experiment.ts";
import { readExperiments } from "./read-experiments.ts";
import { type ExperimentRow, rowsOf } from "./root-runs.ts";

export interface ReadEvidenceInput {
  /** The UUID of the experiment to judge. */
  experimentId: string;
  /** The UUID of the experiment to compare it with. Default: none. */
  baselineExperimentId?: string | undefined;
  /** The policy that will judge the rows. Only the labels and scores that it names are sure to be read. */
  policy: GatePolicy;
  /** Also reads the scores that the policy does not name. Default: false. */
  allKeys?: boolean | undefined;
}

/** The first argument of `evaluatePolicy`, as read from LangSmith. */
export interface Evidence extends PolicyInput {
  candidate: ExperimentRow[];
  baseline?: ExperimentRow[] | undefined;
}

export interface ExperimentRows {
  /** One per run. `id` is the example's id, or the run's where it names no example. */
  rows: ExperimentRow[];
  state: ExperimentState;
  /** Of a release that was not the first try of its code. Where it is the candidate, `evaluatePolicy` needs them. */
  earlierTries?: EarlierTry[];
}

export const evidenceEntries = {
  experimentId: uuidSchema,
  baselineExperimentId: v.optional(uuidSchema),
  policy: policySchema,
  allKeys: v.optional(v.boolean()),
};

export function withOtherBaseline<Input extends ReadEvidenceInput>(
  schema: v.GenericSchema<Input>,
): v.GenericSchema<Input> {
  const message = "must not name the experiment as its own baseline";
  return v.pipe(
    schema,
    v.check((input) => input.experimentId !== input.baselineExperimentId, message),
  );
}

const evidenceInputSchema = withOtherBaseline<ReadEvidenceInput>(v.strictObject(evidenceEntries));

const rowsInputSchema = v.strictObject({
  experiment: v.string(),
  expectedRuns: v.optional(integerSchema(1)),
  policy: v.optional(policySchema),
});

const scaleNeeds = (policy: GatePolicy = {}): ScaleNeeds => ({ gated: gatedKeys(policy), ranges: policy.ranges });

export async function evidenceFrom(
  port: LangSmithPort,
  { policy, allKeys, ...ids }: ReadEvidenceInput,
): Promise<Evidence> {
  const { candidate, baseline } = await readExperiments(port, ids, {
    keys: allKeys ? undefined : gatedKeys(policy),
    ...scaleNeeds(policy),
    labels: labelsNeeded(policy),
    expectedRuns: policy.expectedRuns,
    purpose: "pairing",
    policy,
  });
  return {
    candidate: rowsOf(candidate),
    candidateState: candidate.state,
    baseline: baseline && rowsOf(baseline),
    baselineState: baseline?.state,
    ...storedTries(candidate.project),
  };
}

/**
 * Reads what `assessExperiment` decides on, for `evaluatePolicy(evidence, policy)`. Each request is retried by itself.
 * It is not a task, since the rows may be of any size.
 */
export function readEvidence(input: ReadEvidenceInput, options: TaskOptions = {}): Promise<Evidence> {
  return named("readEvidence", () =>
    runJob(options, (job) => evidenceFrom(job.port, parseInput(evidenceInputSchema, input))),
  );
}

export interface ReadExperimentRowsInput extends FindExperimentInput {
  /** The policy that will judge the rows, for its `expectedRuns` and `ranges`. Default: none. */
  policy?: GatePolicy | undefined;
  /** How many runs the experiment must have. Default: the policy's count, else the experiment's own or its dataset. */
  expectedRuns?: number | undefined;
}

/** One experiment's rows for `evaluatePolicy`, with every label and score. Like `readEvidence`, it is not a task. */
export function readExperimentRows(input: ReadExperimentRowsInput, options: TaskOptions = {}): Promise<ExperimentRows> {
  return named("readExperimentRows", async () => {
    const { experiment, policy, expectedRuns = policy?.expectedRuns } = parseInput(rowsInputSchema, input);
    const experimentId = isUuid(experiment) ? experiment : (await findExperiment({ experiment }, options)).id;
    const { candidate } = await runJob(options, (job) =>
      readExperiments(job.port, { experimentId }, { ...scaleNeeds(policy), expectedRuns, purpose: "export" }),
    );
    return { rows: rowsOf(candidate), state: candidate.state, ...storedTries(candidate.project) };
  });
}
