import {
  type Agreement,
  agreementReport,
  evaluateAgreement,
  fitReport,
  type GateReport,
} from "@render-lab/langsmith-gate";
import {
  type FeedbackScale,
  type FeedbackSource,
  LangSmithError,
  type LangSmithPort,
  type ProjectRecord,
  type QueueRecord,
  quote,
} from "@render-lab/langsmith-port";
import { defaultPassMark, readScales, requireProject, type StoreContext } from "@render-lab/langsmith-store";
import { defineTask, GENERAL_RETRY, type Task } from "@render-lab/langsmith-task-kit";
import type * as v from "valibot";
import { type Disagreement, explainDisagreements } from "./agreement/explain.ts";
import { type Input, inputSchema, type Request, toRequest } from "./agreement/input.ts";
import { type Labels, readExistingLabels, readSampleLabels } from "./agreement/labels.ts";
import { assertSameSample, type Sample, sampleOf } from "./agreement/sample.ts";
import { findOrDrawQueue } from "./agreement/sample-queue.ts";
import { findQueue } from "./open-queue.ts";
import type { StartReviewResult } from "./start-review.ts";

export type MeasureAgreementInput = v.InferInput<typeof inputSchema>;

export interface MeasureAgreementResult extends Agreement {
  /** False while a run of the sample has no label. Until then there is no estimate. */
  complete: boolean;
  /** The sample and its queue, as `awaitReview` takes them. Null where no sample was drawn. */
  review: (StartReviewResult & { sources: FeedbackSource[] }) | null;
  /** The first 1,000. */
  disagreements: Disagreement[];
  /** For `renderReport`. Its verdict says whether the measurement is finished, and not whether the judge is good. */
  report: GateReport;
}

const REPORT_BYTES = 2_000_000;

async function queueFor(
  port: LangSmithPort,
  project: ProjectRecord,
  request: Request,
  scales: readonly FeedbackScale[],
): Promise<QueueRecord | undefined> {
  const { existingLabels, queueName } = request;
  if (!existingLabels) return findOrDrawQueue(port, project, request, scales);
  const queue = queueName === undefined ? undefined : await findQueue(port, queueName);
  if (queue || queueName === undefined) return queue;
  throw new LangSmithError("not_found", `no annotation queue is named ${quote(queueName)}. Check the name.`);
}

function compare({ runs, others, judgePassAt, isRandom }: Labels, humanPassAt: number): Agreement {
  const rows = runs.map(({ id, score, label }) => ({ id, scores: { judge: score, human: label } }));
  const options = { judgeKey: "judge", humanKey: "human", judgePassAt, humanPassAt };
  return evaluateAgreement(rows, { ...options, random: isRandom, otherRows: others });
}

/** The request, with what it leaves out as the sample was drawn. */
function asDrawn(request: Request, sample: Sample | undefined): Request & { humanSources: FeedbackSource[] } {
  const humanSources = request.humanSources ?? sample?.humanSources ?? ["app"];
  return { ...request, humanSources, humanPassAt: request.humanPassAt ?? sample?.humanPassAt };
}

function scopeNote({ since, filter }: Pick<Request, "since" | "filter">): string[] {
  const limits = [since && `since ${quote(since)}`, filter && `filter ${quote(filter)}`].filter(Boolean);
  return limits.length > 0 ? [`The search for runs was narrowed: ${limits.join(", ")}.`] : [];
}

async function run(input: Input, context: StoreContext): Promise<MeasureAgreementResult> {
  const { port } = context;
  const given = toRequest(input);
  const { judgeKey, humanKey } = given;
  const [project, scales] = await Promise.all([
    requireProject(port, given),
    readScales(port, [...new Set([judgeKey, humanKey])]),
  ]);
  const queue = await queueFor(port, project, given, scales);
  const sample = queue && !given.existingLabels ? sampleOf(queue) : undefined;
  const drawn = queue && sample && { queue, sample };
  if (drawn) assertSameSample(drawn.queue, drawn.sample, { ...given, projectId: project.id });
  const request = asDrawn(given, sample);
  const sources = request.humanSources;

  const labels = drawn
    ? await readSampleLabels(context, project, drawn.queue, drawn.sample, sources)
    : await readExistingLabels(port, project, queue, request, scales);
  const { runs, judgePassAt, unseen, notes } = labels;
  const answers = runs.map(({ label }) => ({ score: label }));
  const humanPassAt =
    request.humanPassAt ?? defaultPassMark(humanKey, scales, answers, "humanPassAt (--human-pass-at)");
  const agreement = compare(labels, humanPassAt);
  const { disagreements, examples } = await explainDisagreements(port, project, request, agreement.disagreements, runs);

  const report = agreementReport(agreement, {
    ...{ judgeKey, humanKey, judgePassAt, humanPassAt, unseen, examples },
    notes: [...scopeNote(sample ?? request), ...notes],
    label: project.name,
    url: project.url,
    sample: drawn && { ...drawn.sample, size: runs.length, queueName: drawn.queue.name, url: drawn.queue.url },
  });
  const review = drawn && {
    ...{ queueId: drawn.queue.id, queueName: drawn.queue.name, url: drawn.queue.url },
    ...{ runIds: runs.map(({ id }) => id), feedbackKeys: [humanKey], sources },
  };
  const complete = !drawn || labels.isRandom;
  return { ...agreement, disagreements, complete, review: review ?? null, report: fitReport(report, REPORT_BYTES) };
}

/**
 * Compares a judge with people. The first call draws a random sample of the runs that the judge saw and queues it for
 * review. Every call reports on that same sample, with an estimate once all of it has labels.
 */
export const measureAgreement: Task<MeasureAgreementInput, MeasureAgreementResult> = defineTask({
  name: "measureAgreement",
  input: inputSchema,
  retry: GENERAL_RETRY,
  run,
});
