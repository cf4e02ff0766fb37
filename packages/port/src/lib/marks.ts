// What we keep in LangSmith metadata beside the user's own keys. A stored format: see docs/identity.md.
import * as v from "valibot";
import type { JsonObject } from "./json.ts";

export const MARK_PREFIX = "langsmith_tasks_";

const text = v.fallback(v.optional(v.string()), undefined);
const count = v.fallback(v.optional(v.number()), undefined);

const marksSchema = v.object({
  /** The caller's id, where it was not a UUID. */
  name: text,
  /** Example: which of its name's ids it has; absent for the first. */
  generation: count,
  /** Example: true past the first generation, so that one query finds all such examples. */
  moved: v.fallback(v.optional(v.boolean()), undefined),
  /** Run: fingerprint of its inputs, outputs, error and example. */
  digest: text,
  /** Run: the dataset version whose example it answered. */
  version: text,
  /** Run: the UUID of the failed attempt that it replaces. */
  supersedes: text,
  /** Feedback: the evaluator that made it. */
  evaluator: text,
  /** Feedback: how many records that evaluator gave the run. */
  results: count,
  /** Experiment: the version of this format. Tells our experiments from others. */
  format: count,
  /** Experiment: the announced number of root runs. */
  expected: count,
});

export type Marks = Partial<v.InferOutput<typeof marksSchema>>;

export function joinMetadata(metadata: JsonObject | undefined, marks: Marks): JsonObject {
  const joined = { ...metadata };
  for (const [key, value] of Object.entries(marks)) if (value !== undefined) joined[MARK_PREFIX + key] = value;
  return joined;
}

export function splitMetadata(stored: JsonObject | null | undefined): { metadata: JsonObject; marks: Marks } {
  const own: [string, unknown][] = [];
  const marks: JsonObject = {};
  for (const [key, value] of Object.entries(stored ?? {})) {
    if (key.startsWith(MARK_PREFIX)) marks[key.slice(MARK_PREFIX.length)] = value;
    else own.push([key, value]);
  }
  return { metadata: Object.fromEntries(own), marks: v.parse(marksSchema, marks) };
}
