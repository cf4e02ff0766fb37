import fc from "fast-check";
import { expect, test } from "vitest";
import { IdIndex } from "./id-index.ts";

test("ids are numbered in order of first appearance", () => {
  // These two pairs collide under 32-bit FNV-1a.
  const id = fc.oneof(fc.string({ maxLength: 2 }), fc.constantFrom("costarring", "liquid", "declinate", "macallums"));
  fc.assert(
    fc.property(fc.array(id, { size: "medium" }), (ids) => {
      const index = new IdIndex(ids.length);
      const distinct = [...new Set(ids)];
      expect(ids.map((each) => index.numberOf(each))).toEqual(ids.map((each) => distinct.indexOf(each)));
    }),
    { seed: 1 },
  );
});
