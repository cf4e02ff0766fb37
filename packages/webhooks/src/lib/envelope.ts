import type { EngineEvent } from "./events.ts";

const MAX_DEPTH = 64;

// Fields inside these objects go unchecked: a refusal is final, and LangSmith changes fields without notice.
const REQUIRED_DATA = new Map<string, readonly string[]>([
  ["issue.created", ["object"]],
  ["issue.trace.added", ["object", "trace"]],
  ["issue.agent_run.failed", ["object"]],
]);

/** The body is not a LangSmith Engine event. Delivering it again cannot help. */
export class MalformedEventError extends Error {
  override name = "MalformedEventError";

  constructor(problem: string) {
    super(`Malformed LangSmith Engine event: ${problem}.`);
  }
}

export function parseEnvelope(body: unknown): EngineEvent {
  if (!isObject(body)) throw new MalformedEventError("the body must be a JSON object");
  if (nestsDeeperThan(body, MAX_DEPTH)) throw new MalformedEventError(`it nests more than ${MAX_DEPTH} levels deep`);
  for (const field of ["id", "type", "request_id"]) {
    const value = body[field];
    if (typeof value !== "string" || !value.trim()) throw new MalformedEventError(`"${field}" must be non-blank text`);
  }
  if (!Number.isFinite(body.created)) throw new MalformedEventError('"created" must be a number of Unix seconds');
  if (!isObject(body.data)) throw new MalformedEventError('"data" must be an object');
  for (const field of REQUIRED_DATA.get(String(body.type)) ?? []) {
    if (!isObject(body.data[field])) throw new MalformedEventError(`"data.${field}" must be an object in ${body.type}`);
  }
  return body as unknown as EngineEvent;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child: unknown): boolean => nestsDeeperThan(child, levels - 1));
}
