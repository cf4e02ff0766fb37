import { expect, it } from "vitest";
import { joinMetadata, splitMetadata } from "./marks.ts";

const marks = {
  name: "ex-1",
  generation: 2,
  moved: true,
  digest: "d",
  inputs: "i",
  version: "v",
  supersedes: "s",
  evaluator: "e",
  results: 1,
  format: 1,
  expected: 3,
};
const stored = {
  topic: "math",
  langsmith_tasks_name: "ex-1",
  langsmith_tasks_generation: 2,
  langsmith_tasks_moved: true,
  langsmith_tasks_digest: "d",
  langsmith_tasks_inputs: "i",
  langsmith_tasks_version: "v",
  langsmith_tasks_supersedes: "s",
  langsmith_tasks_evaluator: "e",
  langsmith_tasks_results: 1,
  langsmith_tasks_format: 1,
  langsmith_tasks_expected: 3,
};

it("keeps the stored metadata keys", () => {
  expect(joinMetadata({ topic: "math" }, marks)).toEqual(stored);
  expect(splitMetadata(stored)).toEqual({ metadata: { topic: "math" }, marks });
});

it("ignores a mark that someone has edited into another type", () => {
  expect(splitMetadata({ langsmith_tasks_name: 7 }).marks.name).toBeUndefined();
});
