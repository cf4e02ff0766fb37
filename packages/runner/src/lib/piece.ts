// A part of a release's work, as plain JSON: all of it in process, or one shard's on Render.
import {
  type ExampleRecord,
  LangSmithError,
  type LangSmithPort,
  PAGE_SIZE,
  type ProjectRecord,
  quote,
} from "@render-lab/langsmith-port";
import { Batcher, jsonBytes, readExamples } from "@render-lab/langsmith-store";
import { runJob, type TaskOptions } from "@render-lab/langsmith-task-kit";
import type { RunCounts } from "./counts.ts";
import { assertSameDeploy } from "./experiment.ts";
import type { Feed, SlotOutcome } from "./feed.ts";
import { FirstCallsFailedError } from "./first-calls.ts";
import { runSlots } from "./run-slots.ts";
import type { Listing } from "./selection.ts";
import type { App } from "./settings.ts";
import type { SlotWork } from "./slot-work.ts";
import { BYTES_PER_BATCH, type Counterparts, SLOTS_PER_BATCH, type Slot } from "./slots.ts";

export interface PlannedSlot {
  /** The example's UUID. */
  example: string;
  repetition: number;
  counterparts?: Counterparts | undefined;
}

export interface Piece {
  experimentId: string;
  listing: Listing;
  /** The position of the first slot in the release's order. */
  start: number;
  slots: PlannedSlot[];
  /** The experiment that holds the counterparts, and the keys under which they are compared. */
  baseline?: { experimentId: string; keys: string[] } | undefined;
  retryFailed: boolean;
  /** Makes a run again whose trace a crash cut short. */
  needsWholeTraces: boolean;
}

export interface PieceResult {
  counts: RunCounts;
  outcomes: SlotOutcome[];
  /** The app failed alike on all of its first examples, so the rest were not run. */
  isBroken: boolean;
}

async function* plannedBatches(port: LangSmithPort, { listing, start, slots }: Piece): AsyncGenerator<Slot[]> {
  const { datasetId, asOf } = listing;
  const batcher = new Batcher<Slot>(SLOTS_PER_BATCH, BYTES_PER_BATCH);
  // One page first, which shows how many examples can be held at once.
  for (let done = 0, size = PAGE_SIZE; done < slots.length; ) {
    const planned = slots.slice(done, done + size);
    const uuids = [...new Set(planned.map(({ example }) => example))];
    const examples = await readExamples(port, { datasetId, asOf, withDetails: true }, uuids);
    const byUuid = new Map<string, ExampleRecord>(examples.map((example) => [example.uuid, example]));
    let bytesRead = 0;
    for (const { example: uuid, repetition, counterparts } of planned) {
      const example = byUuid.get(uuid);
      if (!example) throw new LangSmithError("bad_reply", `example ${quote(uuid)} was listed and then was not.`);
      const bytes = jsonBytes([example.inputs, example.outputs]);
      bytesRead += bytes;
      yield* batcher.add({ example, repetition, counterparts, position: start + done++ }, bytes);
    }
    yield* batcher.flush();
    size = Math.max(PAGE_SIZE, Math.min(SLOTS_PER_BATCH, Math.floor((BYTES_PER_BATCH * planned.length) / bytesRead)));
  }
}

interface PieceProjects {
  project: ProjectRecord;
  baseline: ProjectRecord | undefined;
}

/** Fills a piece's slots for as long as the feed wants them. It is safe to repeat. */
export async function feedPiece(
  app: App,
  piece: Piece,
  { project, baseline: other }: PieceProjects,
  following: Pick<SlotWork, "feed" | "onProgress">,
  options: TaskOptions,
): Promise<Omit<PieceResult, "outcomes">> {
  const { retryFailed, needsWholeTraces } = piece;
  assertSameDeploy(project);
  const baseline = other && { project: other, keys: piece.baseline?.keys ?? [] };
  const batches: SlotWork["batches"] = (port) => plannedBatches(port, piece);
  const work = { app, project, baseline, retryFailed, needsWholeTraces, batches, isUnderWay: piece.start > 0 };
  try {
    return { counts: await runSlots({ ...work, ...following }, options), isBroken: false };
  } catch (error) {
    if (!(error instanceof FirstCallsFailedError) || error.evaluator !== undefined) throw error;
    return { counts: error.counts, isBroken: true };
  }
}

/** A shard's whole body: it fills every slot, and returns their outcomes for the release to look at. */
export async function runPiece(app: App, piece: Piece, options: TaskOptions = {}): Promise<PieceResult> {
  const [project, baseline] = await runJob(options, ({ port }) =>
    Promise.all([
      port.readProject({ projectId: piece.experimentId }),
      piece.baseline && port.readProject({ projectId: piece.baseline.experimentId }),
    ]),
  );
  const outcomes = new Map<number, SlotOutcome>();
  const feed: Feed = {
    mayStart: async () => true,
    take: (outcome) => outcomes.set(outcome.position, outcome),
  };
  return {
    ...(await feedPiece(app, piece, { project, baseline }, { feed }, options)),
    outcomes: [...outcomes.values()],
  };
}
