import { describeIssue } from "@render-lab/langsmith-port";
import * as v from "valibot";
import { FileError } from "../file-error.ts";

// A tool's log may leave out any of these fields.
export const anything = v.optional(v.unknown());
export const text = v.nullish(v.string());
export const amount = v.nullish(v.number());
export const fields = v.nullish(v.record(v.string(), v.unknown()));

export function parseLog<Log>(schema: v.GenericSchema<unknown, Log>, log: unknown, tool: string, path: string): Log {
  const result = v.safeParse(schema, log, { abortEarly: true });
  if (result.success) return result.output;
  throw new FileError(path, undefined, `this is not as ${tool} writes it: ${describeIssue(result.issues[0], "log")}.`);
}

export function incompleteLog(path: string, reason: string): FileError {
  return new FileError(path, undefined, `the evaluation is incomplete: ${reason}`);
}
