import { setMaxListeners } from "node:events";

/** Calls under way are paid for, so they get a moment to finish. */
const WORK_GRACE_MS = 5000;
/** Past this, LangSmith is taken to be out of reach. */
const UPLOAD_GRACE_MS = 60_000;

/** A job stops in three stages, so that finished work is stored. */
export interface Stop {
  /** No new target call starts. Its reason is why the job stopped. */
  starting: AbortSignal;
  /** How to give up each call under way. Undefined once they have been given up, when no further one may start. */
  callsUnderWay: Set<() => void> | undefined;
  /** Uploads are given up. */
  uploading: AbortSignal;
  begin(reason: unknown): void;
  release(): void;
}

export function createStop(signal: AbortSignal | undefined): Stop {
  const [starting, uploading] = [new AbortController(), new AbortController()];
  setMaxListeners(0, starting.signal);
  const stop: Stop = {
    starting: starting.signal,
    callsUnderWay: new Set(),
    uploading: uploading.signal,
    begin,
    release,
  };
  const timers: NodeJS.Timeout[] = [];
  function giveUpCalls(): void {
    const calls = stop.callsUnderWay ?? [];
    stop.callsUnderWay = undefined;
    for (const drop of calls) drop();
  }
  function begin(reason: unknown): void {
    if (starting.signal.aborted) return;
    starting.abort(reason);
    timers.push(
      setTimeout(giveUpCalls, WORK_GRACE_MS),
      setTimeout(() => uploading.abort(reason), UPLOAD_GRACE_MS),
    );
  }
  const onAbort = (): void => begin(signal?.reason);
  if (signal?.aborted) onAbort();
  signal?.addEventListener("abort", onAbort);
  function release(): void {
    signal?.removeEventListener("abort", onAbort);
    timers.forEach(clearTimeout);
  }
  return stop;
}
