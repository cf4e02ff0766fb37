import { expect, test } from "vitest";
import { compileFilter } from "./filter.ts";

const record = { name: 'say "hi", (twice)', latency: 2, tags: ["prod"], metadata: { env: "prod", tier: "free" } };
const vocabulary = {
  fields: Object.fromEntries(Object.keys(record).map((field) => [field, (each) => each[field]])),
  rows: {
    metadata: (each) =>
      Object.entries(each.metadata).map(([metadata_key, metadata_value]) => ({ metadata_key, metadata_value })),
  },
};

test.each([
  ['eq(name, "say \\"hi\\", (twice)")', true],
  ['and(gt(latency, "1.5s"), lte(latency, 2))', true],
  ["or(lt(latency, 2), neq(latency, 2))", false],
  ["in(latency, [1, 2])", true],
  ["not(has(tags, 'prod'))", false],
  [`has(metadata, '{"env": "prod"}')`, true],
  ['search(name, "TWICE")', true],
  ['and(eq(metadata_key, "tier"), eq(metadata_value, "free"))', true],
  ['and(eq(metadata_key, "tier"), eq(metadata_value, "prod"))', false],
])("%s is %s", (text, expected) => {
  expect(compileFilter(text, vocabulary)(record)).toBe(expected);
});

test.each([
  "name",
  "eq(name)",
  'eq(name, "a"',
  'eq(name, "a") x',
  "eq(name, other)",
  "like(name, 1)",
  "eq(constructor, 1)",
  "eq(feedback_key, 1)",
  "not(".repeat(200),
])("malformed filter %# is refused", (text) => {
  expect(() => compileFilter(text, vocabulary)).toThrow("invalid filter");
});
