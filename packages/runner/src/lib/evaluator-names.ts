import type { JsonObject } from "@render-lab/langsmith-port";
import type { Evaluator, ListOrNamed } from "./app.ts";
import type { EvaluatorObject } from "./evaluator-types.ts";

type RowEvaluator = Evaluator<JsonObject, JsonObject> | EvaluatorObject<JsonObject, JsonObject, JsonObject>;

export interface NamedEvaluator<Evaluate = RowEvaluator> {
  /** Stored with its feedback, which is how a resumed experiment knows that it has run. */
  name: string;
  /** What messages call it. */
  label: string;
  evaluate: Evaluate;
  /** Undefined unless it was given as `{ version, evaluate }`. */
  version: string | undefined;
  /** `openevals` or `agentevals` made it. */
  isFromLibrary: boolean;
}

/** What `openevals` and `agentevals` call each function that they make. */
const LIBRARY_NAME = "_wrappedEvaluator";

interface Versioned<Evaluate> {
  version: string | number;
  evaluate: Evaluate;
}

export function isVersioned(given: unknown): given is Versioned<unknown> {
  const { version, evaluate } = Object(given);
  return (
    typeof evaluate === "function" && (Number.isFinite(version) || (typeof version === "string" && version !== ""))
  );
}

type Unwrapped<Given> = Given extends Versioned<infer Evaluate> ? Evaluate : Given;

function unwrap<Given>(given: Given): Unwrapped<Given> {
  return (isVersioned(given) ? given.evaluate : given) as Unwrapped<Given>;
}

function named<Given>(name: string, given: Given, label: string = name): NamedEvaluator<Unwrapped<Given>> {
  const evaluate = unwrap(given);
  return {
    name,
    label,
    evaluate,
    version: isVersioned(given) ? String(given.version) : undefined,
    isFromLibrary: typeof evaluate === "function" && evaluate.name === LIBRARY_NAME,
  };
}

function ownName(given: object): string {
  const evaluate = unwrap(given);
  if (typeof evaluate === "function") return evaluate.name;
  return evaluate.constructor === Object ? "" : (evaluate.constructor?.name ?? "");
}

/** In a list an evaluator goes by its function's or class's name, with its position added where that is missing or shared. */
export function nameEvaluators<Given extends object>(
  evaluators: ListOrNamed<Given>,
): NamedEvaluator<Unwrapped<Given>>[] {
  if (!Array.isArray(evaluators)) return Object.entries(evaluators).map(([name, evaluate]) => named(name, evaluate));
  const names = evaluators.map(ownName);
  return names.map((name, index) => {
    const isDistinct = name && names.indexOf(name) === names.lastIndexOf(name);
    const label = name === LIBRARY_NAME ? `evaluator#${index + 1}` : undefined;
    return named(isDistinct ? name : `${name || "evaluator"}#${index + 1}`, evaluators[index], label);
  });
}
