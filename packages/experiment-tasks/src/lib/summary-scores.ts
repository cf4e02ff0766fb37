// Scores of a whole experiment, from summary evaluators.
import type { ExperimentState } from "@render-lab/langsmith-gate";
import type { FeedbackRecord, LangSmithPort, ProjectRecord } from "@render-lab/langsmith-port";
import { groupBy, meanScore, readSummaryFeedback, runsDigest } from "@render-lab/langsmith-store";
import type { RootRun } from "./root-runs.ts";
import { isFromRunner } from "./writer.ts";

/** Under the given keys, or all, but for those that evaluators scored run by run. */
export async function readSummaryScores(
  port: LangSmithPort,
  project: ProjectRecord,
  runs: readonly RootRun[],
  keys: readonly string[] | undefined,
): Promise<ExperimentState["summaryScores"]> {
  const isOurs = isFromRunner(project);
  // Another writer's scores on runs must not stand in for our summary evaluator's.
  const listed = runs.flatMap(({ listedScores }) =>
    listedScores.filter(({ source }) => !isOurs || source === "runner"),
  );
  const runKeys = new Set(listed.map(({ key }) => key));
  const isWanted = (key: string): boolean => !runKeys.has(key) && (keys?.includes(key) ?? true);
  if (keys && !keys.some(isWanted)) return undefined;

  const records = (await readSummaryFeedback(port, project.id)).filter(
    ({ key, marks }) => isWanted(key) && (!isOurs || marks.runs !== undefined),
  );
  if (records.length === 0) return undefined;
  const digest = runsDigest(runs.map(({ row }) => row.runId));
  const isCurrent = ({ marks }: FeedbackRecord): boolean => marks.runs === undefined || marks.runs === digest;
  const byKey = groupBy(records, ({ key }) => key);
  return Object.fromEntries([...byKey].map(([key, ofKey]) => [key, meanScore(ofKey.filter(isCurrent))]));
}
