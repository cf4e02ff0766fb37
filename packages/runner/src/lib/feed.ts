// How a release follows the work as it is done, and ends it.
import type { FeedbackWrite, Marks } from "@render-lab/langsmith-port";
import { groupBy, meanScore, type Rescores, readRescores } from "@render-lab/langsmith-store";

/** What a gate would read of one slot's run, but for its latency and cost. */
export interface SlotOutcome {
  position: number;
  failed: boolean;
  retries: number;
  scores: Record<string, number | null>;
  notApplicable: string[];
  /** By key. */
  rescores: Record<string, Rescores>;
}

export interface Feed {
  /** Asked in order. It may wait for earlier outcomes, until `stopped` aborts. False where no more slots are needed. */
  mayStart(position: number, stopped: AbortSignal): Promise<boolean>;
  /** Called once a slot is scored, which may be before it is stored. */
  take(outcome: SlotOutcome): void;
  /** Resolves once the verdict is sure. Waiting calls are then dropped, and finished work is stored. */
  decided?: Promise<void> | undefined;
}

export type KeyScore = Pick<FeedbackWrite, "key" | "score" | "marks">;

function withoutComments(marks: Marks): [string, Rescores[string]][] {
  return Object.entries(readRescores(marks)).map(([runId, { comment: _, ...rescore }]) => [runId, rescore]);
}

export function outcomeOf(position: number, failed: boolean, run: Marks, records: readonly KeyScore[]): SlotOutcome {
  const byKey = [...groupBy(records, ({ key }) => key)];
  return {
    position,
    failed,
    retries: run.retries ?? 0,
    scores: Object.fromEntries(byKey.map(([key, same]) => [key, meanScore(same)])),
    notApplicable: records.filter(({ marks }) => marks.inapplicable).map(({ key }) => key),
    rescores: Object.fromEntries(
      byKey.map(([key, same]) => [key, Object.fromEntries(same.flatMap(({ marks }) => withoutComments(marks)))]),
    ),
  };
}
