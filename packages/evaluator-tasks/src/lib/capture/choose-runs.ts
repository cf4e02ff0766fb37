import {
  LangSmithError,
  type LangSmithPort,
  PAGE_SIZE,
  type ProjectRecord,
  quote,
  quoteSome,
  type RunRecord,
  utcFromMs,
} from "@render-lab/langsmith-port";
import {
  chunk,
  defaultPassMark,
  readJudgedRuns,
  readRuns,
  readScales,
  refuseUnjudged,
} from "@render-lab/langsmith-store";
import { resolveSince } from "@render-lab/langsmith-task-kit";
import { newestRuns } from "../traces/samples.ts";
import type { Input } from "./input.ts";

export function hasInputs({ inputs }: RunRecord): boolean {
  return Object.keys(inputs ?? {}).length > 0;
}

/** In the order given. Each must be there and have inputs, since the caller asked for it by its id. */
export async function readNamedRuns(
  port: LangSmithPort,
  project: ProjectRecord,
  runIds: readonly string[],
): Promise<RunRecord[]> {
  const found = await readRuns(port, [project], runIds, ["content"]);
  const missing = runIds.filter((id) => !found.has(id));
  if (missing.length > 0) {
    // Not permanent: an event can arrive before its run is readable.
    const wayOut = "Check the id, and that the trace has not expired";
    throw new LangSmithError(
      "not_stored",
      `no run ${quoteSome(missing)} in project ${quote(project.name)}. ${wayOut}.`,
    );
  }
  const runs = runIds.map((id) => found.get(id) as RunRecord);
  const empty = runs.filter((run) => !hasInputs(run)).map(({ id }) => id);
  if (empty.length === 0) return runs;
  const cause = "has no inputs to make an example of. The app may hide them from its traces";
  throw new LangSmithError("invalid_input", `run ${quoteSome(empty)} ${cause}.`);
}

export interface Matches {
  /** Newest first, and read as they are asked for. */
  runs: AsyncIterable<RunRecord>;
  /** With `failedKey`, how many runs the judge scored. */
  scored?: number;
}

async function* withContent(port: LangSmithPort, project: ProjectRecord, ids: string[]): AsyncGenerator<RunRecord> {
  for (const some of chunk(ids, PAGE_SIZE)) {
    const found = await readRuns(port, [project], some, ["content"]);
    yield* some.flatMap((id) => found.get(id) ?? []);
  }
}

async function wasEverScored(port: LangSmithPort, { id: projectId }: ProjectRecord, key: string): Promise<boolean> {
  return (await port.listProjectFeedback({ projectId, key, created: { from: utcFromMs(0) }, offset: 0 })).length > 0;
}

export async function searchRuns(port: LangSmithPort, project: ProjectRecord, input: Input): Promise<Matches> {
  const { filter, failedKey: key } = input;
  const since = await resolveSince(port, input.since);
  if (!key) return { runs: newestRuns(port, project, { filter, since, rootsOnly: true, limit: Infinity }) };
  const found = await readJudgedRuns(port, project, { key }, { filter, since });
  const { judged, unseen } = found;
  // A judge that samples may miss a quiet day's runs. A key that the project has never seen is a mistake.
  if (judged.length === 0 && unseen > 0 && !(await wasEverScored(port, project, key)))
    refuseUnjudged(project, key, found);
  const passAt = input.passAt ?? defaultPassMark(key, await readScales(port, [key]), judged, "passAt (--pass-at)");
  const scored = judged.filter(({ score }) => score !== null);
  const failed = scored.filter(({ score }) => (score as number) < passAt).map(({ id }) => id);
  return { runs: withContent(port, project, failed), scored: scored.length };
}
