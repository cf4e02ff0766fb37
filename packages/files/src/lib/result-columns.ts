import { type GatePolicy, gatedKeys, labelsNeeded, needsBaseline } from "@render-lab/langsmith-gate";

/** A flat file does not say whether `steps` is a score or a label, so the caller does. Other columns are skipped. */
export interface ResultColumns {
  /** The columns that hold scores. */
  scores: readonly string[];
  /** The lowest and highest score, per column. Default: 0 to 1. */
  ranges?: GatePolicy["ranges"];
  /** The columns that rows are sliced by. Default: none. */
  labels?: readonly string[] | undefined;
  /** The column that names the example. Default: `id`, or what the file's format uses. */
  id?: string | undefined;
  /** Reads only the rows with these values, such as `{ filter: "strict-match" }`. Default: every row. */
  select?: Readonly<Record<string, string>> | undefined;
  /** Refuses a row that may have failed but does not say so plainly: any, or one with top scores alone. Default: false. */
  errors?: boolean | "with-top-scores" | undefined;
  /** Refuses a file without ids. Default: false, and such rows get ids that pair with no other file's. */
  paired?: boolean | undefined;
  /** The number of runs that the caller checks for. It replaces the number of tests in a promptfoo config. */
  expectedRuns?: number | undefined;
}

/** The columns that a policy looks at. */
export function columnsFor(policy: GatePolicy): ResultColumns {
  // A failed run that is taken for a good one helps to meet any of these.
  const ceilings = Object.entries(policy).filter(([name]) => name.startsWith("maximum") && name !== "maximumDrop");
  // Under a margin it would have the worst score. Beside a lower one, "failed" is most likely a wrong answer.
  const hasMargin = policy.maximumDrop !== undefined;
  return {
    scores: gatedKeys(policy),
    ranges: policy.ranges,
    labels: labelsNeeded(policy),
    errors: ceilings.some(([, ceiling]): boolean => ceiling !== undefined) || (hasMargin && "with-top-scores"),
    paired: needsBaseline(policy),
    expectedRuns: policy.expectedRuns,
  };
}
