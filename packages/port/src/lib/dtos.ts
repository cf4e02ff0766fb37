// The resources as tasks return them. Times are UTC in ISO 8601; `url` is the page in LangSmith's UI.
import * as v from "valibot";
import { jsonObjectSchema } from "./fields.ts";

const named = { id: v.string(), name: v.string(), description: v.nullable(v.string()), url: v.string() };

export const datasetSchema = v.object({ ...named, metadata: jsonObjectSchema, createdAt: v.string() });
export type DatasetDTO = v.InferOutput<typeof datasetSchema>;

export const exampleSchema = v.object({
  /** The id that the caller gave it: its name, or else its UUID. */
  id: v.string(),
  uuid: v.string(),
  datasetId: v.string(),
  inputs: jsonObjectSchema,
  outputs: v.nullable(jsonObjectSchema),
  metadata: jsonObjectSchema,
  splits: v.array(v.string()),
});
export type ExampleDTO = v.InferOutput<typeof exampleSchema>;

export const experimentSchema = v.object({
  ...named,
  /** Null for a tracing project. */
  referenceDatasetId: v.nullable(v.string()),
  metadata: jsonObjectSchema,
  startTime: v.string(),
  /** Null while it is open. */
  endTime: v.nullable(v.string()),
  /** The announced number of root runs, if any. */
  expectedRuns: v.nullable(v.number()),
});
export type ExperimentDTO = v.InferOutput<typeof experimentSchema>;

export const comparisonSchema = v.object({
  ...named,
  referenceDatasetId: v.string(),
  experimentIds: v.array(v.string()),
});
export type ComparisonDTO = v.InferOutput<typeof comparisonSchema>;
