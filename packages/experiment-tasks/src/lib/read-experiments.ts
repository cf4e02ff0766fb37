// The one way in which experiments are read for a decision, so that every task obeys the same rules.
import type { ExperimentState, GatePolicy } from "@render-lab/langsmith-gate";
import { LangSmithError, type LangSmithPort, type ProjectRecord, quote } from "@render-lab/langsmith-port";
import { type Completeness, readCompleteness } from "./completeness.ts";
import { applyConfiguredScales, type ScaleNeeds } from "./configured-scales.ts";
import { readDatasetVersions } from "./dataset-versions.ts";
import { joinExamples } from "./join-examples.ts";
import { settleReviews } from "./queued-reviews.ts";
import { rescoreBaseline } from "./rescored-baseline.ts";
import { type Needs, type RootRun, readRootRuns } from "./root-runs.ts";
import { applyOwnScores, keyOwners, keysOfOthers } from "./score-sources.ts";
import { readSummaryScores } from "./summary-scores.ts";
import { hasFinished, isFromRunner, writerOf } from "./writer.ts";

export interface ReadOptions extends Needs, ScaleNeeds {
  /** The count that the policy states. */
  expectedRuns?: number | undefined;
  /**
   * What the rows are for. `totals` need no example ids, `pairing` is between the experiments that are read together,
   * and `export` may be paired with anything.
   */
  purpose: "totals" | "pairing" | "export";
  /** The policy that compares the two sides. */
  policy?: GatePolicy | undefined;
}

export interface ExperimentReading {
  project: ProjectRecord;
  runs: RootRun[];
  state: ExperimentState & Completeness & { supersededRuns: number };
}

function assertNotVoid({ name, marks }: ProjectRecord): void {
  if (marks.verdict !== "void") return;
  const problem = `the code changed while experiment ${quote(name)} ran, so its results are of no one version`;
  throw new LangSmithError("conflict", `${problem} and no gate can use them. Run the release again.`);
}

/** A run's digest is of its example, inputs and outputs. */
function neverVaries(runs: readonly RootRun[]): boolean {
  const examples = new Set(runs.map(({ exampleId }) => exampleId));
  const digests = new Set(runs.map(({ marks, row }) => marks.digest ?? row.runId));
  return runs.length > examples.size && digests.size === examples.size;
}

function stateOfRelease({ marks }: ProjectRecord): ExperimentState {
  if (marks.release === undefined) return {};
  return { ownRows: true, ...((marks.stopped || marks.limited) && { stoppedEarly: true }) };
}

async function readSide(
  port: LangSmithPort,
  projectId: string,
  options: ReadOptions,
  isCandidate: boolean,
): Promise<ExperimentReading & { version: string }> {
  // Before the runs: were it closed between the two reads, a part of them would pass for the whole.
  const project = await port.readProject({ projectId, withStatistics: true });
  assertNotVoid(project);
  const { runs, supersededRuns, ranUnderEvaluate } = await readRootRuns(port, project, options);
  const writer = writerOf(project, ranUnderEvaluate);
  const [versions, summaryScores] = await Promise.all([
    readDatasetVersions(port, project, writer, runs),
    readSummaryScores(port, project, runs, options.keys),
  ]);
  // A suite adds a test's example before its run, so only the latest version shows a test that never ended.
  // A baseline is not held to that version, which has the candidate's new tests.
  const asOf = isCandidate && hasFinished(writer, project) === undefined ? undefined : versions.scope;
  const completeness = await readCompleteness(port, { project, writer, runs, asOf, policyCount: options.expectedRuns });
  const state = {
    label: project.name,
    url: project.url,
    supersededRuns,
    ...completeness,
    ...stateOfRelease(project),
    ...(neverVaries(runs) && { outputsNeverVary: true as const }),
    ...(summaryScores && { summaryScores }),
  };
  return { project, runs, state, version: versions.content };
}

/** People's scores mean here what they mean to `checkReview`. */
async function readAsReview(
  port: LangSmithPort,
  { runs, state }: ExperimentReading,
  keys: readonly string[],
  needs: ScaleNeeds,
): Promise<void> {
  if (keys.length === 0) return;
  const pending = await settleReviews(port, runs, keys);
  if (pending.size > 0) state.pendingReviews = Object.fromEntries(pending);
  await applyConfiguredScales(
    port,
    runs.map(({ row }) => row),
    keys,
    needs,
  );
}

/** An evaluator that failed on every run left no trace of its key, but the other side may show whose key it is. */
async function keepOwnScores(
  port: LangSmithPort,
  sides: readonly ExperimentReading[],
  needs: ScaleNeeds,
): Promise<void> {
  const owned = sides.map((side) => ({ side, owners: keyOwners(side.runs) }));
  const runnerKeys = owned.flatMap(({ owners }) => [...owners].filter(([, source]) => source === "runner"));
  for (const { side, owners } of owned) {
    const known = isFromRunner(side.project) ? new Map([...owners, ...runnerKeys]) : owners;
    // With no other side to tell, any key may be that evaluator's.
    if (side.project.marks.unscored) for (const key of known.keys()) known.set(key, "runner");
    Object.assign(side.state, applyOwnScores(side.runs, known));
    await readAsReview(port, side, keysOfOthers(side.runs, known), needs);
  }
}

export async function readExperiments(
  port: LangSmithPort,
  ids: { experimentId: string; baselineExperimentId?: string | undefined },
  options: ReadOptions,
): Promise<{ candidate: ExperimentReading; baseline: ExperimentReading | undefined }> {
  const { experimentId, baselineExperimentId } = ids;
  const [candidate, baseline] = await Promise.all([
    readSide(port, experimentId, options, true),
    baselineExperimentId === undefined ? undefined : readSide(port, baselineExperimentId, options, false),
  ]);
  const sides = baseline ? [candidate, baseline] : [candidate];
  await keepOwnScores(port, sides, options);

  const { purpose, labels } = options;
  // Totals need examples only to find runs of foreign ones, and our own runs were checked when they were stored.
  const needsExample = ({ marks }: RootRun): boolean => purpose !== "totals" || marks.digest === undefined;
  await joinExamples(
    port,
    sides.map(({ project, runs, version, state }) => ({
      project,
      version,
      closed: state.closed,
      runs: runs.filter(needsExample),
    })),
    { labels, alwaysHash: purpose === "export" },
  );
  if (baseline && options.policy) rescoreBaseline(candidate, baseline, options.policy);
  return { candidate, baseline };
}
