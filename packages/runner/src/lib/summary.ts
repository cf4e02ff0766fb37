// Calls the summary evaluators, once every slot has its run.
import { type JsonObject, type RunRecord, runUuid, tolerate } from "@render-lab/langsmith-port";
import { readSummaryFeedback, runsDigest, storeSummaryFeedback } from "@render-lab/langsmith-store";
import type { Job } from "@render-lab/langsmith-task-kit";
import type { SummaryEvaluator } from "./app.ts";
import type { Evaluation } from "./call-evaluator.ts";
import { Caller } from "./caller.ts";
import { noteEvaluation } from "./counts.ts";
import { type NamedEvaluator, nameEvaluators } from "./evaluator-names.ts";
import { type Score, scoreId, toScores } from "./evaluator-results.ts";
import { type RunView, showExample, showRun, type TraceField } from "./evaluator-view.ts";
import type { SlotWork, Workshop } from "./slot-work.ts";
import { runName, type Slot } from "./slots.ts";
import { resultsOf } from "./stored-slots.ts";
import { groupsToRead, readViews } from "./stored-views.ts";

type Summarizer = NamedEvaluator<SummaryEvaluator<JsonObject, JsonObject>>;

export interface SummaryRow extends Slot {
  run: RunRecord;
  view: RunView | undefined;
}

const inOrder = (a: Slot, b: Slot): number => a.repetition - b.repetition || (a.example.uuid < b.example.uuid ? -1 : 1);

export class Summary {
  readonly #work: SlotWork;
  readonly #evaluators: Summarizer[];
  readonly #rows = new Map<string, SummaryRow>();

  constructor(work: SlotWork) {
    this.#work = work;
    this.#evaluators = nameEvaluators(work.app.summaryEvaluators);
  }

  /** A slot's later run takes the place of its earlier one. */
  add({ example, repetition }: Slot, run: RunRecord, view: RunView | undefined): void {
    if (this.#evaluators.length === 0) return;
    this.#rows.set(runName({ example, repetition }, 0), { example, repetition, run, view });
  }

  /** Stores the scores that these runs lack. Or else it gives the rows that the app must be called on again first. */
  async store(job: Job, shop: Workshop): Promise<SummaryRow[]> {
    if (this.#evaluators.length === 0) return [];
    const experimentId = this.#work.project.id;
    const rows = [...this.#rows.values()].sort(inOrder);
    const runs = runsDigest(rows.map(({ run }) => run.id));
    const stored = await readSummaryFeedback(shop.port, experimentId);
    // Gates pass over scores of other runs, but LangSmith's UI would average them in.
    const stale = stored.filter(({ marks }) => marks.runs !== undefined && marks.runs !== runs);
    await Promise.all(stale.map(({ id }) => job.port.deleteFeedback({ id }).catch(tolerate("not_found"))));
    const current = stored.filter(({ marks }) => marks.runs === runs);
    const due = this.#evaluators.filter((evaluator) => !resultsOf(evaluator, current));
    if (due.length === 0) return [];

    await this.#readViews(rows, shop);
    const views = rows.flatMap(({ view }) => view ?? []);
    if (views.length < rows.length) return rows.filter(({ view }) => !view);
    const evaluations = await Promise.all(due.map((evaluator) => this.#call(evaluator, views, shop)));
    const traceless = rows.filter(({ view }) => !view?.children);
    if (traceless.length > 0 && evaluations.some(({ read }) => read.has("child_runs"))) return traceless;

    for (const { name, outcome } of evaluations) {
      if (outcome.kind === "returned" && outcome.value.scores.length > 0)
        await this.#save(job, runs, outcome.value.scores);
      noteEvaluation(shop.counts, name, outcome);
    }
    return [];
  }

  async #readViews(rows: readonly SummaryRow[], { port }: Workshop): Promise<void> {
    const unread = rows.filter(({ view }) => !view);
    for (const group of groupsToRead(unread, ({ run }) => [run])) {
      const views = await readViews(port, this.#work.project, group);
      for (const row of group) row.view = views.get(row.run.id);
    }
  }

  async #call(
    { name, evaluate }: Summarizer,
    views: RunView[],
    shop: Workshop,
  ): Promise<Omit<Evaluation, "usedTrace"> & { name: string }> {
    const { stop, onWait, tracing } = shop;
    const subject = `the summary evaluator "${name}"`;
    const timeoutMs = this.#work.app.evaluatorTimeoutMs;
    const onCall = (): number => shop.counts.judgeCalls++;
    const caller = new Caller({ subject, ceiling: 1, timeoutMs, stop, until: stop.starting, onWait, onCall });
    const read = new Set<TraceField>();
    const outcome = await caller.call(async () => {
      const runs = views.map((view) => showRun(view, (field) => read.add(field)));
      const examples = views.map(({ example }) => showExample(example));
      const input = Object.assign([...runs], {
        runs,
        examples,
        inputs: examples.map(({ inputs }) => inputs),
        outputs: runs.map(({ outputs }) => outputs ?? {}),
        referenceOutputs: examples.map(({ outputs }) => outputs ?? {}),
      });
      return toScores(await tracing.discarding(() => evaluate(input, examples)), { name }, () => undefined);
    });
    return { name, outcome, read };
  }

  /** Other runs give other ids, so a record is never changed. A stored format: see docs/identity.md. */
  async #save(job: Job, runs: string, scores: readonly Score[]): Promise<void> {
    const experimentId = this.#work.project.id;
    const owner = runUuid(experimentId, `summary.${runs}`);
    const records = scores.map((score) => ({
      ...score,
      id: scoreId(owner, score),
      experimentId,
      marks: { ...score.marks, runs },
    }));
    await job.step((context) => storeSummaryFeedback(context, experimentId, records));
  }
}
