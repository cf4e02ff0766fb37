// Reads stored runs back for evaluators, a few megabytes at a time.
import {
  type ExampleRecord,
  LangSmithError,
  type LangSmithPort,
  LIMITS,
  type ProjectRecord,
  type RunRecord,
  type RunWrite,
} from "@render-lab/langsmith-port";
import { batchBySize, childRunIds, readRuns, SMALL_RUN_BYTES } from "@render-lab/langsmith-store";
import type { RunView, SeenRun } from "./evaluator-view.ts";
import { restoreContent } from "./restore-content.ts";

const BYTES_PER_READ = 5_000_000;
const PARTS = ["content", "lineage"] as const;

export interface StoredRun {
  example: ExampleRecord;
  run: RunRecord;
}

export function storedBytes(run: RunRecord): number {
  return run.marks.bytes ?? SMALL_RUN_BYTES;
}

/** Groups whose content can be held at once. */
export function groupsToRead<Item>(items: readonly Item[], runsOf: (item: Item) => readonly RunRecord[]): Item[][] {
  const bytesOf = (item: Item): number => runsOf(item).reduce((sum, run) => sum + storedBytes(run), 0);
  return batchBySize(items, bytesOf, Infinity, BYTES_PER_READ);
}

export interface ViewNeeds {
  /** Default: true. */
  withChildren?: boolean;
  /** Also takes a root whose stored outputs are only partly real, as when a secret in them is masked. Default: false. */
  withMasked?: boolean;
}

/** Undefined where the run is missing, or cannot be had as the app made it. */
async function toSeen(run: RunRecord | undefined, withMasked: boolean = false): Promise<SeenRun | undefined> {
  if (!run || (run.marks.withheld && !(withMasked && Object.keys(run.outputs ?? {}).length > 0))) return undefined;
  const { id, projectId, startTime, tags, metadata, marks } = run;
  const write: RunWrite = {
    ...{ id, projectId, startTime, tags, metadata, marks },
    ancestors: run.lineage.slice(0, -1),
    name: run.name ?? "",
    runType: run.runType as RunWrite["runType"],
    endTime: run.endTime ?? startTime,
    inputs: run.inputs ?? {},
    outputs: run.outputs ?? (run.status === "success" ? {} : undefined),
    error: run.error ?? undefined,
    exampleId: run.exampleId ?? undefined,
  };
  if (marks.restore === undefined) return { write };
  const original = await restoreContent({ inputs: write.inputs, outputs: write.outputs }, marks.restore);
  return original && { write, original };
}

/** By run. Those are left out whose outputs cannot be had as the app returned them. */
export async function readViews(
  port: LangSmithPort,
  project: ProjectRecord,
  stored: readonly StoredRun[],
  { withChildren = true, withMasked = false }: ViewNeeds = {},
): Promise<Map<string, RunView>> {
  const readable = stored.filter(({ run }) => withMasked || !run.marks.withheld);
  const childIds = new Map(readable.map(({ run }) => [run.id, childRunIds(run)]));
  const [roots, found] = await Promise.all([
    readRuns(port, [project], [...childIds.keys()], PARTS),
    // Their size is known from their roots, so pages can be full.
    readRuns(port, [project], withChildren ? [...childIds.values()].flat() : [], PARTS, LIMITS.runsPerPage),
  ]);

  const views = new Map<string, RunView>();
  for (const {
    example,
    run: { id },
  } of readable) {
    const run = roots.get(id);
    if (!run) throw new LangSmithError("not_stored", `run ${id} was listed and then was not. Start again.`);
    // Hidden inputs are stored as an empty object.
    const root = await toSeen(
      Object.keys(run.inputs ?? {}).length > 0 ? run : { ...run, inputs: example.inputs },
      withMasked,
    );
    const children = await Promise.all((childIds.get(id) ?? []).map((childId) => toSeen(found.get(childId))));
    if (root)
      views.set(id, { example, root, children: children.every((child) => child !== undefined) ? children : undefined });
  }
  return views;
}
