import { isJsonObject, type JsonObject, LangSmithError, quote, quoteSome } from "@render-lab/langsmith-port";
import type * as v from "valibot";

/** LangSmith stores this property as the feedback's comment, and every other one as a feedback key. */
export const COMMENT = "comment";

const REASONING_NAMES = [COMMENT, "reasoning", "reason", "rationale", "explanation"];
const DEFAULT_COMMENT = { type: "string", description: "Your reasoning, written before you decide." };
const PASS_OR_FAIL = { properties: { score: { type: "boolean", description: "True if the criterion is met." } } };

/** The JSON Schema of a valibot object schema, for a judge's `schema`. */
export async function judgeSchema(schema: v.GenericSchema): Promise<JsonObject> {
  const { toJsonSchema } = await import("@valibot/to-json-schema");
  return { ...toJsonSchema(schema) };
}

function refuse(problem: string): never {
  throw new LangSmithError("invalid_input", problem);
}

function isReasoning([name, property]: [string, unknown]): boolean {
  const isFreeText = isJsonObject(property) && property.type === "string" && !property.enum;
  return name === COMMENT || (isFreeText && REASONING_NAMES.includes(name));
}

/** The schema as LangSmith needs it: the reasoning first, as `comment`, and the score under the feedback key. */
export function shapeSchema(given: JsonObject | undefined, name: string, feedbackKey: string | undefined): JsonObject {
  const { $schema: _, properties, title, description, ...rest }: JsonObject = given ?? PASS_OR_FAIL;
  if (!isJsonObject(properties)) {
    refuse('the schema must be a JSON Schema with "properties". For a valibot schema, use await judgeSchema(schema).');
  }
  const entries = Object.entries(properties);
  const [reasoning, ...moreReasoning] = entries.filter(isReasoning);
  if (reasoning && moreReasoning.length > 0) {
    const names = quoteSome([reasoning, ...moreReasoning].map(([key]) => key));
    refuse(`the schema has several properties for the reasoning (${names}). Keep one.`);
  }
  const scores = entries.filter((entry) => entry !== reasoning);
  if (scores.length === 0) refuse('the schema has no property for the score. Add one, such as "score".');

  const keys = scores.map(([key]) => (key === "score" || scores.length === 1 ? (feedbackKey ?? name) : key));
  if (feedbackKey !== undefined && !keys.includes(feedbackKey)) {
    refuse(`the schema has several scores, so call the one that goes under ${quote(feedbackKey)} "score".`);
  }
  // JavaScript puts a key of digits first, which would have the judge score before it reasons.
  const unusable = keys.find((key, at) => key === COMMENT || /^\d+$|.{181}/s.test(key) || keys.indexOf(key) < at);
  if (unusable !== undefined) {
    const rule = 'unique in the schema, at most 180 characters, and neither "comment" nor a number';
    refuse(`${quote(unusable)} cannot be a feedback key, which must be ${rule}. Set feedbackKey.`);
  }

  return {
    ...rest,
    // Model providers use the title as a tool's name, and refuse other characters.
    title: typeof title === "string" && /^[\w-]{1,64}$/.test(title) ? title : "grade",
    description: description ?? "Grade one run.",
    type: "object",
    properties: Object.fromEntries([
      [COMMENT, reasoning?.[1] ?? DEFAULT_COMMENT],
      ...scores.map(([, property], at) => [keys[at], property]),
    ]),
    required: [COMMENT, ...keys],
  };
}
