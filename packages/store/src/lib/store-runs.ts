import {
  hasCode,
  LangSmithError,
  type ProjectRecord,
  quote,
  quoteSome,
  type RunRecord,
  type RunWrite,
} from "@render-lab/langsmith-port";
import { batchBySize, recordBytes, remainder, sendBatch } from "./batches.ts";
import { polls, type StoreContext } from "./context.ts";
import { runProtector } from "./protect-run.ts";
import { DAY_MS, readRuns, searchSpan } from "./read-runs.ts";

/** What LangSmith's `/info` advises. */
const RUNS_PER_REQUEST = 100;

export function runLabel(run: Pick<RunWrite, "id" | "marks">): string {
  return run.marks.name ?? run.id;
}

const describe = (runs: readonly RunWrite[]): string => `run ${quoteSome(runs.map(runLabel))}`;

/** Of what the caller gave; ids and times add a few hundred bytes. */
function bytesOf(run: RunWrite): number {
  return recordBytes([run.inputs, run.outputs, run.error, run.metadata, run.tags, run.modelParameters], () =>
    describe([run]),
  );
}

function timeWindowError(runs: readonly RunWrite[], now: number, refusal?: LangSmithError): LangSmithError {
  const distance = (run: RunWrite): number => Math.abs(Date.parse(run.startTime) - now);
  const worst = runs.reduce((a, b) => (distance(b) > distance(a) ? b : a));
  const outside = runs.filter((run) => run === worst || distance(run) > DAY_MS);
  const rule = `LangSmith accepts a new run only within 24 hours of its clock, which says ${new Date(now).toISOString()}`;
  const example = `${quote(runLabel(worst))} starts at ${worst.startTime}`;
  const message = `${describe(outside)} cannot be stored: ${rule}, and ${example}. Times are never shifted; run those examples again.`;
  return new LangSmithError("outside_time_window", refusal ? `${message} ${refusal.message}` : message, refusal);
}

/**
 * Sends the runs, as `runProtector` leaves them, and returns once every id reads back. An id is write-once, so what reads back may be an earlier run
 * with other content: compare digests before trusting it.
 */
export async function storeRuns(
  context: StoreContext,
  project: ProjectRecord,
  given: readonly RunWrite[],
): Promise<Map<string, RunRecord>> {
  const { port } = context;
  const runs = given.map(runProtector());
  async function send(batch: RunWrite[]): Promise<{ batch: RunWrite[]; refusal: LangSmithError }[]> {
    try {
      await sendBatch(batch, (part) => port.ingestRuns({ runs: part }), describe);
      return [];
    } catch (refusal) {
      if (hasCode(refusal, "conflict", "outside_time_window")) return [{ batch, refusal }];
      throw refusal;
    }
  }

  // Some servers do not enforce the window. They would store such a run where no query of ours, and so no gate, looks.
  const now = await port.serverTime({});
  const { earliest, latest } = searchSpan([project], now);
  const unreadable = runs.filter(({ startTime }) => Date.parse(startTime) < earliest || Date.parse(startTime) > latest);
  if (unreadable.length > 0) throw timeWindowError(unreadable, now);

  const stored = new Map<string, RunRecord>();
  const isStored = (run: RunWrite): boolean => stored.has(run.id);
  let batches = batchBySize(runs, bytesOf, RUNS_PER_REQUEST);
  const taken = new Set<RunWrite>();
  let pending = runs;
  for await (const _ of polls(context)) {
    const refused = (await Promise.all(batches.map(send))).flat();
    for (const [id, run] of await readRuns(
      port,
      [project],
      pending.map((run) => run.id),
    ))
      stored.set(id, run);
    pending = pending.filter((run) => !isStored(run));
    if (pending.length === 0) return stored;

    const tooOld = refused.filter(
      ({ batch, refusal }) => refusal.code === "outside_time_window" && !batch.some(isStored),
    );
    if (tooOld[0])
      throw timeWindowError(
        tooOld.flatMap(({ batch }) => batch),
        now,
        tooOld[0].refusal,
      );
    for (const { batch } of refused) if (batch.length === 1) taken.add(batch[0] as RunWrite);
    batches = refused.flatMap(({ batch }) => remainder(batch, isStored));
  }
  const wayOut = pending.every((run) => taken.has(run))
    ? "LangSmith answered HTTP 409, so the id is taken: by a run in another project, which needs a new id, or by one still on its way"
    : "Ingestion may be slow, so run the task again";
  throw new LangSmithError(
    "not_stored",
    `${describe(pending)} did not read back within ${context.confirmTimeoutMs} ms. ${wayOut}.`,
  );
}
