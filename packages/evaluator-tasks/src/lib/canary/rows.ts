import type { CanaryRow } from "@render-lab/langsmith-gate";
import type { Comparison } from "./input.ts";
import { INGEST_MS, type LoggedTrace } from "./trace-log.ts";

interface Terms extends Pick<Comparison, "scoreDelaySeconds" | "runTimeoutSeconds"> {
  /** The server's time, in epoch milliseconds. */
  now: number;
  keys: readonly string[];
  /** A run that is older and has not ended may be hanging. */
  stalledAfterMs: number;
  fullySampledSince: ReadonlyMap<string, number>;
  /** The keys that are an evaluator's, so that no program's score counts under them. */
  evaluatorKeys: readonly string[];
}

/** The time in which 99% of the runs ended, and the time that an end takes to be readable. */
export function stalledAfterMs(traces: Iterable<LoggedTrace>): number {
  const durations: number[] = [];
  for (const { time, endedAt } of traces) if (endedAt !== null) durations.push(endedAt - time);
  return INGEST_MS + (durations.sort((a, b) => a - b)[Math.ceil(0.99 * durations.length) - 1] ?? 0);
}

function withJudgeScores(trace: LoggedTrace, { evaluatorKeys }: Terms): LoggedTrace {
  const foreign = trace.posted.filter((key) => evaluatorKeys.includes(key));
  if (foreign.length === 0) return trace;
  return {
    ...trace,
    scores: Object.fromEntries(Object.entries(trace.scores).filter(([key]) => !foreign.includes(key))),
  };
}

/** What a trace means at this moment. Only time tells a run that was not sampled from one that has yet to be scored. */
export function rowOf(logged: LoggedTrace, terms: Terms): CanaryRow {
  const trace = withJudgeScores(logged, terms);
  const { now, keys, scoreDelaySeconds, runTimeoutSeconds, fullySampledSince } = terms;
  const waitedFor = (): CanaryRow => ({ ...trace, pending: true });
  if (trace.endedAt === null) {
    const runningMs = now - trace.time;
    if (runningMs > runTimeoutSeconds * 1000)
      return { ...trace, error: `It had not ended after ${runTimeoutSeconds} s.` };
    return { ...waitedFor(), stalled: runningMs > terms.stalledAfterMs };
  }

  const [ageMs, delayMs] = [Math.max(0, now - trace.endedAt), scoreDelaySeconds * 1000];
  // A score shows that the runs around this one have had time to arrive. Without any, only the clock does.
  if (keys.length === 0) return ageMs < Math.min(INGEST_MS, delayMs) ? waitedFor() : trace;
  const missing = trace.error ? [] : keys.filter((key) => !Object.hasOwn(trace.scores, key));
  if (missing.length > 0 && ageMs < delayMs) return waitedFor();

  // A judge that was to score every run has failed on this one, or is far behind.
  const owed = missing.filter((key) => trace.time > (fullySampledSince.get(key) ?? Infinity));
  if (owed.length === 0) return trace;
  return { ...trace, scores: { ...trace.scores, ...Object.fromEntries(owed.map((key) => [key, null])) } };
}
