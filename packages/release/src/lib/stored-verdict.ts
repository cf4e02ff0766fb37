// A release keeps its verdict on its experiment. That tells finished work from unfinished, and makes the next baseline.
import { type GateMetric, type GateReport, type GateVerdict, roundScore } from "@render-lab/langsmith-gate";
import { type FeedbackContent, feedbackUuid, type Marks } from "@render-lab/langsmith-port";
import { isVerdict, type StoreContext, storeSummaryFeedback, updateMarks } from "@render-lab/langsmith-store";
import type { Job } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";

export const NO_VERDICT = "none";
const FEEDBACK_KEY = "release_verdict";
const MAX_MEANS = 50;
const MARGINS: readonly GateMetric[] = ["maximumDrop", "maximumRise"];
const BOUNDS: readonly GateMetric[] = ["minimumScores", "maximumScores"];

/** Undefined while a release is undecided, and for a void one. */
export function storedVerdict(marks: Marks): GateVerdict | undefined {
  return isVerdict(marks.verdict) ? marks.verdict : undefined;
}

const meansSchema = v.pipe(v.string(), v.parseJson(), v.array(v.tuple([v.string(), v.number()])));

export function storedMeans(marks: Marks): Record<string, number> {
  const means = v.safeParse(meansSchema, marks.means);
  return Object.fromEntries(means.success ? means.output : []);
}

/** The gated keys come first. A floor's mean is over all examples, and a comparison's only over those that pair. */
export function meansOf({ checks, figures = [], candidate }: GateReport): Map<string, number> {
  const means = new Map<string, number>();
  function add(key: string | undefined, mean: number | null | undefined): void {
    if (key !== undefined && typeof mean === "number") means.set(key, roundScore(mean));
  }
  const whole = checks.filter(({ slice, side }) => slice === undefined && side === undefined);
  for (const { metric, key, candidateMean } of whole) if (MARGINS.includes(metric)) add(key, candidateMean);
  for (const { metric, key, actual } of whole) if (BOUNDS.includes(metric)) add(key, actual);
  for (const figure of figures)
    if (figure.unit === "score" && !means.has(figure.name)) add(figure.name, figure.candidate);
  for (const [key, score] of Object.entries(candidate.summaryScores ?? {})) add(key, score);
  return means;
}

/** One record per experiment, for LangSmith's UI. It names no runs, so no gate takes it for a summary score. */
async function showVerdict(context: StoreContext, experimentId: string, content: FeedbackContent): Promise<void> {
  const id = feedbackUuid(experimentId, FEEDBACK_KEY);
  const record = { ...content, id, experimentId, key: FEEDBACK_KEY, source: "api" as const, marks: {} };
  const stored = (await storeSummaryFeedback(context, experimentId, [record])).get(id);
  // An earlier verdict's record stays as it is until it is updated.
  if (stored?.value !== content.value || stored?.score !== content.score)
    await context.port.updateFeedback({ ...content, id });
}

/** Takes a verdict back: for now, where the release is reopened, or for good, where its code changed. */
export function storeVerdict(job: Job, experimentId: string, verdict: typeof NO_VERDICT | "void"): Promise<void> {
  return job.step(async (context) => {
    const { marks } = await context.port.readProject({ projectId: experimentId });
    if (storedVerdict(marks)) await showVerdict(context, experimentId, { score: 0, value: verdict, comment: null });
    await updateMarks(context.port, experimentId, { verdict, passed: false, retryable: false });
  });
}

/** The marks go last: until they are stored the release has no verdict, and resuming it writes the rest again. */
export async function storeDecision(job: Job, experimentId: string, report: GateReport, marks: Marks): Promise<void> {
  const { verdict, passed } = report;
  const means = JSON.stringify([...meansOf(report)].slice(0, MAX_MEANS));
  await job.step((context) =>
    showVerdict(context, experimentId, { score: Number(passed), value: verdict, comment: null }),
  );
  await job.step(({ port }) => updateMarks(port, experimentId, { ...marks, verdict, passed, means }));
}
