import { digestOf, type LangSmithPort, type RunRecord } from "@render-lab/langsmith-port";
import {
  capturedName,
  findOrCreateDataset,
  jsonBytes,
  REQUEST_BYTES,
  requireProject,
  type StoreContext,
  storeExamples,
  type WantedExample,
  withoutSecrets,
} from "@render-lab/langsmith-store";
import { defineTask, GENERAL_RETRY, type Task } from "@render-lab/langsmith-task-kit";
import type * as v from "valibot";
import { hasInputs, type Matches, readNamedRuns, searchRuns } from "../capture/choose-runs.ts";
import { type Held, nothingHeld, readHeld } from "../capture/held-examples.ts";
import { assertChoice, DEFAULT_LIMIT, type Input, inputSchema } from "../capture/input.ts";

export type CaptureRunsInput = v.InferInput<typeof inputSchema>;

export interface CaptureRunsResult {
  datasetId: string;
  /** LangSmith's UUIDs. With `runIds`, that of each run's example, in order. Otherwise each example once. */
  exampleIds: string[];
  /** The examples that this attempt added. */
  created: number;
  /** The other runs: the dataset, or another of the runs, had their inputs. */
  existing: number;
  /** Without `runIds`, the runs that were passed over because they have no inputs. */
  withoutInputs?: number;
  /** Without `runIds`, true where more inputs match than `limit` takes. */
  hasMore?: boolean;
  /** With `failedKey`, how many runs the judge scored, failed or not. */
  scored?: number;
}

/** Without outputs: what the app answered is the failure, and the right answer is for a person to add. */
function toExample(run: RunRecord, { metadata, splits }: Input): WantedExample & { marks: { inputs: string } } {
  const source = { sourceRunId: run.id, sourceProjectId: run.projectId, sourceUrl: run.url };
  const content = withoutSecrets({ inputs: run.inputs ?? {}, metadata: { ...metadata, ...source }, splits });
  const marks = { captured: true, inputs: digestOf(content.inputs) };
  return { id: capturedName(run.id), ...content, marks };
}

/** The runs that were taken, each with the digest of its inputs, and the examples that were stored for them. */
interface Taken extends Required<Pick<CaptureRunsResult, "withoutInputs" | "hasMore">> {
  digests: Map<string, string>;
  /** By name. */
  stored: Map<string, string>;
}

async function storeNew(
  port: LangSmithPort,
  datasetId: () => Promise<string>,
  runs: AsyncIterable<RunRecord> | RunRecord[],
  held: Held,
  input: Input,
): Promise<Taken> {
  const taken: Taken = { digests: new Map(), stored: new Map(), withoutInputs: 0, hasMore: false };
  const seen = new Set<string>();
  let [batch, bytes]: [WantedExample[], number] = [[], 0];
  async function flush(): Promise<void> {
    // An example that is there is never written again, since a person may have edited it.
    const keep = { merge: ({ id, inputs }: Pick<WantedExample, "id" | "inputs">): WantedExample => ({ id, inputs }) };
    const { uuids } = await storeExamples(port, await datasetId(), batch, new Map(), keep);
    for (const [name, uuid] of uuids) taken.stored.set(name, uuid);
    [batch, bytes] = [[], 0];
  }

  for await (const run of runs) {
    if (!hasInputs(run)) {
      taken.withoutInputs++;
      continue;
    }
    const example = toExample(run, input);
    const digest = example.marks.inputs;
    taken.hasMore = !seen.has(digest) && seen.size >= (input.limit ?? DEFAULT_LIMIT);
    if (taken.hasMore) break;
    taken.digests.set(example.id, digest);
    if (!seen.has(digest) && !held.byInputs.has(digest) && !held.byName.has(example.id)) {
      batch.push(example);
      bytes += jsonBytes(example);
    }
    seen.add(digest);
    if (bytes > REQUEST_BYTES) await flush();
  }
  await flush();
  return taken;
}

/** A run that has its example is not read again, since its trace may have expired. */
async function chooseRuns(port: LangSmithPort, input: Input, held: Held): Promise<Matches | { runs: RunRecord[] }> {
  const unread = input.runIds?.filter((id) => !held.byName.has(capturedName(id)));
  if (unread?.length === 0) return { runs: [] };
  const project = await requireProject(port, input);
  return unread ? { runs: await readNamedRuns(port, project, unread) } : searchRuns(port, project, input);
}

async function run(input: Input, context: StoreContext): Promise<CaptureRunsResult> {
  assertChoice(input);
  const { port } = context;
  const { runIds, datasetName: name = "" } = input;
  let knownId = input.datasetId ?? (await port.findDataset({ name }))?.id;
  // Only once there are runs to be had, so that a refused call leaves no empty dataset.
  const ensureDataset = async (): Promise<string> => (knownId ??= (await findOrCreateDataset({ name }, context)).id);
  let held = knownId ? await readHeld(port, knownId) : nothingHeld();
  const { runs, ...counts } = await chooseRuns(port, input, held);
  const { digests, stored, ...rest } = await storeNew(port, ensureDataset, runs, held, input);
  const datasetId = await ensureDataset();

  // A dataset that grew by exactly these examples had no other writer, and one count spares listing it again.
  const isAlone = stored.size === 0 || (await port.countExamples({ datasetId })) === held.count + stored.size;
  if (!isAlone) held = await readHeld(port, datasetId);
  const uuidOf = (each: string): string | undefined =>
    held.byName.get(each) ?? held.byInputs.get(digests.get(each) ?? "") ?? stored.get(each);
  for (const [each, digest] of digests)
    if (!held.byInputs.has(digest)) held.byInputs.set(digest, uuidOf(each) as string);

  const exampleIds = (runIds?.map(capturedName) ?? [...digests.keys()]).map((each) => uuidOf(each) as string);
  const created = [...stored].filter(([each, uuid]) => uuidOf(each) === uuid).length;
  const result = { datasetId, exampleIds, created, existing: exampleIds.length - created };
  return runIds ? result : { ...result, exampleIds: [...new Set(exampleIds)], ...rest, ...counts };
}

/** Turns production runs into dataset examples, one for each input, so that a failure becomes a regression case. */
export const captureRuns: Task<CaptureRunsInput, CaptureRunsResult> = defineTask({
  name: "captureRuns",
  input: inputSchema,
  retry: GENERAL_RETRY,
  run,
});
