import { FEEDBACK_SOURCES, LangSmithError } from "@render-lab/langsmith-port";
import {
  feedbackKeySchema,
  filterSchema,
  integerSchema,
  nameSchema,
  sinceSchema,
  uuidSchema,
} from "@render-lab/langsmith-task-kit";
import * as v from "valibot";

const score = v.pipe(v.number(), v.finite());

export const inputSchema = v.strictObject({
  /** The tracing project or the experiment, by name. Give this, `projectId` or `experimentId`. */
  projectName: v.optional(nameSchema),
  /** The same, by its UUID. */
  projectId: v.optional(uuidSchema),
  /** The same as `projectId`, under the name that the other review tasks use. */
  experimentId: v.optional(uuidSchema),
  /** The feedback key that the judge writes. */
  judgeKey: feedbackKeySchema,
  /** The key that people answer under, which may be the judge's. Default: the judge's key with `_human` added. */
  humanKey: v.optional(feedbackKeySchema),
  /** How many runs people are to review, from 10 to 1,000. Default: 100, or all if there are fewer. */
  sampleSize: v.optional(integerSchema(10, 1000)),
  /** The same seed means the same sample, and another seed draws a new one. Default: 1. */
  seed: v.optional(v.pipe(v.union([integerSchema(0), v.pipe(nameSchema, v.maxLength(60))]), v.transform(String))),
  /** Only runs since this ISO 8601 time, or of at most this age when the sample is drawn, such as `7d`. Default: all. */
  since: v.optional(sinceSchema),
  /** Only the root runs that match, in either of LangSmith's syntaxes. Default: all. */
  filter: v.optional(filterSchema),
  /** The lowest score of the judge that counts as a pass. Default: the middle of the key's scale, or 0.5. */
  judgePassAt: v.optional(score),
  /** The lowest score of people that counts as a pass. Default: the middle of the key's scale, or 0.5. */
  humanPassAt: v.optional(score),
  /** Whose feedback is people's. Default: `app`, which is people in LangSmith's UI. */
  humanSources: v.optional(v.pipe(v.array(v.picklist(FEEDBACK_SOURCES)), v.nonEmpty("must not be empty"))),
  /** The queue that holds the sample. One that has other runs is only read. Default: named after project, keys and seed. */
  queueName: v.optional(nameSchema),
  /** Shown to reviewers. Used only when the queue is created. Default: to answer without looking at the judge's score. */
  instructions: v.optional(v.string()),
  /** Draws nothing, and compares the labels that people have given. An estimate then needs one on every run. Default: false. */
  existingLabels: v.optional(v.boolean()),
});

export type Input = v.InferOutput<typeof inputSchema>;

export type Request = Input & { humanKey: string };

const DRAW_OPTIONS = ["sampleSize", "seed", "instructions"] as const;

/** Checks the rules that span several fields. */
export function toRequest(input: Input): Request {
  if ([input.projectName, input.projectId, input.experimentId].filter(Boolean).length !== 1)
    throw new LangSmithError("invalid_input", "give exactly one of projectName, projectId, experimentId.");
  const unused = DRAW_OPTIONS.filter((name) => input.existingLabels && input[name] !== undefined);
  if (unused.length > 0)
    throw new LangSmithError("invalid_input", `existingLabels draws no sample, so leave out ${unused.join(" and ")}.`);
  return {
    ...input,
    projectId: input.projectId ?? input.experimentId,
    humanKey: input.humanKey ?? `${input.judgeKey.slice(0, 174)}_human`,
  };
}
