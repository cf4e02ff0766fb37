// Shows runs and examples to evaluators as the official SDK does.
import { type ExampleRecord, isJsonObject, type JsonObject, type RunWrite } from "@render-lab/langsmith-port";
import { toDottedOrder } from "@render-lab/langsmith-sdk-adapter";
import { groupBy } from "@render-lab/langsmith-store";
import type { Attachments, EvaluatedExample, EvaluatedRun } from "./evaluator-types.ts";

export interface SeenRun {
  write: RunWrite;
  /** What the app itself held, where the JSON in `write` is not a true copy of it. */
  original?: { inputs: JsonObject | undefined; outputs: JsonObject | undefined };
}

/** A run with all that evaluators may see of it. */
export interface RunView {
  example: ExampleRecord;
  root: SeenRun;
  /** Undefined where what is stored of them is not what an evaluator would have seen. */
  children: readonly SeenRun[] | undefined;
}

/** Everyone gets a copy, since some change what they are given, as `agentevals` does. Instances of classes are shared. */
export function copyOf<Value>(value: Value, copies?: Map<unknown, unknown>): Value {
  if (!Array.isArray(value) && !isJsonObject(value)) return value;
  if (copies?.has(value)) return copies.get(value) as Value;
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as JsonObject;
  copies?.set(value, copy);
  for (const key of Object.keys(copy)) copy[key] = copyOf(copy[key], copies);
  return copy as Value;
}

/** What the app held may have cycles. */
function contentOf(original: JsonObject | undefined, json: JsonObject | undefined): JsonObject {
  return (original ? copyOf(original, new Map()) : copyOf(json)) as JsonObject;
}

export function attachmentsOf({ details }: ExampleRecord): { attachments?: Attachments } {
  const links = Object.entries(details?.attachments ?? {}).map(([name, { url, mimeType }]) => [
    name,
    { presigned_url: url, mime_type: mimeType },
  ]);
  return links.length > 0 ? { attachments: Object.fromEntries(links) } : {};
}

export function metadataOf({ metadata, splits }: ExampleRecord): JsonObject {
  return copyOf({ ...metadata, dataset_split: splits });
}

export function showExample(example: ExampleRecord): EvaluatedExample {
  return {
    id: example.uuid,
    name: example.details?.name ?? "",
    dataset_id: example.datasetId,
    inputs: copyOf(example.inputs),
    outputs: copyOf(example.outputs) as JsonObject,
    metadata: metadataOf(example),
    created_at: example.details?.createdAt ?? "",
    modified_at: example.details?.modifiedAt ?? "",
    source_run_id: example.details?.sourceRunId,
    runs: [],
    ...attachmentsOf(example),
  };
}

/**
 * A bare value is `outputs` to the SDK and `output` in stored experiments of format 1. Reading it by the other name must
 * not give undefined, which passes a check for what is forbidden. That name is hidden, as some evaluators compare whole objects.
 */
function underBothNames(outputs: JsonObject): JsonObject {
  const [name, ...others] = Object.keys(outputs);
  if (others.length > 0 || (name !== "outputs" && name !== "output")) return outputs;
  const alias = name === "outputs" ? "output" : "outputs";
  return Object.defineProperty({ ...outputs }, alias, { value: outputs[name], writable: true });
}

function fieldsOf({ write, original }: SeenRun): Omit<EvaluatedRun, "child_runs"> {
  return {
    id: write.id,
    name: write.name,
    run_type: write.runType,
    inputs: contentOf(original?.inputs, write.inputs),
    outputs: contentOf(original?.outputs, write.outputs),
    error: write.error,
    start_time: Date.parse(write.startTime),
    end_time: Date.parse(write.endTime),
    extra: { metadata: copyOf(write.metadata) ?? {} },
    tags: [...(write.tags ?? [])],
    trace_id: (write.ancestors[0] ?? write).id,
    dotted_order: toDottedOrder([...write.ancestors, write]),
    parent_run_id: write.ancestors.at(-1)?.id,
    session_id: write.projectId,
    reference_example_id: write.exampleId,
  };
}

/** Without the calls that failed before the one that answered. */
function treeBelow(rootId: string, runs: readonly SeenRun[]): EvaluatedRun[] {
  const byParent = groupBy(
    runs.filter(({ write }) => !write.marks.repeated),
    ({ write }) => write.ancestors.at(-1)?.id ?? "",
  );
  const below = (id: string): EvaluatedRun[] =>
    (byParent.get(id) ?? []).map((run) => ({ ...fieldsOf(run), child_runs: below(run.write.id) }));
  return below(rootId);
}

/** What differs between two runs with equal outputs, besides their ids. */
export const TRACE_FIELDS = ["child_runs", "start_time", "end_time", "extra", "tags"] as const;
export type TraceField = (typeof TRACE_FIELDS)[number];

/** `onRead` is told when a field of the trace is read. For `child_runs` that throws where the view has no children. */
export function showRun({ root, children }: RunView, onRead: (field: TraceField) => void): EvaluatedRun {
  const fields: Partial<EvaluatedRun> = fieldsOf(root);
  const run = { ...fields, outputs: fields.outputs && underBothNames(fields.outputs) };
  for (const field of TRACE_FIELDS) {
    Object.defineProperty(run, field, {
      enumerable: true,
      get(): unknown {
        onRead(field);
        if (field !== "child_runs") return fields[field];
        if (!children) throw new Error("the run's children are not stored as the app made them");
        fields.child_runs ??= treeBelow(root.write.id, children);
        return fields.child_runs;
      },
      set: (changed: unknown) => Object.assign(fields, { [field]: changed }),
    });
  }
  return run as EvaluatedRun;
}
