import { inspect } from "node:util";
import type { JsonObject } from "@render-lab/langsmith-port";
import type { Tracing } from "@render-lab/langsmith-sdk-adapter";
import type { EvaluatorInput } from "./app.ts";
import type { Caller } from "./caller.ts";
import type { NamedEvaluator } from "./evaluator-names.ts";
import { type Scores, toScores } from "./evaluator-results.ts";
import type { EvaluatedExample, EvaluatedRun } from "./evaluator-types.ts";
import { type RunView, showExample, showRun, TRACE_FIELDS, type TraceField } from "./evaluator-view.ts";
import type { Outcome } from "./user-code.ts";

const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null };

export interface Evaluation {
  outcome: Outcome<Scores>;
  /** What it looked at of the trace. If that is children which the view lacks, its outcome is worth nothing. */
  read: ReadonlySet<TraceField>;
  /** The outcome may depend on the trace, and so does not hold for another run with equal outputs. */
  usedTrace: boolean;
}

function firstArgument(run: EvaluatedRun, example: EvaluatedExample): EvaluatorInput<JsonObject, JsonObject> {
  const input: JsonObject = {};
  for (const field in run)
    if (!TRACE_FIELDS.includes(field as TraceField)) input[field] = run[field as keyof EvaluatedRun];
  const { inputs, outputs: referenceOutputs, attachments } = example;
  Object.assign(input, { run, example, inputs, referenceOutputs, attachments });
  // Not enumerable: libraries pass on the rest of what they get, and that is no look at the trace.
  for (const field of TRACE_FIELDS) Object.defineProperty(input, field, { get: () => run[field] });
  return input as EvaluatorInput<JsonObject, JsonObject>;
}

export async function callEvaluator(
  { name, version, evaluate, isFromLibrary }: NamedEvaluator,
  view: RunView,
  caller: Caller,
  tracing: Tracing,
): Promise<Evaluation> {
  const read = new Set<TraceField>();
  function childOf(id: string): string | undefined {
    if (id === view.root.write.id) return undefined;
    if (view.children?.some(({ write }) => write.id === id)) return id;
    throw new Error(`gave the targetRunId ${id}, which is not in the run's trace`);
  }
  // A library's judge turns the whole run into text in case its prompt asks for it. Its calls to the model show if it did.
  let [isTurnedToText, isReadDirectly] = [false, false];
  const prompts: string[] = [];
  const onModelCall = isFromLibrary ? (inputs: unknown): number => prompts.push(inspect(inputs, WHOLE)) : undefined;
  function onRead(field: TraceField): void {
    read.add(field);
    isReadDirectly ||= !isTurnedToText;
  }
  function toJSON(this: EvaluatedRun): EvaluatedRun {
    isTurnedToText = true;
    try {
      return { ...this };
    } finally {
      isTurnedToText = false;
    }
  }

  const outcome = await caller.call(async () => {
    const run = showRun(view, onRead);
    if (isFromLibrary) Object.defineProperty(run, "toJSON", { value: toJSON });
    const example = showExample(view.example);
    const returned = await tracing.discarding(
      () =>
        typeof evaluate === "function"
          ? evaluate(firstArgument(run, example), example)
          : evaluate.evaluateRun(run, example),
      onModelCall,
    );
    return toScores(returned, { name, version }, childOf);
  });
  const mayBeInPrompt = prompts.length === 0 || prompts.some((prompt) => prompt.includes(view.root.write.id));
  return { outcome, read, usedTrace: isReadDirectly || (read.size > 0 && mayBeInPrompt) };
}
