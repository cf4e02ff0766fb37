import {
  type DatasetDTO,
  hasCode,
  type JsonObject,
  LangSmithError,
  type LangSmithPort,
  type Marks,
  type ProjectRecord,
  quote,
} from "@render-lab/langsmith-port";
import type { StoreContext } from "./context.ts";
import { withoutSecrets } from "./secrets.ts";

const METADATA_FORMAT = 1;
const CLOCK_SLACK_MS = 60_000;

export interface WantedExperiment {
  name: string;
  referenceDatasetId: string;
  expectedRuns?: number | undefined;
  repetitions?: number | undefined;
  description?: string | undefined;
  metadata?: JsonObject | undefined;
  startTime?: string | undefined;
  marks?: Marks | undefined;
}

/** For resources with unique names. A conflict means that another caller, or a lost attempt, has just created it. */
async function createOrFind<Resource>(
  create: () => Promise<Resource>,
  find: () => Promise<Resource | undefined>,
): Promise<Resource> {
  try {
    return await create();
  } catch (error) {
    const winner = hasCode(error, "conflict") ? await find() : undefined;
    if (winner) return winner;
    throw error;
  }
}

export async function findOrCreate<Resource>(
  find: () => Promise<Resource | undefined>,
  create: () => Promise<Resource>,
): Promise<Resource> {
  return (await find()) ?? createOrFind(create, find);
}

export function findOrCreateDataset(
  input: Parameters<LangSmithPort["createDataset"]>[0],
  { port }: StoreContext,
): Promise<DatasetDTO> {
  const { description, metadata } = input;
  return findOrCreate(
    () => port.findDataset({ name: input.name }),
    () => port.createDataset({ ...input, ...withoutSecrets({ description, metadata }) }),
  );
}

/** `found` is what a lookup of the name gave. The caller checks the count and metadata of one that was there already. */
export async function createOrFindExperiment(
  input: WantedExperiment,
  { port }: StoreContext,
  found?: ProjectRecord,
): Promise<ProjectRecord> {
  const { name, referenceDatasetId, expectedRuns, startTime } = input;
  async function create(): Promise<ProjectRecord> {
    // Run queries begin a day before the experiment does, so a late start would hide runs from the gate.
    if (startTime && Date.parse(startTime) > (await port.serverTime({})) + CLOCK_SLACK_MS) {
      throw new LangSmithError("invalid_input", `startTime ${startTime} is in the future. Leave it out to start now.`);
    }
    const metadata = input.repetitions ? { ...input.metadata, num_repetitions: input.repetitions } : input.metadata;
    return port.createExperiment({
      ...input,
      ...withoutSecrets({ description: input.description, metadata }),
      marks: { ...input.marks, format: METADATA_FORMAT, expected: expectedRuns },
    });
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
