// Reads the baseline before any model call, and says then what cannot be done with it.
import { type ExperimentRow, readExperimentRows } from "@render-lab/langsmith-experiment-tasks/operations";
import { comparedKeys, evaluatePolicy, type GatePolicy, needsBaseline } from "@render-lab/langsmith-gate";
import { LangSmithError, type ProjectRecord, quote } from "@render-lab/langsmith-port";
import { groupBy } from "@render-lab/langsmith-store";
import type { ReleaseContext } from "./options.ts";

/** By example, each in the order of its repetitions. */
export type BaselineRows = Map<string, ExperimentRow[]>;

export async function readBaselineRows(
  baseline: ProjectRecord | undefined,
  policy: GatePolicy,
  { taskOptions, emit }: ReleaseContext,
): Promise<BaselineRows> {
  if (!baseline) return new Map();
  const { rows, state } = await readExperimentRows({ experiment: baseline.id, policy }, taskOptions);
  // Its scores are no fault of its own, since today's evaluators score it again.
  const keys = comparedKeys(policy);
  const fault = evaluatePolicy({ candidate: rows, baseline: rows, baselineState: state }, policy).checks.find(
    ({ side, key }) => side === "baseline" && !keys.includes(key as string),
  );
  if (fault) {
    const wayOut = "Name another, or decide without one: --no-baseline (in code, baseline: false)";
    throw new LangSmithError(
      "invalid_input",
      `${quote(baseline.name)} cannot be the baseline. ${fault.message} ${wayOut}.`,
    );
  }
  const withheld = rows.filter((row) => row.withheld).length;
  if (withheld > 0 && needsBaseline(policy)) {
    const problem = `${withheld} of the baseline's outputs were hidden or masked, so today's evaluators cannot score them as they were`;
    const effect =
      "A masked one keeps the better of its stored and its new score. A hidden one keeps the stored score, so give each evaluator a version, and change it with the evaluator";
    emit({ type: "notice", message: `${problem}. ${effect}.` });
  }
  return groupBy(rows, ({ id }) => id);
}
