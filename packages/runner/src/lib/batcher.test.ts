import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createBatcher } from "./batcher.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

it("sends finished work within a second, however slowly more arrives", async () => {
  const send = vi.fn(async () => {});
  const batcher = createBatcher(send);
  for (const item of ["a", "b", "c"]) {
    batcher.submit(item, 1);
    await vi.advanceTimersByTimeAsync(500);
  }
  expect(send.mock.calls).toEqual([[["a", "b"]]]);
});

it("sends a full batch at once", async () => {
  const batcher = createBatcher(async (items) => items.length);
  expect(await batcher.submit("large", 4_000_000)).toBe(1);
  expect(await Promise.all(Array.from({ length: 200 }, () => batcher.submit("small", 1)))).toContain(200);
});
