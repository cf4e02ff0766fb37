import type { Given } from "./data.ts";

/** Prepares its input, and returns the part to time. That part gives a count, which the parent checks. */
export type Work = (given: Given) => () => Promise<number>;

/** A job of one call, with nothing to prepare. */
export const once =
  (call: (given: Given) => Promise<unknown>): Work =>
  (given) =>
  () =>
    call(given).then(() => 1);

/** Runs the job that the arguments name, once the client is loaded and connected. */
export async function runWorker(jobs: Record<string, Work>, connect: () => Promise<unknown>): Promise<void> {
  const [job = "", given = "{}"] = process.argv.slice(2);
  const work = (jobs[job] as Work)(JSON.parse(given));
  await connect();
  const began = performance.now();
  const count = await work();
  process.stdout.write(`\n${JSON.stringify({ ms: performance.now() - began, count })}`, () => process.exit());
}
