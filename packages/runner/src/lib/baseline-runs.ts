// Reads the baseline's runs that a batch of slots is compared with.
import type { FeedbackRecord, LangSmithPort, ProjectRecord, RunRecord } from "@render-lab/langsmith-port";
import { readRuns } from "@render-lab/langsmith-store";
import type { NamedEvaluator } from "./evaluator-names.ts";
import type { RunView } from "./evaluator-view.ts";
import type { Slot } from "./slots.ts";
import { readEvaluatorScores } from "./stored-slots.ts";
import { readViews } from "./stored-views.ts";

export interface BaselineRecord {
  run: RunRecord;
  /** Its own scores, where an evaluator with a version may reuse them. */
  scores: FeedbackRecord[];
}

export interface BaselineRun extends BaselineRecord {
  /** With today's example. Undefined where its outputs were hidden, or cannot be restored. */
  view(withChildren: boolean): Promise<RunView | undefined>;
}

export type BaselineRecords = Map<Slot, BaselineRecord[]>;

/** Without their content, and without those that failed. */
export async function readBaselineRecords(
  port: LangSmithPort,
  project: ProjectRecord,
  slots: readonly Slot[],
  evaluators: readonly NamedEvaluator[],
): Promise<BaselineRecords> {
  const idsOf = ({ counterparts }: Slot): string[] => counterparts?.runIds ?? [];
  const runs = await readRuns(port, [project], slots.flatMap(idsOf));
  const mayReuse = evaluators.some(({ version }) => version !== undefined);
  const scores = await readEvaluatorScores(port, mayReuse ? [...runs.values()] : []);
  const recordOf = (id: string): BaselineRecord[] => {
    const run = runs.get(id);
    return run?.status === "success" ? [{ run, scores: scores.get(id) ?? [] }] : [];
  };
  return new Map(slots.map((slot) => [slot, idsOf(slot).flatMap(recordOf)]));
}

/** Content is read for the whole group when the first of them needs it, and children only if an evaluator reads any. */
export function withLazyViews(
  port: LangSmithPort,
  project: ProjectRecord,
  group: readonly Slot[],
  records: BaselineRecords,
): Map<Slot, BaselineRun[]> {
  const stored = group.flatMap((slot) => (records.get(slot) ?? []).map(({ run }) => ({ example: slot.example, run })));
  const reads = new Map<boolean, Promise<Map<string, RunView>>>();
  async function viewOf(id: string, withChildren: boolean): Promise<RunView | undefined> {
    const read = reads.get(withChildren) ?? readViews(port, project, stored, { withChildren, withMasked: true });
    reads.set(withChildren, read);
    return (await read).get(id);
  }
  const runsOf = (slot: Slot): BaselineRun[] =>
    (records.get(slot) ?? []).map((each) => ({ ...each, view: (withChildren) => viewOf(each.run.id, withChildren) }));
  return new Map(group.map((slot) => [slot, runsOf(slot)]));
}
