import {
  type ExperimentDTO,
  integerSchema,
  LangSmithError,
  metadataSchema,
  nameSchema,
  type ProjectRecord,
  quote,
  timestampSchema,
  uuidSchema,
} from "@render-lab/langsmith-port";
import { type Attempt, createOrFind, defineTask, GENERAL_RETRY, type Task } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";

const inputSchema = v.strictObject({
  name: nameSchema,
  referenceDatasetId: uuidSchema,
  /** How many root runs it will have. A gate fails while there are fewer. */
  expectedRuns: v.optional(integerSchema(1)),
  // These four are used only when the experiment is created.
  /** Runs per example. Needed only where `expectedRuns` repeats a part of the dataset. */
  repetitions: v.optional(integerSchema(1)),
  description: v.optional(v.string()),
  metadata: v.optional(metadataSchema),
  /** For runs that began before this call, which LangSmith's views might otherwise leave out. Default: now. */
  startTime: v.optional(timestampSchema),
});

export type EnsureExperimentInput = v.InferInput<typeof inputSchema>;

const METADATA_FORMAT = 1;
const CLOCK_SLACK_MS = 60_000;

export function toExperimentDTO({
  workspaceId: _,
  marks: __,
  statisticsArrived: ___,
  ...experiment
}: ProjectRecord): ExperimentDTO {
  return experiment;
}

/** `found` is what a lookup of the name gave. The caller checks the count and metadata of one that was there already. */
export async function adoptOrCreateExperiment(
  input: EnsureExperimentInput,
  found: ProjectRecord | undefined,
  { port }: Attempt,
): Promise<ProjectRecord> {
  const { name, referenceDatasetId, expectedRuns, startTime } = input;
  async function create(): Promise<ProjectRecord> {
    // Run queries begin a day before the experiment does, so a late start would hide runs from the gate.
    if (startTime && Date.parse(startTime) > (await port.serverTime({})) + CLOCK_SLACK_MS) {
      throw new LangSmithError("invalid_input", `startTime ${startTime} is in the future. Leave it out to start now.`);
    }
    const metadata = input.repetitions ? { ...input.metadata, num_repetitions: input.repetitions } : input.metadata;
    return port.createExperiment({ ...input, metadata, marks: { format: METADATA_FORMAT, expected: expectedRuns } });
  }

  const experiment = found ?? (await createOrFind(create, () => port.findProject({ name })));
  if (experiment.referenceDatasetId === referenceDatasetId) return experiment;
  const actual = experiment.referenceDatasetId
    ? `is bound to a different reference dataset, ${experiment.referenceDatasetId}`
    : "is a tracing project, with no reference dataset";
  throw new LangSmithError(
    "conflict",
    `${quote(name)} exists and ${actual}, not ${referenceDatasetId}. Use another name.`,
  );
}

async function run(input: v.InferOutput<typeof inputSchema>, attempt: Attempt): Promise<ExperimentDTO> {
  const experiment = await adoptOrCreateExperiment(
    input,
    await attempt.port.findProject({ name: input.name }),
    attempt,
  );
  if (input.expectedRuns === undefined || input.expectedRuns === experiment.expectedRuns)
    return toExperimentDTO(experiment);
  const announced = `was created with expectedRuns ${experiment.expectedRuns ?? "unset"}, not ${input.expectedRuns}`;
  throw new LangSmithError("conflict", `experiment ${quote(input.name)} ${announced}. Use another name.`);
}

/** Finds the experiment with exactly this name, or creates it. */
export const ensureExperiment: Task<EnsureExperimentInput, ExperimentDTO> = defineTask({
  name: "ensureExperiment",
  input: inputSchema,
  retry: GENERAL_RETRY,
  run,
});
