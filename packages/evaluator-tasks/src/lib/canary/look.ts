import {
  addDetails,
  type CanaryInput,
  type CanaryRow,
  evaluateCanary,
  type GateReport,
  gatedKeys,
} from "@render-lab/langsmith-gate";
import { type LangSmithPort, quote, utcFromMs } from "@render-lab/langsmith-port";
import { requireProject } from "@render-lab/langsmith-store";
import { absenceNote, withWorstTraces } from "./explain.ts";
import type { Comparison } from "./input.ts";
import { findJudgeChanges, fullySampledSince, isScoring, readJudges } from "./judges.ts";
import { rowOf, stalledAfterMs } from "./rows.ts";
import { SIDES, type Side, TraceLog } from "./trace-log.ts";

export interface Look {
  report: GateReport;
  /** The server's time, in epoch milliseconds. */
  now: number;
  /** Where the window begins. Undefined while the canary has no trace. */
  since: string | undefined;
  /** It read the whole window, and not only what was new. */
  isWhole: boolean;
}

/** Gives a function that takes a look. Each call reads only what is new since the last. */
export function openCanary(port: LangSmithPort, comparison: Comparison): () => Promise<Look> {
  const { policy, conversationSeconds, scoreDelaySeconds, until } = comparison;
  const keys = gatedKeys(policy);
  const log = new TraceLog(port, comparison);
  return async () => {
    const project = await requireProject(port, comparison);
    const now = await port.serverTime({});
    const isWhole = !log.hasRead;
    await log.catchUp(project, now);

    // After the scores were read, so that no change can fall between the two.
    const judges = await readJudges(port, project.id, keys);
    const scoredUntil = until ? Date.parse(until) + scoreDelaySeconds * 1000 : now + 86_400_000;
    const window = log.since === undefined ? undefined : { from: log.since, to: utcFromMs(scoredUntil) };
    const judgeChanges = window ? await findJudgeChanges(port, project.id, judges, window) : [];

    // An attached judge that has scored nothing is not stood in for by users' thumbs.
    const isAttached = (key: string): boolean =>
      judges.some((judge) => judge.key === key && isScoring(judge) && Date.parse(judge.rule.createdAt) <= scoredUntil);
    const evaluatorKeys = keys.filter((key) => !log.reader.countsPrograms(key) || isAttached(key));
    const terms = {
      ...comparison,
      now,
      keys,
      evaluatorKeys,
      fullySampledSince: fullySampledSince(judges),
      stalledAfterMs: stalledAfterMs(log.traces.candidate.values()),
    };
    const rowsOf = (side: Side): CanaryRow[] => Array.from(log.traces[side].values(), (trace) => rowOf(trace, terms));
    const input: CanaryInput = {
      candidate: await withWorstTraces(port, project, rowsOf("candidate"), comparison),
      baseline: rowsOf("baseline"),
      candidateState: { label: comparison.candidate, url: project.url },
      baselineState: { label: comparison.baseline, url: project.url },
      conversationSeconds,
      now,
      judgeChanges,
    };
    const absent = SIDES.find((side) => input[side].length === 0);
    const notes = absent ? [await absenceNote(port, project, absent, comparison)] : [];
    for (const key of evaluatorKeys.filter((each) => log.hasPosted(each))) {
      notes.push(`An evaluator scores ${quote(key)}, so the scores that programs posted under that key are left out.`);
    }
    return { report: addDetails(evaluateCanary(input, policy), { notes }), now, since: log.since, isWhole };
  };
}
