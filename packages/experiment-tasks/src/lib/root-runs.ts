// LangSmith's experiment statistics lag, count scores rather than runs and leave out crashed judges,
// so every figure that a gate sees is taken from the root runs.

import type { GateRow, RescoredGateRow } from "@render-lab/langsmith-gate";
import type { LangSmithPort, ProjectRecord, RunRecord } from "@render-lab/langsmith-port";
import {
  type ExampleDigests,
  findIncompleteTraces,
  findUnpricedTraces,
  labelsOf,
  type RescoredRow,
  runLabel,
  runPages,
} from "@render-lab/langsmith-store";
import { type ListedScore, listScores } from "./score-sources.ts";

/** One root run of an experiment, as the gate reads it. */
export interface ExperimentRow
  extends GateRow,
    Pick<RescoredRow, "ownScores" | "comments" | "isSameOutput">,
    Pick<RescoredGateRow, "misread" | "isCorrected"> {
  /** LangSmith's UUID of the run. */
  runId: string;
  /** All the tokens that it used. Null where that is not known. */
  tokens?: number | null;
  /** Its stored outputs are not the real ones, so they cannot be scored again. */
  withheld?: true;
  /** Fingerprints of its example, where there is a `contentHash` from one. */
  digests?: ExampleDigests | undefined;
}

const TOKEN_FIELDS = ["promptTokens", "completionTokens", "totalTokens"] as const;
export type Tokens = Record<(typeof TOKEN_FIELDS)[number], number | null>;

/** The little that is kept of each run, so that memory does not grow with its metadata or comments. */
export interface RootRun extends Tokens, Pick<RunRecord, "exampleId" | "startTime" | "marks"> {
  row: ExperimentRow;
  listedScores: ListedScore[];
}

export const rowsOf = ({ runs }: { runs: readonly RootRun[] }): ExperimentRow[] => runs.map(({ row }) => row);

/** What a reader needs. Undefined means all. */
export interface Needs {
  keys?: readonly string[] | undefined;
  labels?: readonly string[] | undefined;
}

export interface RootRuns {
  /** Without those that a later run replaced. */
  runs: RootRun[];
  supersededRuns: number;
  /** The official SDK's `evaluate()` leaves its name on no experiment in JavaScript, but does mark the runs. */
  ranUnderEvaluate: boolean;
}

/** The usage of a part of a trace would flatter. Where the app also reported a cost, the larger one counts. */
function withTrueUsage(run: RunRecord, lacksChildren: boolean, lacksPrice: boolean): RunRecord {
  const { cost, partial } = run.marks;
  if (lacksChildren || partial)
    return { ...run, costUsd: null, promptTokens: null, completionTokens: null, totalTokens: null };
  if (cost !== undefined) return { ...run, costUsd: Math.max(cost, run.costUsd ?? 0) };
  return lacksPrice ? { ...run, costUsd: null } : run;
}

function toRootRun(run: RunRecord, labels: Needs["labels"], listedScores: ListedScore[]): RootRun {
  const { exampleId, startTime, marks, promptTokens, completionTokens, totalTokens } = run;
  const row: ExperimentRow = {
    id: runLabel(run),
    runId: run.id,
    url: run.url,
    scores: Object.fromEntries(run.scores),
    slices: labelsOf(run.metadata, labels),
    error: run.status !== "success" && run.status !== "pending",
    pending: run.status === "pending",
    retries: Math.max(0, marks.retries ?? 0),
    latencySeconds: run.latencySeconds,
    costUsd: run.costUsd,
    contentHash: marks.inputs,
  };
  if (marks.withheld) row.withheld = true;
  const notApplicable = listedScores.filter(({ isInapplicable }) => isInapplicable).map(({ key }) => key);
  if (notApplicable.length > 0) row.notApplicable = notApplicable;
  return { row, listedScores, exampleId, startTime, marks, promptTokens, completionTokens, totalTokens };
}

/** A figure that the last run lacks stays unknown, since the failed runs' share alone would be too low. */
const plus = (own: number | null | undefined, more: number | null | undefined): number | null =>
  own == null ? null : own + (more ?? 0);

/** Charges a run for the failures that it replaces. One that succeeded, but had to be made again, is no failure. */
function chargeEarlierRuns(last: RootRun, byId: ReadonlyMap<string, RootRun>): void {
  const { row } = last;
  const seen = new Set([row.runId]);
  for (let id = last.marks.supersedes; id !== undefined && !seen.has(id); id = byId.get(id)?.marks.supersedes) {
    seen.add(id);
    const earlier = byId.get(id);
    // One that cannot be read is not known to have succeeded.
    const failed = !earlier || Boolean(earlier.row.error || earlier.row.pending);
    row.retries = (row.retries ?? 0) + (earlier?.row.retries ?? 0) + Number(failed);
    if (!earlier || !failed) continue;
    row.latencySeconds = plus(row.latencySeconds, earlier.row.latencySeconds);
    row.costUsd = plus(row.costUsd, earlier.row.costUsd);
    for (const field of TOKEN_FIELDS) last[field] = plus(last[field], earlier[field]);
  }
}

/** From the name that our runner gives a run. 0 for any other. */
function repetitionOf({ marks }: Pick<RootRun, "marks">): number {
  return Number(/#(\d+)\.\d+$/.exec(marks.name ?? "")?.[1] ?? 0);
}

export async function readRootRuns(port: LangSmithPort, project: ProjectRecord, needs: Needs): Promise<RootRuns> {
  const byId = new Map<string, RootRun>();
  let ranUnderEvaluate = false;
  for await (const page of runPages(port, { projects: [project], rootsOnly: true, parts: ["figures"] })) {
    const [scores, incomplete, unpriced] = await Promise.all([
      listScores(port, project, page, needs.keys),
      findIncompleteTraces(port, project, page),
      findUnpricedTraces(port, project, page),
    ]);
    for (const run of page) {
      byId.set(
        run.id,
        toRootRun(
          withTrueUsage(run, incomplete.has(run.id), unpriced.has(run.id)),
          needs.labels,
          scores.get(run.id) ?? [],
        ),
      );
    }
    ranUnderEvaluate ||= page.some(({ metadata }) => "example_version" in metadata);
  }
  const all = [...byId.values()];
  const replaced = new Set(all.map(({ marks }) => marks.supersedes));
  const runs = all.filter(({ row }) => !replaced.has(row.runId));
  for (const run of runs) {
    chargeEarlierRuns(run, byId);
    run.row.tokens = run.totalTokens;
  }
  // A suite takes an example's k-th row for its round k.
  const inRounds = runs.sort((a, b) => repetitionOf(a) - repetitionOf(b));
  return { runs: inRounds, supersededRuns: all.length - runs.length, ranUnderEvaluate };
}
