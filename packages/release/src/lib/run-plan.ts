// Works through a plan for as long as its watch wants more: in this process, or piece by piece on shards.
import { comparedKeys, readsCost } from "@render-lab/langsmith-gate";
import {
  addCounts,
  emptyCounts,
  feedPiece,
  type Piece,
  type PieceResult,
  type RunCounts,
} from "@render-lab/langsmith-runner";
import { type Job, MAX_SHARDS, WorkPool } from "@render-lab/langsmith-task-kit";
import { guardingCode } from "./code-guard.ts";
import type { OpenRelease } from "./open-release.ts";
import type { ReleaseContext, Shards } from "./options.ts";
import { type Plan, slotCount, slotsBetween } from "./plan.ts";
import type { Settings } from "./settings.ts";
import type { Watch } from "./watch.ts";

/** A piece under way cannot be called back, so the first ones are small. */
const SMALLEST_PIECE = 16;

export type Work = Omit<PieceResult, "outcomes">;

interface Running {
  plan: Plan;
  watch: Watch;
  pieceOf(start: number, end: number): Piece;
  onProgress(counts: RunCounts): void;
}

function endOfPiece(start: number, { plan, watch }: Running, { size, parallel }: Shards): number {
  const total = slotCount(plan);
  const round = plan.inRounds && watch.looks ? plan.order.length : total;
  // What is under way stays a fraction of what is done, and a round is shared among all shards.
  const wanted = !watch.looks ? size : plan.inRounds ? round / parallel : start / (2 * parallel);
  const length = Math.ceil(Math.max(Math.min(size, Math.max(SMALLEST_PIECE, wanted)), total / MAX_SHARDS));
  return Math.min(start + length, (Math.floor(start / round) + 1) * round);
}

async function runOnShards(running: Running, shards: Shards): Promise<Work> {
  const { plan, watch, pieceOf, onProgress } = running;
  const work = { counts: emptyCounts(), isBroken: false };
  const ended = new AbortController();
  const pool = new WorkPool(shards.parallel);
  async function run(piece: Piece): Promise<void> {
    const { counts, outcomes, isBroken } = await shards.run(piece).catch((error: unknown) => {
      ended.abort();
      throw error;
    });
    addCounts(work.counts, counts);
    onProgress(work.counts);
    for (const outcome of outcomes) watch.take(outcome);
    work.isBroken ||= isBroken;
    if (isBroken) ended.abort();
  }
  try {
    for (let start = 0, end = 0; start < slotCount(plan); start = end) {
      end = endOfPiece(start, running, shards);
      await pool.hasRoom();
      if (!(await watch.mayStart(start, ended.signal)) || ended.signal.aborted) break;
      const piece = pieceOf(start, end);
      await pool.start(() => run(piece));
    }
  } finally {
    // Shards under way finish first, so that whoever continues the release finds their work stored.
    await pool.drain();
  }
  return work;
}

export function runPlan(
  job: Job,
  { open, baseline }: OpenRelease,
  { plan, watch }: Pick<Running, "plan" | "watch">,
  settings: Settings,
  context: ReleaseContext,
): Promise<Work> {
  const { project, selection, retryFailed } = open;
  const total = slotCount(plan);
  const pieceOf = (start: number, end: number): Piece => ({
    experimentId: project.id,
    listing: selection.listing,
    start,
    slots: slotsBetween(plan, start, end),
    baseline: baseline && { experimentId: baseline.id, keys: comparedKeys(plan.policy) },
    retryFailed,
    needsWholeTraces: retryFailed || readsCost(plan.policy),
  });
  const onProgress = ({ ran, reused, failed }: RunCounts): void =>
    context.emit({ type: "run-progress", done: ran + reused, total, failed });
  onProgress(emptyCounts());

  const { shards } = context;
  if (!shards) {
    return guardingCode(job, project.id, context, (options) =>
      feedPiece(settings, pieceOf(0, total), { project, baseline }, { feed: watch, onProgress }, options),
    );
  }
  // Summary evaluators need all outputs in one process.
  return runOnShards(
    { plan, watch, pieceOf, onProgress },
    hasSummaries(settings) ? { ...shards, size: total } : shards,
  );
}

export function hasSummaries({ summaryEvaluators }: Pick<Settings, "summaryEvaluators">): boolean {
  return Object.keys(summaryEvaluators).length > 0;
}
