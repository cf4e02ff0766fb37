import { digestOf } from "@render-lab/langsmith-port";
import * as v from "valibot";
import { hasColumns } from "../columns.ts";
import { FileError, show } from "../file-error.ts";
import { isObject } from "../json-value.ts";
import type { FileRecord } from "../record.ts";
import type { ResultColumns } from "../result-columns.ts";
import { GRADES, isStale } from "./inspect-reducers.ts";
import { amount, anything, incompleteLog, parseLog } from "./parse-log.ts";
import type { ResultFormat } from "./result-format.ts";

/** Keeps only the first character of the answer. Older releases wrote no `completion`. */
const outputSchema = v.pipe(
  v.object({
    completion: v.nullish(v.string()),
    choices: v.nullish(v.array(v.object({ message: v.object({ content: anything }) }))),
  }),
  v.transform(({ completion, choices }): { completion: string } => {
    const parts = [choices?.[0]?.message.content].flat().map((part) => (isObject(part) ? part.text : part));
    return { completion: (completion || parts.join("")).trim().charAt(0) };
  }),
);

export const sampleSchema = v.object({
  id: v.unknown(),
  input: v.nullish(v.union([v.string(), v.array(v.object({ role: v.string(), content: anything }))])),
  choices: anything,
  target: anything,
  metadata: anything,
  scores: v.nullish(v.record(v.string(), v.object({ value: anything, history: v.nullish(v.array(v.object({}))) }))),
  output: v.nullish(outputSchema),
  limit: v.nullish(v.object({ type: v.string() })),
  error: v.nullish(v.object({ message: v.string() })),
  error_retries: v.nullish(v.array(v.object({}))),
  total_time: amount,
  model_usage: v.nullish(v.record(v.string(), v.object({ total_cost: amount }))),
});
const reductionSchema = v.object({
  scorer: v.string(),
  reducer: v.nullish(v.string()),
  samples: v.array(v.object({ sample_id: anything, value: anything })),
});
const logSchema = v.object({
  status: v.string(),
  eval: v.nullish(v.object({ dataset: v.nullish(v.object({ samples: amount })) })),
  invalidated: v.nullish(v.boolean()),
  results: v.nullish(v.object({ total_samples: v.number(), logged_samples: amount })),
  samples: v.nullish(v.array(sampleSchema), []),
  reductions: v.nullish(v.array(reductionSchema), []),
});
type Sample = v.InferOutput<typeof sampleSchema>;
type Reduction = v.InferOutput<typeof reductionSchema>;
type Log = v.InferOutput<typeof logSchema>;
type ScoreOf = (scorer: string, sample: Sample) => unknown;

export const INSPECT: ResultFormat = {
  name: "Inspect log",
  matches: ({ columns, values }: FileRecord): boolean =>
    hasColumns(columns, "version", "status") &&
    (isObject(values[columns.indexOf("eval")]) || Array.isArray(values[columns.indexOf("samples")])),
  unpack(content: unknown, path: string, wanted: ResultColumns): object[] {
    const log = parseLog(logSchema, content, "Inspect", path);
    assertComplete(log, path);
    if (wanted.expectedRuns === undefined) assertWholeDataset(log, path);
    assertReductionsCurrent(log, wanted.select?.reducer, path);
    // The gate takes the mean of a sample's epochs itself. Any other reducer's result comes from the log.
    const reducers = new Set(log.reductions.map(({ reducer }: Reduction): string => reducer ?? "mean"));
    return [...(reducers.size > 0 ? reducers : ["mean"])].flatMap((reducer: string): object[] => {
      const scoreOf = reducer === "mean" ? ownScore : reducedScores(log.reductions, reducer);
      return log.samples.map((sample: Sample): object => ({ ...toRun(sample, scoreOf), reducer }));
    });
  },
  variants: ["reducer"],
};

function assertComplete({ status, invalidated, results, samples }: Log, path: string): void {
  const retry = "Finish it with inspect eval-retry.";
  if (status !== "success") throw incompleteLog(path, `its status is ${show(status)}. ${retry}`);
  if (invalidated) throw incompleteLog(path, `some of its samples were invalidated. ${retry}`);
  if (samples.length === 0) {
    throw new FileError(path, undefined, "the log holds no samples. Run Inspect without --no-log-samples.");
  }
  if (!results) throw incompleteLog(path, "it has not been scored. Run inspect score on it.");
  const found = Math.min(samples.length, results.logged_samples ?? samples.length);
  if (found < results.total_samples) {
    throw incompleteLog(path, `it has ${found} of the ${results.total_samples} samples that it planned. Run it again.`);
  }
}

function assertWholeDataset({ eval: setup, samples }: Log, path: string): void {
  const size = setup?.dataset?.samples ?? 0;
  const found = new Set(samples.map(({ id }: Sample): string => JSON.stringify(id))).size;
  if (found >= size) return;
  const advice = "Run it without --limit or --sample-id, or state expectedRuns in the policy.";
  throw incompleteLog(path, `it has ${found} of the ${size} samples of its dataset. ${advice}`);
}

function assertReductionsCurrent({ samples, reductions }: Log, selected: string | undefined, path: string): void {
  const epochsOf = new Map<string, Sample[]>();
  for (const sample of samples) {
    const id = JSON.stringify(sample.id);
    epochsOf.set(id, [...(epochsOf.get(id) ?? []), sample]);
  }
  for (const { scorer, reducer, samples: reduced } of reductions) {
    if (!reducer || reducer === "mean" || reducer !== (selected ?? reducer)) continue;
    for (const { sample_id: id, value } of reduced) {
      const scores = (epochsOf.get(JSON.stringify(id)) ?? []).map((epoch: Sample) => epoch.scores?.[scorer]);
      const isEdited = scores.some((score): boolean => Boolean(score?.history?.length));
      if (
        !isStale(
          reducer,
          value,
          scores.map((score): unknown => score?.value),
          isEdited,
        )
      )
        continue;
      const problem = `sample ${show(id)} was edited, and its ${show(reducer)} of ${show(scorer)} cannot be confirmed.`;
      const advice =
        "Call Inspect's recompute_metrics on the log. With a reducer of your own, run inspect score again.";
      throw new FileError(path, undefined, `${problem} ${advice}`);
    }
  }
}

/** Inspect scores a sample that a limit stopped, and records no error. */
function errorOf({ error, limit, output }: Sample): Sample["error"] {
  return (
    error ?? (limit && !output?.completion ? { message: `stopped at its ${limit.type} limit with no output` } : null)
  );
}

function ownScore(scorer: string, sample: Sample): unknown {
  return sample.scores?.[scorer]?.value;
}

function reducedScores(reductions: readonly Reduction[], wanted: string): ScoreOf {
  const values = new Map<string, unknown>();
  for (const { scorer, reducer, samples } of reductions) {
    if (reducer !== wanted) continue;
    for (const { sample_id, value } of samples) values.set(JSON.stringify([scorer, sample_id]), value);
  }
  return (scorer: string, { id }: Sample): unknown => values.get(JSON.stringify([scorer, id]));
}

function toRun(sample: Sample, scoreOf: ScoreOf): object {
  const { id, input, choices, target } = sample;
  const costs = Object.values(sample.model_usage ?? {}).map(({ total_cost }): number => total_cost ?? Number.NaN);
  const cost = costs.reduce((sum: number, part: number): number => sum + part, 0);
  // Ids are often positions, so the question must match too. The letter of a choice changes when they are shuffled.
  const question = Array.isArray(input) ? input.filter(({ role }): boolean => role !== "system") : input;
  return {
    id,
    contentHash: question == null ? null : digestOf([question, choices ? null : (target ?? null)]),
    scores: scoresOf(sample, scoreOf),
    slices: sample.metadata,
    error: errorOf(sample),
    retries: sample.error_retries?.length,
    latencySeconds: sample.total_time,
    costUsd: costs.length === 0 || Number.isNaN(cost) ? null : cost,
  };
}

/** A scorer that gives several values has a key `scorer.name` for each, and `name` too where that is unambiguous. */
function scoresOf(sample: Sample, scoreOf: ScoreOf): Record<string, unknown> {
  const scores = new Map<string, unknown>();
  const parts = new Map<string, unknown[]>();
  for (const scorer of Object.keys(sample.scores ?? {})) {
    const value = scoreOf(scorer, sample);
    scores.set(scorer, GRADES.get(value) ?? value);
    for (const [name, part] of isObject(value) ? Object.entries(value) : []) {
      const score = GRADES.get(part) ?? part;
      scores.set(`${scorer}.${name}`, score);
      parts.set(name, [...(parts.get(name) ?? []), score]);
    }
  }
  for (const [name, values] of parts) if (values.length === 1 && !scores.has(name)) scores.set(name, values[0]);
  return Object.fromEntries(scores);
}
