import fc from "fast-check";
import { expect, it } from "vitest";
import { FieldTally, valueAt } from "./field-paths.ts";

it("lists only paths that lead to a value", () => {
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.nat(),
      fc.constant(null),
      fc.array(tie("value"), { maxLength: 2 }),
      tie("object"),
    ),
    object: fc.dictionary(fc.constantFrom("a", "user-id", "two words", "0", "constructor"), tie("value")),
  }));
  const holds = (input) => {
    const tally = new FieldTally();
    tally.add("input", input);
    expect(tally.list().length).toBeGreaterThan(Object.keys(input).length);
    for (const { path } of tally.list()) expect(valueAt({ input }, path)).not.toBeUndefined();
  };
  fc.assert(fc.property(object, holds), { seed: 4 });
});

it.each([
  ["input.list[1]", "b"],
  ["input.list.0", "a"],
  ["input.list.length", undefined],
  ["input.constructor", undefined],
])("follows %s", (path, expected) => {
  expect(valueAt({ input: { list: ["a", "b"] } }, path)).toBe(expected);
});
