// What a caller wants an evaluator to be.
import { feedbackKeySchema, jsonObjectSchema, nameSchema, setSchema } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";
import { handleSchema, longTextSchema, promptSchema } from "./prompts/manifest.ts";

export const languageSchema = v.picklist(["python", "javascript"]);

const mappingSchema: v.GenericSchema<Record<string, string>> = v.custom<Record<string, string>>(
  (value) => v.is(jsonObjectSchema, value) && v.is(v.pipe(v.array(nameSchema), v.maxLength(100)), Object.values(value)),
  'must map up to 100 template variables to paths, such as { question: "input.question" }',
);

const common = {
  /** The evaluator's name in LangSmith, by which it is found again. */
  name: nameSchema,
  /** Allows a change to an evaluator of this name that another tool created. It is still never deleted. */
  adopt: v.optional(v.boolean()),
};

export const codeFields = {
  ...common,
  /** `code` for a function that scores a run, or `llm` for a judge. */
  type: v.literal("code"),
  /** Source that defines `perform_eval` in Python, or `performEval` in JavaScript. */
  code: longTextSchema,
  /** Default: Python. */
  language: v.optional(languageSchema, "python"),
  /** The keys that the code writes. Default: read from the literals that it returns. */
  feedbackKeys: v.optional(setSchema(feedbackKeySchema)),
};

export const judgeFields = {
  ...common,
  /** `llm` for a judge, which is a prompt with a model, or `code` for a function. */
  type: v.literal("llm"),
  /** Pushed if it differs. Without it, `promptHandle` names a prompt that is there already. */
  prompt: v.optional(promptSchema),
  /** Default, with `prompt`: made from the name. */
  promptHandle: v.optional(handleSchema),
  /** A hash or tag of `promptHandle`. Default: its latest commit. The judge is pinned to the hash. */
  commitHash: v.optional(nameSchema),
  /** From each template variable to a path in the trace, such as `{ question: "input.question" }`. */
  variableMapping: mappingSchema,
  /** Turns what the checks of mappings and secrets find into warnings. */
  ignoreChecks: v.optional(v.boolean()),
};

export type CodeDefinition = v.InferOutput<v.ObjectSchema<typeof codeFields, undefined>>;
export type JudgeDefinition = v.InferOutput<v.ObjectSchema<typeof judgeFields, undefined>>;
export type Definition = CodeDefinition | JudgeDefinition;

type WithFields<Base extends v.ObjectEntries, More extends v.ObjectEntries> = v.StrictObjectSchema<
  Base & More,
  undefined
>;

/** Either type of evaluator, with a task's own fields beside it. */
export function definitionWith<More extends v.ObjectEntries>(
  more: More,
): v.VariantSchema<"type", [WithFields<typeof codeFields, More>, WithFields<typeof judgeFields, More>], undefined> {
  return v.variant("type", [v.strictObject({ ...codeFields, ...more }), v.strictObject({ ...judgeFields, ...more })]);
}
