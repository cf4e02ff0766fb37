// A release has its evaluators score the baseline's outputs too. Those scores take the place of the baseline's own.
import {
  comparedKeys,
  type ExperimentState,
  findBlindKeys,
  type GatePolicy,
  lowIsBetter,
  restoreMisread,
  roundsOf,
} from "@render-lab/langsmith-gate";
import type { ProjectRecord } from "@render-lab/langsmith-port";
import { applyRescore, groupBy } from "@render-lab/langsmith-store";
import { type ExperimentRow, type RootRun, rowsOf } from "./root-runs.ts";

interface Side {
  project: ProjectRecord;
  runs: readonly RootRun[];
  state: ExperimentState;
}

const rowsByExample = (side: Side): Map<string, ExperimentRow[]> => groupBy(rowsOf(side), ({ id }) => id);

const hasScore = (row: ExperimentRow, key: string): boolean =>
  Object.hasOwn(row.scores, key) && row.scores[key] !== null;

/** By key, the baseline's rows that have today's score. */
function applyRescores(candidate: Side, baseline: Side, policy: GatePolicy): Map<string, Set<ExperimentRow>> {
  const byRun = new Map(baseline.runs.map(({ row }) => [row.runId, row]));
  const rescored = new Map<string, Set<ExperimentRow>>();
  for (const { key, rescores = {} } of candidate.runs.flatMap(({ listedScores }) => listedScores)) {
    for (const [runId, rescore] of Object.entries(rescores)) {
      const row = byRun.get(runId);
      if (!row) continue;
      applyRescore(row, key, rescore, lowIsBetter(policy, key));
      rescored.set(key, (rescored.get(key) ?? new Set<ExperimentRow>()).add(row));
    }
  }
  return rescored;
}

/** Does nothing unless the candidate is a release that was compared with this baseline. */
export function rescoreBaseline(candidate: Side, baseline: Side, policy: GatePolicy): void {
  if (candidate.project.marks.baseline !== baseline.project.id) return;
  const rescored = applyRescores(candidate, baseline, policy);
  const keys = comparedKeys(policy);
  const staleKeys = new Set<string>();
  const baselineRows = rowsByExample(baseline);
  for (const [id, rows] of rowsByExample(candidate)) {
    const [{ digests, contentHash }] = rows as [ExperimentRow];
    const before = baselineRows.get(id) ?? [];
    const compared = roundsOf(policy) > 1 ? before.slice(0, rows.length) : before;
    const stale = keys.filter((key) => compared.some((row) => hasScore(row, key) && !rescored.get(key)?.has(row)));
    // Scored against today's reference, it pairs although the reference was corrected.
    if (stale.length === 0 && digests && before[0]?.digests?.inputs === digests.inputs)
      for (const row of before) row.contentHash = contentHash as string;
    for (const row of before) if (row.digests?.whole !== digests?.whole) row.isCorrected = true;
    if (before[0]?.contentHash !== contentHash) continue;
    for (const key of stale) if (rows.some((row) => hasScore(row, key))) staleKeys.add(key);
  }
  restoreMisread(rowsOf(candidate), rowsOf(baseline), policy);
  const blindKeys = findBlindKeys(rowsOf(candidate), rowsOf(baseline), policy);
  if (blindKeys.length > 0) baseline.state.blindKeys = blindKeys;
  // Only the scores that are still compared as they were stored can be another evaluator's.
  const storedBy = Object.entries(baseline.state.evaluators ?? {}).filter(
    ([key]) => staleKeys.has(key) || !keys.includes(key),
  );
  baseline.state.evaluators = Object.fromEntries(storedBy);
}
