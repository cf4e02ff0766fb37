import { defineTask, GENERAL_RETRY, type Task } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";
import { checkSecrets, enforce } from "../judge-checks.ts";
import { type Pushed, pushManifest, readSecretNames } from "../prompts/commits.ts";
import { buildManifest, handleSchema, outlineManifest, promptSchema } from "../prompts/manifest.ts";

const inputSchema = v.strictObject({
  /** The prompt's handle, and by convention the evaluator's name. */
  name: handleSchema,
  ...promptSchema.entries,
  /** Used only when the prompt is created. */
  description: v.optional(v.string()),
});

export type PushPromptInput = v.InferInput<typeof inputSchema>;

export interface PushPromptResult extends Pushed {
  promptHandle: string;
  /** What a judge's `variableMapping` has to cover. */
  variables: string[];
  feedbackKeys: string[];
  /** Names a missing workspace secret, which `ensureEvaluator` would refuse. */
  warnings: string[];
}

/** Stores a judge's messages, response schema and model as a private prompt. The same prompt again makes no commit. */
export const pushPrompt: Task<PushPromptInput, PushPromptResult> = defineTask({
  name: "pushPrompt",
  input: inputSchema,
  retry: GENERAL_RETRY,
  run: async (input, attempt) => {
    const manifest = await buildManifest(input, input.name);
    const outline = outlineManifest(manifest);
    const warnings = enforce(checkSecrets(outline, await readSecretNames(attempt.port)), true);
    const pushed = await pushManifest(attempt, input.name, manifest, input.description);
    const { variables, feedbackKeys } = outline;
    return { promptHandle: input.name, ...pushed, variables, feedbackKeys, warnings };
  },
});
