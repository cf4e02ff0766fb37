import {
  collect,
  cursorPages,
  type LangSmithPort,
  onceEach,
  QUEUE_ITEM_STATES,
  type QueueItemRecord,
} from "@render-lab/langsmith-port";

export interface QueueItem extends QueueItemRecord {
  isDone: boolean;
}

/** LangSmith lists a queue one state at a time. */
export async function readQueueItems(port: LangSmithPort, queueId: string): Promise<QueueItem[]> {
  const lists = QUEUE_ITEM_STATES.map(async (state) => {
    const items = await collect(cursorPages((cursor) => port.listQueueItems({ queueId, state, cursor })));
    return items.map((item) => ({ ...item, isDone: state === "done" }));
  });
  // An item that changed state meanwhile is in two lists.
  return onceEach((await Promise.all(lists)).flat());
}
