// The runs that a judge saw, which a sample is drawn from and an estimate is about.
import type { JudgeCounts } from "@render-lab/langsmith-gate";
import type { FeedbackScale, LangSmithPort, ProjectRecord, RunRecord } from "@render-lab/langsmith-port";
import {
  defaultPassMark,
  type JudgedRun,
  type JudgedRuns,
  readJudgedRuns,
  refuseUnjudged,
} from "@render-lab/langsmith-store";
import { resolveSince } from "@render-lab/langsmith-task-kit";
import type { Request } from "./input.ts";

export interface Population extends JudgedRuns {
  judgePassAt: number;
  /** The runs that have any feedback under people's key. */
  answeredIds: Set<string>;
}

/** Under a key of its own, the judge may have any source but LangSmith's UI. */
export function judgeOf({
  judgeKey,
  humanKey,
  humanSources,
}: Pick<Request, "judgeKey" | "humanKey" | "humanSources">): {
  key: string;
  humanSources: readonly string[] | undefined;
} {
  return { key: judgeKey, humanSources: judgeKey === humanKey ? humanSources : [] };
}

export async function readPopulation(
  port: LangSmithPort,
  project: ProjectRecord,
  request: Request,
  scales: readonly FeedbackScale[],
): Promise<Population> {
  const { judgeKey, humanKey, filter } = request;
  const answeredIds = new Set<string>();
  function onRun({ id, scores }: RunRecord): void {
    if (scores.has(humanKey)) answeredIds.add(id);
  }
  const since = await resolveSince(port, request.since);
  const runs = await readJudgedRuns(port, project, judgeOf(request), { filter, since, onRun });
  if (runs.judged.every(({ score }) => score === null)) refuseUnjudged(project, judgeKey, runs);
  const judgePassAt =
    request.judgePassAt ?? defaultPassMark(judgeKey, scales, runs.judged, "judgePassAt (--judge-pass-at)");
  return { ...runs, judgePassAt, answeredIds };
}

export function countByAnswer(runs: readonly JudgedRun[], passAt: number): JudgeCounts {
  const counts = { passed: 0, failed: 0, unscored: 0 };
  for (const { score } of runs) counts[score === null ? "unscored" : score >= passAt ? "passed" : "failed"]++;
  return counts;
}
