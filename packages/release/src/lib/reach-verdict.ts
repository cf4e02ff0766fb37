// Runs as much of a release as its verdict needs, and draws that verdict from what LangSmith then holds.
import { type Evidence, readEvidence } from "@render-lab/langsmith-experiment-tasks/operations";
import { evaluateEarly, evaluatePolicy, failsAtBest, type GateReport } from "@render-lab/langsmith-gate";
import { LangSmithError, quote } from "@render-lab/langsmith-port";
import {
  addCounts,
  finishExperiment,
  type RunCounts,
  type RunExperimentResult,
  resultOf,
} from "@render-lab/langsmith-runner";
import { groupBy, quoteError } from "@render-lab/langsmith-store";
import type { Job } from "@render-lab/langsmith-task-kit";
import { judgeLimited, withBaselineOn } from "./limited.ts";
import type { OpenRelease } from "./open-release.ts";
import type { ReleaseContext } from "./options.ts";
import { type Plan, planNotices } from "./plan.ts";
import { hasSummaries, runPlan, type Work } from "./run-plan.ts";
import type { Settings } from "./settings.ts";
import { earlyPlanOf, type Watch, watchLargeSuite, watchNothing, watchRounds, watchSample } from "./watch.ts";

export interface Verdict {
  experiment: RunExperimentResult;
  evidence: Evidence;
  report: GateReport;
}

interface Release {
  job: Job;
  opened: OpenRelease;
  plan: Plan;
  settings: Settings;
  context: ReleaseContext;
}

/** A mainline release that passes is the next baseline, so it runs to its end. */
const mayPassEarly = ({ settings, context }: Release): boolean => settings.stopEarly === true && !context.mainline;

/** The baseline is read again too, so that `gate` on the stored experiments gives this same verdict. */
async function read({ opened, plan, context }: Release, counts?: RunCounts): Promise<Evidence> {
  const ids = { experimentId: opened.open.project.id, baselineExperimentId: opened.baseline?.id };
  const evidence = await readEvidence({ ...ids, policy: plan.policy, allKeys: true }, context.taskOptions);
  const resumed = counts?.reusedSince ? { runs: counts.reused, since: counts.reusedSince } : undefined;
  return { ...evidence, earlierTries: plan.earlierTries, candidateState: { ...evidence.candidateState, resumed } };
}

/** A round that was begun is finished, whatever the earlier ones say now. */
async function roundsBegun({ opened, plan, context }: Release): Promise<number> {
  if (!opened.resumed) return 1;
  const ofCandidate = { experimentId: opened.open.project.id, policy: plan.policy };
  const byExample = groupBy((await readEvidence(ofCandidate, context.taskOptions)).candidate, ({ id }) => id);
  return [...byExample.values()].reduce((most, { length }) => Math.max(most, length), 1);
}

async function chooseWatch(release: Release): Promise<Watch> {
  const { plan, settings, context } = release;
  const isOnePiece = context.shards !== undefined && hasSummaries(settings);
  if (settings.stopEarly === false || context.limit !== undefined || isOnePiece) return watchNothing(plan);
  if (!plan.inRounds) return watchSample(plan, mayPassEarly(release), !hasSummaries(settings));
  const begun = await roundsBegun(release);
  // A smaller round is all under way at once, and gives a fuller report if it is left to finish.
  const isLarge = begun === 1 && plan.order.length > settings.concurrency;
  return isLarge ? watchLargeSuite(plan, context.mainline) : watchRounds(plan, begun, context.mainline);
}

function failedEvaluators({ gaps, errors }: RunCounts): LangSmithError {
  const cause = errors.find((error) => !error.startsWith("target: "));
  const [, evaluator, error = ""] = /^(.*?): (.*)/s.exec(cause ?? "") ?? [];
  const first = evaluator === undefined ? "" : `, first that of ${quote(evaluator)} ${quoteError(error)}`;
  const problem = `There is no verdict, because ${gaps} of the evaluators' calls failed${first}`;
  return new LangSmithError("incomplete", `${problem}. Resume the release to make only those again.`);
}

function finished({ context }: Release, result: RunExperimentResult): RunExperimentResult {
  context.emit({ type: "experiment-finished", result });
  return result;
}

/** The experiment stays unfinished, which is a verdict of its own. */
async function judgeBroken(release: Release, counts: RunCounts): Promise<Verdict> {
  const experiment = finished(release, resultOf(release.opened.open, counts));
  const evidence = await read(release, counts);
  const summary = `Fail: the app failed in the same way on its first ${counts.failed} examples, so the rest were not run.`;
  // The examples that it never reached are not removed ones.
  const reached = new Set(evidence.candidate.map(({ id }) => id));
  const report = { ...evaluatePolicy(withBaselineOn(reached, evidence), release.plan.policy), summary };
  return { experiment, evidence, report };
}

/** Undefined where the stored runs do not bear out the stop. */
async function judgeStopped(release: Release, counts: RunCounts): Promise<Verdict | undefined> {
  const { job, opened, plan } = release;
  const evidence = await read(release, counts);
  const report = evaluateEarly(evidence, plan.policy, earlyPlanOf(plan, mayPassEarly(release)));
  // A run that was under way at the stop may have failed, which such a policy forbids.
  const hasForbiddenFailure = counts.failed > 0 && plan.policy.maximumErrorRate === undefined;
  if (!report || (report.passed && hasForbiddenFailure)) return undefined;
  const experiment = finished(release, await finishExperiment(job, opened.open, counts, { stopped: true }));
  return {
    experiment,
    report,
    evidence: { ...evidence, candidateState: { ...evidence.candidateState, stoppedEarly: true } },
  };
}

async function judgeWhole(release: Release, counts: RunCounts, rounds: number | undefined): Promise<Verdict> {
  const { job, opened, plan, context } = release;
  const open = { ...opened.open, repetitions: rounds ?? opened.open.repetitions };
  const experiment = finished(release, await finishExperiment(job, open, counts, { stopped: undefined, rounds }));
  const evidence = await read(release, counts);
  if (context.limit !== undefined)
    return { experiment, evidence, report: judgeLimited(evidence, plan.policy, opened.chosen) };
  const report = evaluatePolicy(evidence, plan.policy);
  // A broken judge says nothing about the app.
  if (!report.passed && counts.gaps > 0 && !failsAtBest(evidence, plan.policy)) throw failedEvaluators(counts);
  return { experiment, evidence, report };
}

/** The second pass found the first one's runs stored, and made its failed evaluator calls again. */
function afterBoth(first: RunCounts, second: Work): Work {
  const reused = Math.max(0, second.counts.reused - first.ran);
  const counts = { ...second.counts, reused, reusedSince: first.reusedSince };
  addCounts(counts, { ...first, reused: 0, failed: 0, gaps: 0 });
  return { ...second, counts };
}

export async function reachVerdict(release: Release): Promise<Verdict> {
  const { job, opened, plan, settings, context } = release;
  const run = (watch: Watch): Promise<Work> => runPlan(job, opened, { plan, watch }, settings, context);
  for (const message of planNotices(plan, context)) context.emit({ type: "notice", message });
  const watch = await chooseWatch(release);
  let work = await run(watch);
  let { rounds, stopped } = watch.ending();
  if (stopped) {
    const verdict = await judgeStopped(release, work.counts);
    if (verdict) return verdict;
    const rest = watchNothing(plan);
    work = afterBoth(work.counts, await run(rest));
    rounds = rest.ending().rounds;
  }
  return work.isBroken ? judgeBroken(release, work.counts) : judgeWhole(release, work.counts, rounds);
}
