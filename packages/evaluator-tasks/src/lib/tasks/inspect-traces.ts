import { LIMITS, type RunRecord, shorten } from "@render-lab/langsmith-port";
import { requireProject, type StoreContext, secretMasker } from "@render-lab/langsmith-store";
import {
  defineTask,
  filterSchema,
  GENERAL_RETRY,
  integerSchema,
  nameSchema,
  type Task,
  timestampSchema,
} from "@render-lab/langsmith-task-kit";
import * as v from "valibot";
import { type FieldSummary, FieldTally } from "../traces/field-paths.ts";
import { newestRuns } from "../traces/samples.ts";

const inputSchema = v.strictObject({
  /** The tracing project. */
  projectName: nameSchema,
  /** How many of the newest root runs to read, up to 1,000. Default: 10. */
  limit: v.optional(integerSchema(1, LIMITS.objectsPerCall), 10),
  /** An ISO 8601 time with a zone. Default: the project's start, however long ago. */
  since: v.optional(timestampSchema),
  /** Such as `status:error` or `eq(name, "agent")`. Default: every root run. */
  filter: v.optional(filterSchema),
});

export type InspectTracesInput = v.InferInput<typeof inputSchema>;

export interface TracePreview extends Pick<RunRecord, "id" | "name" | "runType" | "status" | "startTime" | "url"> {
  // JSON text and the error's text, each ending in "…" where it was cut.
  inputs: string | null;
  outputs: string | null;
  error: string | null;
}

export interface InspectTracesResult {
  projectId: string;
  /** Root runs, newest first. */
  runs: TracePreview[];
  /** Paths as a judge's `variableMapping` takes them, in alphabetical order. */
  fields: FieldSummary[];
  /** True when the rarest or deepest paths were left out. */
  fieldsTruncated: boolean;
}

const PREVIEW_LENGTH = 2000;
/** Shared among the runs' previews. With the other caps it holds the result under `LIMITS.pageBytes` in any script. */
const PREVIEW_BUDGET = 150_000;
const FIELDS = 300;

function preview(run: RunRecord, length: number): TracePreview {
  const { id, runType, status, startTime, url } = run;
  const json = (value: object | null): string | null => value && shorten(JSON.stringify(value), length);
  const text = (value: string | null): string | null => value && shorten(value, Math.ceil(length / 3));
  const content = { inputs: json(run.inputs), outputs: json(run.outputs), error: text(run.error) };
  return { id, name: text(run.name), runType, status, startTime, url, ...content };
}

async function run(input: v.InferOutput<typeof inputSchema>, { port }: StoreContext): Promise<InspectTracesResult> {
  const { projectName, ...choice } = input;
  const project = await requireProject(port, { projectName });
  const length = Math.min(PREVIEW_LENGTH, Math.floor(PREVIEW_BUDGET / choice.limit));
  const tally = new FieldTally();
  const runs: TracePreview[] = [];
  const { mask } = secretMasker();
  for await (const stored of newestRuns(port, project, { ...choice, rootsOnly: true })) {
    // Before any cut, which would leave the start of a secret unrecognised.
    const { name, inputs, outputs, error } = stored;
    const found = { ...stored, ...mask({ name, inputs, outputs, error }) };
    tally.add("input", found.inputs);
    tally.add("output", found.outputs);
    runs.push(preview(found, length));
  }
  const fields = tally.list();
  return {
    projectId: project.id,
    runs,
    fields: fields.slice(0, FIELDS).sort((a, b) => (a.path < b.path ? -1 : 1)),
    fieldsTruncated: tally.isCut || fields.length > FIELDS,
  };
}

/** Shows a project's newest root runs, and which fields their inputs and outputs have. */
export const inspectTraces: Task<InspectTracesInput, InspectTracesResult> = defineTask({
  name: "inspectTraces",
  input: inputSchema,
  retry: GENERAL_RETRY,
  run,
});
