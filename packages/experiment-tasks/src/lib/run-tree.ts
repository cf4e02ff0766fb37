import { LangSmithError, type LineageStep, quote, runUuid } from "@render-lab/langsmith-port";
import type { ParsedRun } from "./run-input.ts";

const MAX_TRACE_DEPTH = 1000;

/** The lineage of a stored run, from its trace's root down to itself. */
export type StoredLineage = (uuid: string) => LineageStep[] | undefined;

/**
 * Each run's ancestors by its UUID, root first. Refuses a tree that LangSmith would refuse.
 * A stored run keeps the time that it was stored with, whatever the call now says.
 */
export function traceAncestors(
  experimentId: string,
  runs: readonly ParsedRun[],
  storedLineage: StoredLineage,
): Map<string, LineageStep[]> {
  const uuidOf = (id: string): string => runUuid(experimentId, id);
  const given = new Map(runs.map((run) => [uuidOf(run.id), run]));
  const lineages = new Map<string, LineageStep[]>();

  function lineageOf(uuid: string, depth: number): LineageStep[] | undefined {
    const run = given.get(uuid);
    const known = lineages.get(uuid) ?? storedLineage(uuid);
    if (known || !run) return known;
    function refuse(problem: string): never {
      throw new LangSmithError("invalid_input", `run ${quote((run as ParsedRun).id)} ${problem}.`);
    }
    if (depth > Math.min(given.size, MAX_TRACE_DEPTH)) refuse("is its own ancestor");
    const { parentRunId, traceId, startTime } = run;
    const ancestors = parentRunId === undefined ? [] : lineageOf(uuidOf(parentRunId), depth + 1);
    if (!ancestors)
      refuse(
        `names the parent ${quote(parentRunId ?? "")}, which is neither in this call nor stored. Log the parent first`,
      );
    if (ancestors.length >= MAX_TRACE_DEPTH) refuse(`is nested deeper than ${MAX_TRACE_DEPTH} runs`);
    if (startTime < (ancestors.at(-1)?.startTime ?? "")) refuse("starts before its parent");
    if (uuidOf(traceId) !== (ancestors[0]?.id ?? uuid)) {
      const rule =
        parentRunId === undefined
          ? "has no parentRunId, so its traceId must be its own id"
          : "must have its root run's id as traceId";
      refuse(`${rule}, not ${quote(traceId)}`);
    }
    const lineage = [...ancestors, { id: uuid, startTime }];
    lineages.set(uuid, lineage);
    return lineage;
  }

  return new Map([...given.keys()].map((uuid) => [uuid, lineageOf(uuid, 0)?.slice(0, -1) ?? []]));
}
