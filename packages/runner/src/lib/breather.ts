import { setImmediate, setTimeout } from "node:timers/promises";

const SLICE_MS = 5;
/** An upload needs many turns of the event loop, so after a long block it is given a small share of the time. */
const SHARE = 0.05;

/** A synchronous target never yields by itself, and would hold up uploads, their timers and Ctrl-C. */
export function createBreather(): () => Promise<void> | undefined {
  let last = performance.now();
  async function pause(ms: number): Promise<void> {
    await (ms < 1 ? setImmediate() : setTimeout(Math.min(ms, 50)));
    last = performance.now();
  }
  return (): Promise<void> | undefined => {
    const busyMs = performance.now() - last;
    return busyMs < SLICE_MS ? undefined : pause(busyMs * SHARE);
  };
}
