import fc from "fast-check";
import { expect, test } from "vitest";
import { GateFailedError, parseGateViolations } from "./gate-error.ts";

const violationsFor = (key) => [
  { metric: "minimumScores", key, operator: ">=", expected: 1, actual: null, message: key },
];

test("violations survive any wrapping, whatever the keys hold", () => {
  const piece = fc.constantFrom(
    '"',
    "\\",
    "]",
    "}]",
    "\n",
    "\ud83d",
    "Release gate failed: [{",
    "Subtask failed: ",
    "a",
  );
  fc.assert(
    fc.property(fc.string({ unit: piece }), fc.nat(3), fc.string({ unit: piece }), (key, depth, suffix) => {
      const error = new GateFailedError(violationsFor(key));
      const wrapped = "Subtask failed: ".repeat(depth) + error.message + suffix;
      for (const form of [error, wrapped, { message: wrapped }, new Error("Step failed", { cause: error })]) {
        expect(parseGateViolations(form)).toEqual(error.violations);
      }
    }),
    { seed: 1 },
  );
});

test.each([
  null,
  undefined,
  7,
  new Error("HTTP 500"),
  "Release gate failed: [{",
  'Release gate failed: [{"a":1}]',
  "Release gate failed: [{x}]",
])("%s is not a gate failure", (error) => {
  expect(parseGateViolations(error)).toBeNull();
});
