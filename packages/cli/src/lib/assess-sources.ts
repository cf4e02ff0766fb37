import { columnsFor, type ResultColumns } from "@render-lab/langsmith-files";
import {
  evaluatePolicy,
  explainReport,
  type GatePolicy,
  type GateReport,
  type GateRow,
} from "@render-lab/langsmith-gate";
import { secretMasker } from "@render-lab/langsmith-store";
import type { TaskOptions } from "@render-lab/langsmith-task-kit";
import { assertTwoEvaluations, readFileSide, type Selection, type Side, type Source } from "./file-sources.ts";
import { withInterrupt } from "./interrupt.ts";

const EXPERIMENT_PREFIX = "experiment:";
const INPUT_COLUMN = /^(user.?)?(inputs?|question|query|prompt)$/i;
const PLAIN_ID = /^[\w.:/#-]+$/;
/** Explaining pairs the rows a second time, which for a million takes seconds and 600 MB. */
const MAX_EXPLAINED_ROWS = 250_000;

/** The gate command's options of the same names. */
export interface Sources {
  candidate: string;
  baseline?: string;
  id?: string;
  select?: Selection;
  baselineSelect?: Selection;
}

/** Decides on a candidate and a baseline, each a result file or `experiment:<name or id>`. */
export async function assessSources(sources: Sources, policy: GatePolicy): Promise<GateReport> {
  assertOptionsApply(sources);
  const { id, select = {}, baselineSelect = select } = sources;
  const candidate: Source = { name: sources.candidate, select };
  const baseline = sources.baseline === undefined ? undefined : { name: sources.baseline, select: baselineSelect };
  const candidateName = experimentName(candidate.name);
  const baselineName = baseline && experimentName(baseline.name);
  if (candidateName !== undefined && !isFile(baseline?.name)) {
    return withInterrupt((options) => assessExperiments(candidateName, baselineName, policy, options));
  }

  const columns: ResultColumns = { ...columnsFor(policy), id, ...(baseline && { paired: true }) };
  const after = await readSide(candidate, columns, policy);
  const before = baseline && (await readSide(baseline, columns, policy));
  if (baseline && isFile(candidate.name) && isFile(baseline.name)) {
    await assertTwoEvaluations(candidate, baseline, after.isLog === true);
  }
  const input = {
    candidate: after.rows,
    candidateState: after.state,
    baseline: before?.rows,
    baselineState: before?.state,
    earlierTries: after.earlierTries,
  };
  const idsAreContent = id !== undefined && [after, before].some((side) => side && holdsText(id, side.rows));
  const report: GateReport = { ...evaluatePolicy(input, policy), ...(idsAreContent && { idsAreContent }) };
  const incomparable = report.checks.find(({ metric }) => metric === "evaluators");
  if (incomparable) throw new Error(incomparable.message);
  if (after.rows.length > MAX_EXPLAINED_ROWS) return report;
  return explainReport(report, { ...input, candidate: withErrorsMasked(after.rows) }, policy);
}

/** `--id` may name an input, as it must for RAGAS. In doubt, the ids are taken for users' text. */
function holdsText(column: string, rows: readonly GateRow[]): boolean {
  return INPUT_COLUMN.test(column) || rows.some(({ id }) => !PLAIN_ID.test(id));
}

/** A report shortens errors, and a secret that was cut in two would no longer be found. */
function withErrorsMasked(rows: readonly GateRow[]): GateRow[] {
  const { mask } = secretMasker();
  return rows.map((row) => (typeof row.error === "string" ? { ...row, error: mask(row.error) } : row));
}

/** An option that is passed over in silence would let the user think that other rows were judged. */
function assertOptionsApply({ candidate, baseline, id, select, baselineSelect }: Sources): void {
  if (select && !isFile(candidate)) throw new Error("--select needs a --candidate that is a file.");
  if (baselineSelect && !isFile(baseline)) throw new Error("--baseline-select needs a --baseline that is a file.");
  if (id !== undefined && !isFile(candidate) && !isFile(baseline)) throw new Error("--id applies only to files.");
}

function experimentName(source: string): string | undefined {
  return source.startsWith(EXPERIMENT_PREFIX) ? source.slice(EXPERIMENT_PREFIX.length) : undefined;
}

function isFile(source: string | undefined): boolean {
  return source !== undefined && experimentName(source) === undefined;
}

async function readSide(source: Source, columns: ResultColumns, policy: GatePolicy): Promise<Side> {
  const experiment = experimentName(source.name);
  if (experiment === undefined) return readFileSide(source, columns);
  const { readExperimentRows } = await import("@render-lab/langsmith-experiment-tasks/operations");
  return withInterrupt((options) => readExperimentRows({ experiment, policy }, options));
}

/** Reading both together lets the gate notice examples that changed between them. */
async function assessExperiments(
  candidate: string,
  baseline: string | undefined,
  policy: GatePolicy,
  options: TaskOptions,
): Promise<GateReport> {
  const { assessExperiment, findExperiment } = await import("@render-lab/langsmith-experiment-tasks/operations");
  const [after, before] = await Promise.all([
    findExperiment({ experiment: candidate }, options),
    baseline === undefined ? undefined : findExperiment({ experiment: baseline }, options),
  ]);
  if (after.id === before?.id) {
    throw new Error(`The candidate and the baseline are the same experiment, ${after.name}. Name an earlier one.`);
  }
  return assessExperiment(
    { experimentId: after.id, ...(before && { baselineExperimentId: before.id }), policy, explain: true },
    options,
  );
}
