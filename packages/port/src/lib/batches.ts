import { hasCode, LangSmithError } from "./errors.ts";
import { jsonBytes } from "./json.ts";
import { LIMITS } from "./limits.ts";

/** Well under LangSmith's advised 20 MiB, so that large uploads go out in parallel and a failure repeats little. */
export const REQUEST_BYTES = 4_000_000;

export function chunk<Item>(items: readonly Item[], size: number): Item[][] {
  const chunks: Item[][] = [];
  for (let start = 0; start < items.length; start += size) chunks.push(items.slice(start, start + size));
  return chunks;
}

/**
 * What to send again after LangSmith refused a batch with 409, which says nothing about any one record:
 * those that are not stored, and in smaller parts if that is all of them. A record refused alone is not sent again.
 */
export function remainder<Item>(batch: readonly Item[], isStored: (item: Item) => boolean): Item[][] {
  const missing = batch.filter((item) => !isStored(item));
  if (missing.length === 0 || batch.length === 1) return [];
  return missing.length < batch.length ? [missing] : narrow(batch);
}

function narrow<Item>(batch: readonly Item[]): Item[][] {
  return chunk(batch, Math.ceil(batch.length / 4));
}

/** The record's size as JSON, refusing one that no request could carry. */
export function recordBytes(record: unknown, label: () => string): number {
  const bytes = jsonBytes(record);
  assertRecordFits(bytes, label);
  return bytes;
}

export function assertRecordFits(bytes: number, label: () => string): void {
  if (bytes <= LIMITS.recordBytes) return;
  const limit = `one record may have ${LIMITS.recordBytes}`;
  throw new LangSmithError(
    "too_large",
    `${label()} is ${bytes} bytes as JSON, and ${limit}. Store a link to the bulk instead.`,
  );
}

/** Keeps the order. An item above `maxBytes` travels alone. */
export function batchBySize<Item>(
  items: readonly Item[],
  bytesOf: (item: Item) => number,
  maxCount: number,
  maxBytes: number = REQUEST_BYTES,
): Item[][] {
  const batches: Item[][] = [];
  let batch: Item[] = [];
  let batchBytes = 0;
  for (const item of items) {
    const bytes = bytesOf(item);
    if (batch.length === 0 || batch.length === maxCount || batchBytes + bytes > maxBytes) {
      batch = [];
      batchBytes = 0;
      batches.push(batch);
    }
    batch.push(item);
    batchBytes += bytes;
  }
  return batches;
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** One item per id: its last copy, in the place of its first. */
export function onceEach<Item extends { id: string }>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

export function firstRepeated(keys: Iterable<string>): string | undefined {
  const seen = new Set<string>();
  for (const key of keys) {
    if (seen.has(key)) return key;
    seen.add(key);
  }
  return undefined;
}

/** Sends a batch, in smaller parts where the server's size cap is lower than ours. A failure names its records. */
export async function sendBatch<Item>(
  batch: readonly Item[],
  send: (batch: readonly Item[]) => Promise<void>,
  describe: (batch: readonly Item[]) => string,
): Promise<void> {
  try {
    await send(batch);
  } catch (error) {
    if (!hasCode(error, "too_large") || batch.length === 1) {
      throw error instanceof LangSmithError ? error.about(describe(batch)) : error;
    }
    for (const part of narrow(batch)) await sendBatch(part, send, describe);
  }
}
