import { LangSmithError, type LangSmithPort, type ProjectRecord, quote, shorten } from "@render-lab/langsmith-port";
import { requireProject, secretMasker, withoutSecrets } from "@render-lab/langsmith-store";
import {
  assertJson,
  filterSchema,
  fullFilter,
  integerSchema,
  named,
  nameSchema,
  parseInput,
  runJob,
  type TaskOptions,
  timestampSchema,
} from "@render-lab/langsmith-task-kit";
import * as v from "valibot";
import { definitionWith, type JudgeDefinition } from "../definition.ts";
import { checkJudge } from "../judge-checks.ts";
import { resolveJudge } from "../plan/resolve-source.ts";
import { readSecretNames } from "../prompts/commits.ts";
import { renderTemplate } from "../prompts/template.ts";
import { valueAt } from "../traces/field-paths.ts";
import { rootsOf, type Sample, sampleRuns } from "../traces/samples.ts";
import type { TrialRun, TryEvaluatorResult } from "./trial-result.ts";

const inputSchema = definitionWith({
  /** A tracing project, or an experiment to try an evaluator that needs examples. */
  projectName: nameSchema,
  /** How many of the newest runs to try, up to 100. Default: 5. */
  limit: v.optional(integerSchema(1, 100), 5),
  /** An ISO 8601 time with a zone. Default: the project's start. */
  since: v.optional(timestampSchema),
  /** As for a rule: narrows the root runs, unless it tests `is_root` itself. */
  filter: v.optional(filterSchema),
  /** False takes child runs too. Default: true. */
  rootsOnly: v.optional(v.boolean()),
  /** Milliseconds for the code on one run, start-up included. Default: 10,000. */
  timeoutMs: v.optional(integerSchema(1, 600_000), 10_000),
  /** The Python interpreter. Default: `python3`. */
  python: v.optional(nameSchema, "python3"),
});

export type TryEvaluatorInput = v.InferInput<typeof inputSchema>;

/** Characters of rendered messages in one result. */
const RENDER_BUDGET = 500_000;

async function tryJudge(
  port: LangSmithPort,
  definition: JudgeDefinition,
  project: ProjectRecord,
  samples: readonly Sample[],
): Promise<Omit<TryEvaluatorResult, "ok">> {
  const { variableMapping } = definition;
  const [{ outline }, secrets] = await Promise.all([resolveJudge(port, definition, undefined), readSecretNames(port)]);
  const length = Math.floor(RENDER_BUDGET / samples.length / outline.messages.length);
  async function render(sample: Sample): Promise<TrialRun> {
    const roots = secretMasker().mask(rootsOf(sample));
    const values = new Map(Object.entries(variableMapping).map(([name, path]) => [name, valueAt(roots, path)]));
    const messages = outline.messages.map(async ({ role, template }) => ({
      role,
      content: shorten(withoutSecrets(await renderTemplate(template, values)), length),
    }));
    return { runId: sample.run.id, feedback: [], error: null, printed: "", messages: await Promise.all(messages) };
  }
  const evidence = {
    place: { kind: "project" as const, id: project.id, name: project.name },
    traces: samples.map(rootsOf),
    hasReferences: project.referenceDatasetId !== null,
  };
  const findings = await checkJudge({ outline, variableMapping }, [evidence], secrets);
  return { ...findings, runs: await Promise.all(samples.map(render)) };
}

async function run(
  input: TryEvaluatorInput,
  port: LangSmithPort,
  signal: AbortSignal | undefined,
): Promise<TryEvaluatorResult> {
  assertJson(input, "input");
  const trial = parseInput(inputSchema, input);
  const project = await requireProject(port, trial);
  const filter = fullFilter(trial) ?? undefined;
  const samples = await sampleRuns(port, project, {
    limit: trial.limit,
    since: trial.since,
    filter,
    parts: ["content", "figures"],
  });
  if (samples.length === 0) {
    const wayOut = "Send it a trace, or widen since and filter";
    throw new LangSmithError("not_found", `project ${quote(project.name)} has no run to try it on. ${wayOut}.`);
  }
  if (trial.type === "llm") {
    const result = await tryJudge(port, trial, project, samples);
    return { ok: result.problems.length === 0, ...result };
  }
  const { tryCode } = await import("./code-trial.ts");
  const runs = await tryCode(trial, samples, signal);
  const problems = [...new Set(runs.flatMap(({ error }) => error ?? []))];
  return { ok: problems.length === 0, problems, warnings: [], runs };
}

/**
 * Runs a code evaluator on a project's newest runs, or renders a judge's prompt for them. It writes nothing and calls
 * no model. Never register it as a task: whoever could start that task could run code on the service.
 */
export function tryEvaluator(input: TryEvaluatorInput, options: TaskOptions = {}): Promise<TryEvaluatorResult> {
  return named("tryEvaluator", () => runJob(options, ({ port }) => run(input, port, options.signal)));
}
