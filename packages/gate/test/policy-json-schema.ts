import { toJsonSchema } from "@valibot/to-json-schema";
import { policySchema } from "../src/lib/policy.ts";
import { scoreLimitsShape } from "../src/lib/thresholds.ts";

/** What policy.schema.json must hold. Rules that span fields have no JSON Schema form and are left to `parsePolicy`. */
export function policyJsonSchema() {
  const { $schema: _, ...scoreLimits } = toJsonSchema(scoreLimitsShape);
  const schema = toJsonSchema(policySchema, {
    ignoreActions: ["raw_check"],
    overrideSchema: ({ valibotSchema }) => (valibotSchema.type === "custom" ? { ...scoreLimits } : undefined),
  });
  return { title: "Release gate policy", ...schema };
}
