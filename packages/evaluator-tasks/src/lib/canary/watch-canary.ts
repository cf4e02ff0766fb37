import type { GateReport } from "@render-lab/langsmith-gate";
import { describeError, LangSmithError } from "@render-lab/langsmith-port";
import { sleep, withoutSecrets } from "@render-lab/langsmith-store";
import { named, parseInput, runJob, type TaskOptions } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";
import { assertComparable, type CompareRevisionsInput, type Comparison, comparisonFields } from "./input.ts";
import { type Look, openCanary } from "./look.ts";

export interface WatchCanaryInput extends CompareRevisionsInput {
  /** Seconds between two looks, up to a day. Default: 60. */
  intervalSeconds?: number | undefined;
  /** After this many seconds the watch ends, inconclusive. Default: 86,400, which is a day. */
  timeoutSeconds?: number | undefined;
}

export interface WatchCanaryOptions extends TaskOptions {
  /** Told the report of each look after which the watch goes on. Default: nobody is told. */
  onLook?: ((report: GateReport) => void) | undefined;
}

const INTERVAL = "must be a number of seconds above 0, up to 86400";
const TIMEOUT = "must be a number of seconds, 0 or more";

export const paceFields = {
  intervalSeconds: v.optional(v.pipe(v.number(INTERVAL), v.gtValue(0, INTERVAL), v.maxValue(86_400, INTERVAL)), 60),
  timeoutSeconds: v.optional(v.pipe(v.number(TIMEOUT), v.minValue(0, TIMEOUT)), 86_400),
};

const inputSchema = v.strictObject({ ...comparisonFields, ...paceFields });

export interface Pace {
  intervalSeconds: number;
  /** How long the watch may go on, given the last look that succeeded. */
  msLeft(look: Look | undefined): number;
}

/** Decided, or in a state that more traffic cannot change. */
function isFinal({ report, now }: Look, comparison: Comparison): boolean {
  if (report.verdict !== "inconclusive") return true;
  if (report.checks.some(({ metric }) => metric === "evaluators" || metric === "scoreRange")) return true;
  const { until, conversationSeconds, scoreDelaySeconds, runTimeoutSeconds } = comparison;
  const settleMs = Math.max(conversationSeconds, runTimeoutSeconds + scoreDelaySeconds) * 1000;
  return until !== undefined && now > Date.parse(until) + settleMs;
}

/** Gives the last look. It outlasts an outage, but never gives an earlier look for the current one. */
export function watch(comparison: Comparison, pace: Pace, options: WatchCanaryOptions): Promise<Look> {
  assertComparable(comparison);
  return runJob(options, async ({ port }) => {
    let takeLook = openCanary(port, comparison);
    let deadline = performance.now() + pace.msLeft(undefined);
    for (;;) {
      try {
        let look = await takeLook();
        if (look.report.passed && !look.isWhole) {
          // Reading only what is new misses a trace that was uploaded late, and a score that was edited.
          takeLook = openCanary(port, comparison);
          look = await takeLook();
        }
        deadline = performance.now() + pace.msLeft(look);
        if (isFinal(look, comparison) || performance.now() >= deadline) return look;
        options.onLook?.(look.report);
      } catch (error) {
        options.signal?.throwIfAborted();
        if (!(error instanceof LangSmithError) || error.permanent || performance.now() >= deadline) throw error;
        options.onWait?.(withoutSecrets(`This look failed, and the watch goes on: ${describeError(error, 0)}`));
      }
      await sleep(Math.max(0, Math.min(pace.intervalSeconds * 1000, deadline - performance.now())), options.signal);
    }
  });
}

/** Asks what `compareRevisions` does until it is decided or the time is up. A look reads only what is new, but a pass reads all again. */
export function watchCanary(input: WatchCanaryInput, options: WatchCanaryOptions = {}): Promise<GateReport> {
  return named("watchCanary", async () => {
    const { intervalSeconds, timeoutSeconds, ...comparison } = parseInput(inputSchema, input);
    const deadline = performance.now() + timeoutSeconds * 1000;
    return (await watch(comparison, { intervalSeconds, msLeft: () => deadline - performance.now() }, options)).report;
  });
}
