import type { JsonObject } from "../json.ts";
import type { Micros } from "../time.ts";

export interface QueueItem {
  id: string;
  run_id: string;
  project_id: string;
  start_time: Micros;
  added_at: Micros;
  /** Set once the item is archived. */
  reviewed_at?: Micros;
}

export interface QueueFields extends JsonObject {
  id: string;
  name: string;
}

export interface Queue {
  fields: QueueFields;
  created_at: Micros;
  /** In order of `added_at`. */
  items: QueueItem[];
  /** The newest item of each run. */
  itemsByRun: Map<string, QueueItem>;
}

export function itemStatus(item: QueueItem): "needs_my_review" | "archived" {
  return item.reviewed_at === undefined ? "needs_my_review" : "archived";
}
