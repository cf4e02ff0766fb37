import fc from "fast-check";
import { expect, it } from "vitest";
import { terminalSafe } from "./terminal.ts";

it("spells out escapes, carriage returns and direction marks, and keeps other text", () => {
  expect(terminalSafe("\u001b[2Ja\r\u009b\u202e é🙂\n")).toBe("\\u001b[2Ja\\u000d\\u009b\\u202e é🙂\n");
});

it("leaves the value of JSON as it was", () => {
  const text = fc.string({ unit: fc.constantFrom(...'\u001b\u007f\u009b\u202e\u2028\\"a') });
  const property = fc.property(text, (value) => JSON.parse(terminalSafe(JSON.stringify(value))) === value);
  fc.assert(property, { seed: 1 });
});
