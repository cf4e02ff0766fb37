import * as v from "valibot";
import {
  coherent,
  field,
  nameSchema,
  objectMessage,
  parseRules,
  scoreLimitsSchema,
  thresholdEntries,
} from "./thresholds.ts";

const MAX_LABELS = 10;
const CONFIDENCE = "must be a number from 0.5 to 0.9999, such as 0.95";

const policyEntries = {
  ...thresholdEntries,
  maximumDrop: field(scoreLimitsSchema, "Largest fall of the mean below the baseline's, per score key."),
  slices: field(
    v.pipe(
      v.array(nameSchema, "must be a list of labels"),
      v.maxLength(MAX_LABELS, `takes at most ${MAX_LABELS} labels`),
    ),
    "Labels for each of whose values the checks also run.",
  ),
  confidence: field(
    v.pipe(v.number(CONFIDENCE), v.minValue(0.5, CONFIDENCE), v.maxValue(0.9999, CONFIDENCE)),
    "Two-sided confidence of the intervals. Default 0.95.",
  ),
  onInconclusive: field(
    v.picklist(["block", "pass"], 'must be "block" or "pass"'),
    "Whether a release may ship when the data show neither a regression nor its absence. Default block.",
  ),
  $schema: field(v.string("must be text"), "Where an editor finds this schema. Ignored by the gate."),
};

export type GatePolicy = v.InferOutput<v.StrictObjectSchema<typeof policyEntries, undefined>>;

export const policySchema = v.pipe(v.strictObject(policyEntries, objectMessage(policyEntries)), coherent<GatePolicy>());

/** Returns the policy, or throws a TypeError that names each field at fault. */
export function parsePolicy(input: unknown): GatePolicy {
  return parseRules(policySchema, input, "policy");
}

export function confidenceOf(policy: GatePolicy): number {
  return policy.confidence ?? 0.95;
}
