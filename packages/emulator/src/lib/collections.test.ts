import fc from "fast-check";
import { expect, test } from "vitest";
import { compare, countLeading, SortedList } from "./collections.ts";

test("a sorted list equals a full sort, however adds and reads alternate", () => {
  const property = fc.property(fc.array(fc.array(fc.nat(50))), fc.nat(50), (batches, bound) => {
    const list = new SortedList(compare);
    const all = [];
    for (const batch of batches) {
      for (const item of batch) list.add(item);
      all.push(...batch);
      expect(list.items).toEqual(all.toSorted(compare));
    }
    expect(countLeading(list.items, (item) => item < bound)).toBe(all.filter((item) => item < bound).length);
  });
  fc.assert(property, { seed: 1 });
});
