import {
  applyEvaluators,
  type EvaluatorPlan,
  evaluatorListSchema,
  inspectTraces,
  listEvaluators,
  planEvaluators,
  type TryEvaluatorInput,
  type TryEvaluatorResult,
  tryEvaluator,
  type WantedEvaluator,
} from "@render-lab/langsmith-evaluator-tasks/operations";
import { FileError, readEvaluatorsFile } from "@render-lab/langsmith-files";
import { quote, quoteSome } from "@render-lab/langsmith-port";
import type { TaskOptions } from "@render-lab/langsmith-task-kit";
import { EXIT_CODES } from "../exit-codes.ts";
import { counted, printJson, printLine, printNote } from "../terminal.ts";

export interface ListOptions {
  json?: boolean;
  project?: string;
}

export interface InspectOptions extends ListOptions {
  project: string;
  limit?: number;
  since?: string;
  filter?: string;
}

export interface TryOptions extends ListOptions {
  name?: string;
  limit?: number;
  timeout?: number;
  python?: string;
}

export interface PlanOptions {
  json?: boolean;
  prune?: boolean;
}

function printIndented(label: string, text: string): void {
  for (const line of `${label}: ${text.trimEnd()}`.replaceAll("\n", "\n  ").split("\n")) printLine(`    ${line}`);
}

export async function inspect({ json, project, ...choice }: InspectOptions, taskOptions: TaskOptions): Promise<void> {
  const result = await inspectTraces({ projectName: project, ...choice }, taskOptions);
  if (json) return printJson(result);
  const { runs, fields, fieldsTruncated } = result;
  if (runs.length === 0) return printLine(`No root run of project ${quote(project)} matches.`);
  for (const run of runs) {
    printLine(`${run.startTime}  ${run.id}  ${run.name} (${run.runType}, ${run.status})`);
    for (const part of ["inputs", "outputs", "error"] as const) if (run[part]) printIndented(part, run[part]);
  }
  printLine("");
  const width = Math.max(...fields.map(({ path }) => path.length));
  for (const { path, types, count } of fields) {
    printLine(`${path.padEnd(width)}  ${count}/${runs.length}  ${types.join(" | ")}`);
  }
  if (fieldsTruncated) printNote("The rarest or deepest paths are left out.");
}

/** One trial for each project that the evaluator would score, with that rule's filter. */
function trialsOf({ rules = [], ...definition }: WantedEvaluator, options: TryOptions): TryEvaluatorInput[] {
  const { project, limit, timeout: timeoutMs, python } = options;
  const trials = rules.flatMap(({ projectName, filter, rootsOnly }) =>
    projectName && projectName === (project ?? projectName) ? { projectName, filter, rootsOnly } : [],
  );
  const places = trials.length === 0 && project ? [{ projectName: project }] : trials;
  if (places.length === 0) {
    throw new Error(`evaluator ${quote(definition.name)} has no rule on a project. Name one to sample with --project.`);
  }
  return places.map((place) => ({ ...definition, ...place, limit, timeoutMs, python }));
}

function printTrial({ name, projectName }: TryEvaluatorInput, result: TryEvaluatorResult): void {
  printLine(`${result.ok ? "ok" : "FAILED"}  ${quote(name)} on project ${quote(projectName)}`);
  for (const { runId, feedback, error, printed, messages } of result.runs) {
    printLine(`  run ${runId}${error ? " failed" : ""}`);
    for (const { key, score, value, comment } of feedback) {
      printIndented(key, `${JSON.stringify(score ?? value)}${comment ? ` (${comment})` : ""}`);
    }
    for (const { role, content } of messages) printIndented(role, content);
    if (printed) printIndented("printed", printed);
  }
  for (const problem of result.problems) printLine(`  problem: ${problem}`);
  for (const warning of result.warnings) printLine(`  warning: ${warning}`);
}

export async function trial(path: string, options: TryOptions, taskOptions: TaskOptions): Promise<void> {
  const { evaluators } = await readEvaluatorsFile(path, evaluatorListSchema);
  const chosen = evaluators.filter(({ name }) => name === (options.name ?? name));
  if (chosen.length === 0) {
    const names = quoteSome(evaluators.map(({ name }) => name)) || "none";
    throw new FileError(path, undefined, `no evaluator matches. The file has: ${names}.`);
  }
  const trials: (TryEvaluatorResult & { name: string; projectName: string })[] = [];
  for (const input of chosen.flatMap((evaluator) => trialsOf(evaluator, options))) {
    const result = await tryEvaluator(input, taskOptions);
    trials.push({ name: input.name, projectName: input.projectName, ...result });
    if (!options.json) printTrial(input, result);
  }
  const ok = trials.every((result) => result.ok);
  if (options.json) printJson({ ok, trials });
  if (!ok) process.exitCode = EXIT_CODES.fail;
}

function printPlan({ changes, diff, warnings }: EvaluatorPlan, outcome: string): void {
  for (const line of diff.split("\n")) printLine(line);
  if (changes.length > 0) printLine(`${counted(changes.length, "change")} ${outcome}.`);
  for (const warning of warnings) printNote(`warning: ${warning}`);
}

export async function plan(path: string, { json, prune }: PlanOptions, taskOptions: TaskOptions): Promise<void> {
  const result = await planEvaluators({ ...(await readEvaluatorsFile(path, evaluatorListSchema)), prune }, taskOptions);
  if (json) printJson(result);
  else printPlan(result, "to apply");
}

export async function apply(path: string, { json, prune }: PlanOptions, taskOptions: TaskOptions): Promise<void> {
  const result = await applyEvaluators(
    { ...(await readEvaluatorsFile(path, evaluatorListSchema)), prune },
    taskOptions,
  );
  if (json) printJson(result);
  else printPlan(result, "applied");
}

export async function list({ json, project }: ListOptions, taskOptions: TaskOptions): Promise<void> {
  const result = await listEvaluators({ projectName: project }, taskOptions);
  if (json) return printJson(result);
  if (result.evaluators.length === 0) printLine("No evaluators.");
  const width = Math.max(...result.evaluators.map(({ name }) => name.length));
  for (const { id, name, type, rules } of result.evaluators) {
    const places = rules.map(({ target }) => `${target.kind} ${quote(target.name)}`).join(", ") || "not attached";
    printLine(`${name.padEnd(width)}  ${id}  ${type.padEnd(4)}  ${places}`);
  }
}
