// promptfoo gives a score even where nothing was judged. This finds the scores that are no evidence.
import * as v from "valibot";
import { text } from "./parse-log.ts";

/** The result of a test, of an assertion or of a set of assertions. */
export interface Grading {
  reason?: string | null | undefined;
  assertion?: { type?: string | null | undefined; metric?: string | null | undefined } | null | undefined;
  metadata?:
    | { graderError?: unknown; assertionSet?: { metric?: string | null | undefined } | undefined }
    | null
    | undefined;
  namedScores?: Record<string, unknown> | null | undefined;
  namedScoreWeights?: Record<string, unknown> | null | undefined;
  componentResults?: (Grading | null)[] | null | undefined;
}

export const gradingSchema: v.GenericSchema<unknown, Grading> = v.object({
  reason: v.fallback(text, null),
  assertion: v.nullish(v.object({ type: text, metric: text })),
  metadata: v.nullish(
    v.object({ graderError: v.optional(v.unknown()), assertionSet: v.optional(v.object({ metric: text })) }),
  ),
  namedScores: v.nullish(v.record(v.string(), v.unknown())),
  namedScoreWeights: v.nullish(v.record(v.string(), v.unknown())),
  componentResults: v.nullish(v.array(v.nullable(v.lazy(() => gradingSchema)))),
});

const CRASH_REASON =
  /^(Custom function threw error|(Python|Ruby) code execution failed|Webhook error|Invalid regex pattern|Scoring function error|METEOR assertion requires|Could not perform remote grading|API (call )?error|No output$)/;

/** These judges pass on a provider's error unmarked, so any reason but their own verdict is a crash. */
const VERDICTS: readonly (readonly [type: RegExp, reason: RegExp])[] = [
  [/^(not-)?model-graded-closedqa$/, /^The submission /],
  [/^(not-)?(answer-relevance|context-\w+)$/, /(relevance|recall|faithfulness) -?\d/i],
  [/^(not-)?similar\b/, /^(Similarity|Distance) -?\d|^None of the provided values/],
  [/^(not-)?classifier$/, /^(Maximum classification score|Classification .* has score) /s],
];

function hasCrashed({ reason, assertion, metadata, componentResults }: Grading): boolean {
  if (metadata?.graderError === true || CRASH_REASON.test(reason ?? "")) return true;
  const verdict = VERDICTS.find(([type]): boolean => type.test(assertion?.type ?? ""))?.[1];
  if (verdict && !verdict.test(reason ?? "")) return true;
  return (componentResults ?? []).some((part: Grading | null): boolean => part !== null && hasCrashed(part));
}

/** The names of the scores that a crashed assertion, or a lack of assertions, went into. */
export function unfoundedScores(grading: Grading, assertions: readonly Record<string, unknown>[]): string[] {
  const metrics = Object.keys(grading.namedScores ?? {});
  // An assertion of weight 0 always passes, and a metric that has only such assertions is written as 0.
  const weightless = metrics.filter((name: string): boolean => grading.namedScoreWeights?.[name] === 0);
  const checksNothing =
    grading.reason === "No assertions" || (assertions.length > 0 && assertions.every(({ weight }) => weight === 0));
  if (!checksNothing && !hasCrashed(grading)) return weightless;

  const crashed = (grading.componentResults ?? []).flatMap((part: Grading | null): string[] => {
    if (!part || !hasCrashed(part)) return [];
    const metric = part.assertion?.metric ?? part.metadata?.assertionSet?.metric;
    // The log does not say which name a template became.
    return metric?.includes("{") ? metrics : metric ? [metric] : [];
  });
  return ["success", "score", ...weightless, ...crashed];
}
