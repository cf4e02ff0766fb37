import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTime, rfc3339, withOffset, zoneless } from "./time.ts";

test("every spelling of a time reads back to the microsecond", () => {
  const property = fc.property(fc.integer({ min: 0, max: 4e15 }), (time) => {
    for (const format of [zoneless, withOffset, rfc3339]) expect(parseTime(format(time))).toBe(time);
  });
  fc.assert(property, { seed: 1 });
});
