import { EXIT_CODES } from "./exit-codes.ts";
import { printNote } from "./terminal.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Runs `work` with a signal that the first Ctrl-C or SIGTERM aborts. A second one ends the process at once. */
export async function withInterrupt<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(EXIT_CODES.error);
    printNote("Stopping. Press Ctrl-C again to stop at once.");
    controller.abort(new Error("Interrupted. Run the same command again to continue."));
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
