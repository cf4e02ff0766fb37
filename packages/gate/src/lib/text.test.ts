import { expect, test } from "vitest";
import { clip, nearestName } from "./text.ts";

test.each([
  ["max_drop", "maximumDrop"],
  ["slice", "slices"],
  ["timeout", undefined],
])("the name nearest to %s is %s", (name, nearest) => {
  expect(nearestName(name, ["minimumScores", "maximumDrop", "slices"])).toBe(nearest);
});

test.each(["😀", "👩‍👩‍👧", "🇫🇷", "👍🏽"])("clipping never splits %s", (emoji) => {
  for (let length = 1; length < 30; length++) {
    const clipped = clip(emoji.repeat(20), length);
    expect(clipped.replaceAll(emoji, "")).toBe("…");
    expect(clipped.length).toBeLessThanOrEqual(length);
  }
});
