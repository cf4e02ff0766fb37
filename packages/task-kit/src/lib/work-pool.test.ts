import { setImmediate } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { WorkPool } from "./work-pool.ts";

it("holds the producer back at its size", async () => {
  const pool = new WorkPool(3);
  let [running, most] = [0, 0];
  for (let started = 0; started < 20; started++) {
    await pool.start(async () => {
      most = Math.max(most, ++running);
      await setImmediate();
      running--;
    });
  }
  await pool.drain();
  expect([running, most]).toEqual([0, 3]);
});

it("starts nothing after a failure, and reports it", async () => {
  const pool = new WorkPool(1);
  const later = vi.fn();
  await pool.start(() => Promise.reject(new Error("first")));
  await expect(pool.start(later)).rejects.toThrow("first");
  await expect(pool.drain()).rejects.toThrow("first");
  expect(later).not.toHaveBeenCalled();
});
