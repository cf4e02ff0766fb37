import { expect, test } from "vitest";
import published from "../../policy.schema.json" with { type: "json" };
import { policyJsonSchema } from "../../test/policy-json-schema.ts";
import { parsePolicy } from "./policy.ts";

test("policy.schema.json matches the schema that parses policies", () => {
  expect(published).toEqual(policyJsonSchema());
});

test("a policy comes back as it was given", () => {
  const policy = { $schema: "policy.schema.json", maximumDrop: { a: 0 }, slices: ["b"], onInconclusive: "pass" };
  expect(parsePolicy(policy)).toEqual(policy);
});

test.each([
  [{ slices: ["topic"], confidence: 0.9 }, "Empty thresholds"],
  [[], "Empty thresholds"],
  [{ maxDrop: { a: 0.1 } }, '"maxDrop" is an unknown field. Did you mean "maximumDrop"?'],
  [{ maximumDrop: { a: 0.1 }, confidence: 95 }, "such as 0.95"],
  [{ maximumDrop: { a: 0.1 }, minimumCoverage: 0 }, "above 0"],
  [{ maximumDrop: { toxic: 0.1 }, maximumScores: { toxic: 0.1 } }, "lower is better"],
  [{ minimumScores: Object.fromEntries(Array.from({ length: 51 }, (_, key) => [key, 1])) }, "the limit is 50"],
])("%j is refused", (policy, message) => {
  expect(() => parsePolicy(policy)).toThrow(message);
});
