// What we keep in LangSmith metadata beside the user's own keys. A stored format: see docs/identity.md.
import type { JsonObject } from "./json.ts";

export const MARK_PREFIX = "langsmith_tasks_";

const MARK_TYPES = {
  /** The caller's id, where it was not a UUID. */
  name: "string",
  /** Example: which of its name's ids it has; absent for the first. */
  generation: "number",
  /** Example: true past the first generation, so that one query finds all such examples. */
  moved: "boolean",
  /** Run: fingerprint of its inputs, outputs, error and example. */
  digest: "string",
  /** Run without an example: fingerprint of its inputs, which then stand for the example. */
  inputs: "string",
  /** Run: the dataset version whose example it answered. */
  version: "string",
  /** Run: the UUID of the failed attempt that it replaces. */
  supersedes: "string",
  /** Feedback: the evaluator that made it. */
  evaluator: "string",
  /** Feedback: how many records that evaluator gave the run. */
  results: "number",
  /** Experiment: the version of this format. Tells our experiments from others. */
  format: "number",
  /** Experiment: the announced number of root runs. */
  expected: "number",
} as const;

type Named = { string: string; number: number; boolean: boolean };
export type Marks = { -readonly [Key in keyof typeof MARK_TYPES]?: Named[(typeof MARK_TYPES)[Key]] | undefined };

const MARK_KEYS = new Map((Object.keys(MARK_TYPES) as (keyof Marks)[]).map((key) => [MARK_PREFIX + key, key]));

export function joinMetadata(metadata: JsonObject | undefined, marks: Marks): JsonObject {
  const joined = metadata ? { ...metadata } : {};
  MARK_KEYS.forEach((key, storedKey) => {
    if (marks[key] !== undefined) joined[storedKey] = marks[key];
  });
  return joined;
}

/** A mark that someone has edited into another type counts as absent. */
export function splitMetadata(stored: JsonObject | null | undefined): { metadata: JsonObject; marks: Marks } {
  const marks: JsonObject = {};
  const own: [string, unknown][] = [];
  for (const storedKey in stored) {
    const key = MARK_KEYS.get(storedKey);
    if (key && typeof stored[storedKey] === MARK_TYPES[key]) marks[key] = stored[storedKey];
    else if (!storedKey.startsWith(MARK_PREFIX)) own.push([storedKey, stored[storedKey]]);
  }
  return { metadata: Object.fromEntries(own), marks };
}
