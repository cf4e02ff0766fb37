import fc from "fast-check";
import { v5 } from "uuid";
import { expect, it } from "vitest";
import { comparisonUuid, exampleUuid, feedbackUuid, isUuid, queueUuid, runUuid } from "./ids.ts";

const OWNER = "0d2f4f6a-2a3a-4b6e-9b87-5d5b6e8c9a01";
const FIRST = "11111111-2222-3333-4444-555555555555";
const SECOND = "66666666-7777-8888-9999-aaaaaaaaaaaa";
const name = fc.string({ unit: "grapheme", minLength: 1 });

// Computed with Python's uuid.uuid5. Users' records are stored under these ids, so they may never change.
it("keeps the stored mapping from names to UUIDs", () => {
  expect(exampleUuid(OWNER, "ex-1")).toBe("b5a2e378-b8c0-59eb-a866-1329bd0a67e1");
  expect(exampleUuid(OWNER, "ex-1", 1)).toBe("73f20524-795f-53a9-a26d-f2fdd43feb75");
  expect(exampleUuid(OWNER, 'é "😀"')).toBe("0f4d5b45-6133-5496-93e1-e0c5cc03ab40");
  expect(runUuid(OWNER, "run-1")).toBe("9df0e178-4aec-5ec6-ab64-f71e52b5fc01");
  expect(feedbackUuid(OWNER, "correctness")).toBe("9d28c620-deb0-5971-8b27-7600847e7706");
  expect(feedbackUuid(OWNER, "correctness", "fb-1")).toBe("7f46fe62-1cd1-5075-8f38-800c7e95087a");
  expect(comparisonUuid(OWNER, [SECOND, FIRST], "cmp-1")).toBe("c9a558eb-0605-5c27-a731-dc3727c44fda");
  expect(queueUuid(OWNER, "release-review", 0)).toBe("5392ef1e-36e2-5113-acbc-5682f21994ad");
});

it("agrees with the uuid library for any owner and name", () => {
  const agrees = (owner, id) => runUuid(owner, id) === v5(JSON.stringify(["run", id]), owner);
  fc.assert(fc.property(fc.uuid({ version: 4 }), name, agrees), { seed: 1 });
});

it("uses a UUID as it is, in lower case", () => {
  expect(runUuid(OWNER, SECOND.toUpperCase())).toBe(SECOND);
  expect(exampleUuid(OWNER, SECOND)).toBe(SECOND);
});

it("gives one name other ids under another owner, kind or generation", () => {
  const allDiffer = (id, key) => {
    const ids = [
      runUuid(FIRST, id),
      runUuid(SECOND, id),
      exampleUuid(FIRST, id),
      exampleUuid(FIRST, id, 1),
      feedbackUuid(FIRST, id),
      feedbackUuid(FIRST, key, id),
    ];
    return ids.every(isUuid) && new Set(ids).size === ids.length;
  };
  fc.assert(fc.property(name, name, allDiffer), { seed: 2 });
});
