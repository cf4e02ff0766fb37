import { digestOf } from "@render-lab/langsmith-port";
import * as v from "valibot";
import { hasColumns } from "../columns.ts";
import { FileError } from "../file-error.ts";
import { isObject } from "../json-value.ts";
import type { FileRecord } from "../record.ts";
import type { ResultColumns } from "../result-columns.ts";
import { amount, fields, incompleteLog, parseLog, text } from "./parse-log.ts";
import { gradingSchema, unfoundedScores } from "./promptfoo-grading.ts";
import { configSchema, plannedTests, scoringUnder, testCaseSchema } from "./promptfoo-tests.ts";
import type { ResultFormat } from "./result-format.ts";

const PROVIDER_ERROR = 2;
/** promptfoo stops the whole evaluation on these, and still writes its results. */
const FATAL_HTTP_STATUSES: readonly unknown[] = [401, 403, 404, 501];

const resultSchema = v.object({
  promptIdx: v.number(),
  provider: v.nullish(v.object({ id: text, label: text })),
  prompt: v.nullish(v.object({ label: text })),
  testCase: v.nullish(testCaseSchema),
  vars: fields,
  response: v.nullish(v.object({ cached: v.nullish(v.boolean()), cost: amount, metadata: fields })),
  success: v.boolean(),
  score: amount,
  namedScores: fields,
  gradingResult: v.nullish(gradingSchema),
  failureReason: amount,
  error: text,
  latencyMs: amount,
  cost: amount,
});
const logSchema = v.object({
  results: v.object({ results: v.array(resultSchema) }),
  config: v.nullish(configSchema, {}),
  runtimeOptions: v.nullish(v.object({ repeat: amount })),
});
type Result = v.InferOutput<typeof resultSchema>;
type Log = v.InferOutput<typeof logSchema>;

export const PROMPTFOO: ResultFormat = {
  name: "promptfoo results",
  matches({ columns, values }: FileRecord): boolean {
    const summary = values[columns.indexOf("results")];
    return (isObject(summary) && "version" in summary && "results" in summary) || isOneResult(columns);
  },
  unpack(content: unknown, path: string, wanted: ResultColumns): object[] {
    if (isOneResult(Object.keys(content as object))) {
      const problem = "a list of promptfoo results does not say whether the evaluation finished.";
      throw new FileError(path, undefined, `${problem} Run promptfoo eval with --output results.json.`);
    }
    const log = parseLog(logSchema, content, "promptfoo", path);
    assertNotStopped(log.results.results, path);
    if (wanted.expectedRuns === undefined) assertEveryTestRan(log, path);
    const scoringOf = scoringUnder(log.config);
    return withDistinctIds(log.results.results.map((result) => toRun(result, scoringOf(result.testCase ?? {}))));
  },
  variants: ["column", "provider", "prompt"],
};

/** A line of its JSON Lines output, or a row of its CSV output. */
function isOneResult(keys: readonly string[]): boolean {
  return hasColumns(keys, "promptIdx", "testIdx") || hasColumns(keys, "Named Scores", "Grader Reason");
}

function assertNotStopped(results: readonly Result[], path: string): void {
  for (const { response, error } of results) {
    const http = response?.metadata?.http;
    if (isObject(http) && FATAL_HTTP_STATUSES.includes(http.status)) {
      throw incompleteLog(path, `promptfoo stopped at a provider's HTTP ${http.status}. Fix that and run it again.`);
    }
    if (error?.startsWith("Evaluation exceeded max duration")) {
      throw incompleteLog(path, "promptfoo ran out of time. Raise maxEvalTimeMs and run it again.");
    }
  }
}

/** The config gives only a lower bound: a list of values in `vars` makes several tests of one. */
function assertEveryTestRan({ results: { results }, config, runtimeOptions }: Log, path: string): void {
  if ([config.scenarios ?? []].flat().length > 0) {
    const problem = "promptfoo filters scenarios without a trace, so the results do not say whether every test ran.";
    throw new FileError(path, undefined, `${problem} State expectedRuns in the policy.`);
  }
  const forEveryColumn = plannedTests(config).filter(({ providers, prompts }): boolean => !providers && !prompts);
  const planned = forEveryColumn.length * (runtimeOptions?.repeat ?? 1);
  const counts = new Map<number, number>();
  for (const { promptIdx } of results) counts.set(promptIdx, (counts.get(promptIdx) ?? 0) + 1);
  const fewest = counts.size === 0 ? 0 : Math.min(...counts.values());
  if (fewest >= planned) return;
  const advice = "Run it again. If you filtered the tests, state expectedRuns in the policy.";
  throw incompleteLog(path, `it has ${fewest} of the ${planned} results that its config asks for. ${advice}`);
}

interface Run {
  id: string;
  contentHash: string;
  [column: string]: unknown;
}

function toRun(result: Result, scoring: unknown): Run {
  const { testCase, response, failureReason, error } = result;
  const vars = testCase?.vars ?? result.vars ?? {};
  const unfounded = result.gradingResult ? unfoundedScores(result.gradingResult, testCase?.assert ?? []) : [];
  // A result's `id` is random and `testIdx` shifts with any edit, as does the "Row #3" of a test from a CSV file.
  const description = testCase?.description?.replace(/^Row #\d+$/, "").trim();
  // `error` also holds the reason why an assertion failed.
  const hasCrashed = failureReason == null ? Boolean(error) && !result.gradingResult : failureReason === PROVIDER_ERROR;
  return {
    id: description || `test ${shortDigest(vars)}`,
    contentHash: shortDigest([vars, scoring]),
    column: result.promptIdx + 1,
    provider: result.provider?.label || result.provider?.id,
    prompt: result.prompt?.label,
    scores: {
      ...result.namedScores,
      success: result.success,
      score: result.score,
      ...Object.fromEntries(unfounded.map((name: string) => [name, null])),
    },
    slices: { ...vars, ...testCase?.metadata },
    error: hasCrashed ? { message: error } : null,
    // A reply from the cache measures nothing, and `cost` is 0 where the provider gave none.
    ...(!response?.cached && {
      latencySeconds: result.latencyMs == null ? null : result.latencyMs / 1000,
      costUsd: response ? response.cost : result.cost,
    }),
  };
}

/** Different tests under one name are not repetitions of each other. */
function withDistinctIds(runs: Run[]): Run[] {
  const hashes = new Map(runs.map(({ id, contentHash }: Run): [string, string] => [id, contentHash]));
  const shared = new Set(runs.filter((run: Run) => hashes.get(run.id) !== run.contentHash).map(({ id }: Run) => id));
  return runs.map((run: Run): Run => (shared.has(run.id) ? { ...run, id: `${run.id} ${run.contentHash}` } : run));
}

function shortDigest(value: unknown): string {
  return digestOf(value).slice(0, 12);
}
