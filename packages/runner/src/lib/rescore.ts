// Has the evaluator that scored the candidate's output score the baseline's too, with as few calls as that takes.
import { canonicalJson } from "@render-lab/langsmith-port";
import { groupBy, meanScore, type Rescore, type Rescores, withoutSecrets } from "@render-lab/langsmith-store";
import type { BaselineRun } from "./baseline-runs.ts";
import type { Evaluation } from "./call-evaluator.ts";
import type { NamedEvaluator } from "./evaluator-names.ts";
import type { Score, Scores } from "./evaluator-results.ts";
import type { RunView } from "./evaluator-view.ts";
import type { KeyScore } from "./feed.ts";
import { isReshaped } from "./output-shape.ts";
import { resultsOf } from "./stored-slots.ts";
import type { Outcome } from "./user-code.ts";

const MAX_COMMENT_LENGTH = 2000;

export interface Rescoring {
  evaluator: NamedEvaluator;
  /** Undefined where the candidate's run failed. */
  candidate: { view: RunView; evaluation: Evaluation } | undefined;
  baselineRuns: readonly BaselineRun[];
  isSameExample: boolean;
  /** A call is spent only on an evaluator that gives one of these. */
  comparedKeys: readonly string[];
  evaluate(view: RunView): Promise<Evaluation>;
}

type Result = KeyScore & { comment: string | null };

interface Rescored {
  results: readonly Result[];
  reshaped?: true | undefined;
  same?: true;
}

type Failure = Exclude<Outcome<Scores>, { kind: "returned" }>;

const onRoot = ({ scores }: Scores): Score[] => scores.filter(({ childId }) => childId === undefined);

function reusable({ evaluator, isSameExample }: Rescoring, { scores }: BaselineRun): Rescored | undefined {
  const results = evaluator.version !== undefined && isSameExample ? resultsOf(evaluator, scores) : undefined;
  return results?.every(({ marks }) => marks.version === evaluator.version) ? { results } : undefined;
}

/** A run that another tool stored, or from before the app was traced, only seems to have no children. */
function withKnownChildren(view: RunView, candidate: RunView | undefined): RunView {
  return view.children?.length === 0 && candidate?.children?.length !== 0 ? { ...view, children: undefined } : view;
}

/** Undefined where the evaluator needs children that cannot be had. */
async function evaluateStored(
  job: Rescoring,
  run: BaselineRun,
  withChildren: boolean,
): Promise<Evaluation | undefined> {
  const stored = (await run.view(withChildren)) as RunView;
  const view = withKnownChildren(stored, job.candidate?.view);
  if (withChildren && !view.children) return undefined;
  const evaluation = await job.evaluate(view);
  if (view.children || !evaluation.read.has("child_runs")) return evaluation;
  return evaluateStored(job, run, true);
}

/** By the baseline's run. One that cannot be scored again is left out, and keeps its stored scores. */
async function rescoreAll(job: Rescoring, own: Scores | undefined): Promise<Map<string, Rescored> | Failure> {
  const { candidate, comparedKeys } = job;
  const rescored = new Map<string, Rescored>();
  const byOutputs = new Map<string, Rescored>();
  const outputs = candidate?.view.root.write.outputs;
  if (own && candidate?.evaluation.usedTrace === false && !candidate.view.root.write.marks.withheld) {
    const isMasked = job.baselineRuns.some(({ run }) => run.marks.withheld);
    byOutputs.set(canonicalJson(isMasked ? withoutSecrets(outputs) : outputs), { results: onRoot(own), same: true });
  }
  const isCompared = !own || own.scores.some(({ key }) => comparedKeys.includes(key));

  for (const baseline of job.baselineRuns) {
    const reused = reusable(job, baseline);
    const before = reused ? undefined : (await baseline.view(false))?.root.write.outputs;
    const known = reused ?? (before && byOutputs.get(canonicalJson(before)));
    // What was masked may be just what the evaluator looks for.
    const masked = !reused && baseline.run.marks.withheld && ({ reshaped: true } as const);
    if (known) rescored.set(baseline.run.id, { ...known, ...masked });
    if (known || !before || !isCompared) continue;

    const evaluation = await evaluateStored(job, baseline, candidate?.evaluation.read.has("child_runs") ?? false);
    if (!evaluation) continue;
    const { outcome, usedTrace } = evaluation;
    // Without the candidate's output, nothing shows that the evaluator still fits the baseline's.
    const reshaped = Boolean(masked) || !candidate || isReshaped(before, outputs) || undefined;
    if (outcome.kind === "dropped") return outcome;
    const problem = outcome.kind === "returned" ? outcome.value.problem : outcome.error;
    if (problem !== undefined && !reshaped) {
      return { kind: "threw", error: `on the baseline's output: ${problem}`, refusal: undefined, durationMs: 0 };
    }
    const made = { results: outcome.kind === "returned" ? onRoot(outcome.value) : [], reshaped };
    rescored.set(baseline.run.id, made);
    if (!usedTrace) byOutputs.set(canonicalJson(before), made);
  }
  return rescored;
}

function rescoreUnder(key: string, { results, ...flags }: Rescored, own: Score): Rescore {
  const same = results.filter((result) => result.key === key);
  const comment = same[0] === own ? undefined : same[0]?.comment?.slice(0, MAX_COMMENT_LENGTH);
  const inapplicable = same.some(({ marks }) => marks.inapplicable) || undefined;
  return { score: meanScore(same), comment, inapplicable, ...flags };
}

/** A key that only the baseline has gets a record without a score, to hold the baseline's. */
function withRescores({ name, version }: NamedEvaluator, own: Scores, rescored: Map<string, Rescored>): Scores {
  const ownKeys = new Set(onRoot(own).map(({ key }) => key));
  const others = [...rescored.values()].flatMap(({ results }) => results).filter(({ key }) => !ownKeys.has(key));
  const holders = [...groupBy(own.problem ? [] : others, ({ key }) => key).keys()].map(
    (key): Score => ({
      ...{ key, score: null, value: null, comment: null, source: "model", childId: undefined, repeat: 0 },
      marks: { evaluator: name, version },
    }),
  );
  const results = (own.scores[0]?.marks.results ?? 0) + holders.length;
  const scores = [...own.scores, ...holders].map((score): Score => {
    const isFirst = score === [...onRoot(own), ...holders].find(({ key }) => key === score.key);
    const byRun = [...rescored].map(([runId, each]) => [runId, rescoreUnder(score.key, each, score)]);
    const mark = isFirst ? JSON.stringify(Object.fromEntries(byRun) satisfies Rescores) : undefined;
    return { ...score, marks: { ...score.marks, results, rescored: mark } };
  });
  return { ...own, scores };
}

/** The candidate's outcome with the baseline's scores attached. Where either side's call failed, neither is kept. */
export async function rescore(job: Rescoring): Promise<Outcome<Scores>> {
  const outcome = job.candidate?.evaluation.outcome;
  if (outcome && outcome.kind !== "returned") return outcome;
  const rescored = await rescoreAll(job, outcome?.value);
  if (!(rescored instanceof Map)) return rescored;
  const own = outcome?.value ?? { scores: [], problem: undefined };
  return {
    kind: "returned",
    value: rescored.size > 0 ? withRescores(job.evaluator, own, rescored) : own,
    durationMs: 0,
  };
}
