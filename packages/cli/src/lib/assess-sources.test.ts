import { linkSync, symlinkSync } from "node:fs";
import { renderReport } from "@render-lab/langsmith-gate/report";
import { file, scratch } from "@render-lab/langsmith-test-support/scratch";
import { afterEach, expect, it, vi } from "vitest";
import { assessSources } from "./assess-sources.ts";

afterEach(() => vi.restoreAllMocks());

const drop = { maximumDrop: { correct: 0.1 } };
const floor = { minimumScores: { correct: 0.5 } };
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const table = `id,correct\n${lines(100, (at) => `${at},1`)}`;
const results = file("results.csv", table);

it("refuses one file as both sides, by any path or link", async () => {
  symlinkSync(results, `${scratch}/soft.csv`);
  linkSync(results, `${scratch}/hard.csv`);
  for (const name of ["results.csv", "./results.csv", "soft.csv", "hard.csv"]) {
    const sources = { candidate: results, baseline: `${scratch}/${name}` };
    await expect(assessSources(sources, drop)).rejects.toThrow("the same file");
  }
});

it("judges an identical table, which a deterministic app gives, and says that it is identical", async () => {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  expect((await assessSources({ candidate: results, baseline: file("again.csv", table) }, drop)).passed).toBe(true);
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining("are identical"));
});

it("refuses a copy of a log as its baseline, and names the format that it read", async () => {
  const samples = [{ id: 1, scores: { correct: { value: "C" } } }];
  const log = JSON.stringify({ version: 2, status: "success", results: { total_samples: 1 }, samples });
  const [candidate, baseline] = [file("log.json", log), file("copy.json", log)];
  await expect(assessSources({ candidate, baseline }, drop)).rejects.toThrow("copies of one evaluation");
  expect((await assessSources({ candidate }, floor)).candidate.label).toBe(`${candidate} (Inspect log)`);
});

it("compares two parts of one file only where they cannot overlap", async () => {
  const both = file("both.csv", `id,model,topic,correct\n${lines(100, (at) => `${at},old,a,1\n${at},new,a,0`)}`);
  const sources = { candidate: both, baseline: both, select: { model: "new" } };
  const report = await assessSources({ ...sources, baselineSelect: { model: "old" } }, drop);
  expect([report.verdict, report.baseline.label]).toEqual(["fail", `${both} (model=old)`]);
  await expect(assessSources(sources, drop)).rejects.toThrow("the same file");
  const overlapping = { ...sources, baselineSelect: { model: "new", topic: "a" } };
  await expect(assessSources(overlapping, drop)).rejects.toThrow("the same file");
});

it("needs no id for a floor, and pairs by --id", async () => {
  const candidate = file("new.csv", "user_input,response,correct\nA?,x,0\nB?,y,1\n");
  const baseline = file("old.csv", "user_input,response,correct\nB?,y,1\nA?,z,1\n");
  expect((await assessSources({ candidate }, floor)).passed).toBe(true);
  await expect(assessSources({ candidate, baseline }, floor)).rejects.toThrow("name a column with --id");
  expect((await assessSources({ candidate, baseline, id: "user_input" }, drop)).worsened).toMatchObject([{ id: "A?" }]);
});

it.each([
  ["user_input", "diagnosis", false],
  ["case", "Roe asks about her test", false],
  ["case", "jane@example.com", false],
  ["case", "refunds/7", true],
])("with --id %s, posts the id %s only if it is no user's text", async (id, value, isPosted) => {
  const [candidate, baseline] = [0, 1].map((score) => file(`${score}.csv`, `${id},correct\n${value},${score}\n`));
  const report = await assessSources({ candidate, baseline, id }, drop);
  const name = value.split(/\W/)[0];
  for (const format of ["markdown", "terminal"]) {
    expect(renderReport(report, format).includes(name)).toBe(isPosted);
    expect(renderReport(report, format, { showContent: true })).toContain(name);
  }
  for (const format of ["html", "json"]) expect(renderReport(report, format)).toContain(value);
});

it("fails a file that was cut short, where the policy states expectedRuns", async () => {
  const policy = { ...floor, expectedRuns: 100 };
  expect((await assessSources({ candidate: results }, policy)).verdict).toBe("pass");
  expect((await assessSources({ candidate: file("cut.csv", "id,correct\n0,1\n") }, policy)).verdict).toBe("fail");
});

it("counts an example in each of its splits", async () => {
  const candidate = file("splits.csv", 'id,split,correct\n1,dev,1\n2,dev,1\n3,"dev,test",0\n');
  const { checks } = await assessSources({ candidate }, { ...floor, slices: ["split"] });
  const floors = checks.filter(({ slice, metric }) => slice && metric === "minimumScores");
  expect(floors.map(({ slice, actual }) => [slice.value, actual]).sort()).toEqual([
    ["dev", expect.closeTo(2 / 3, 4)],
    ["test", 0],
  ]);
});

it("fails an error rate of 0 where every status is an error", async () => {
  const candidate = file("status.csv", "id,status\n1,error\n2,error\n");
  expect((await assessSources({ candidate }, { maximumErrorRate: 0 })).verdict).toBe("fail");
});

it.each([
  [{ candidate: "experiment:a", select: { model: "x" } }, "--select needs"],
  [{ candidate: results, baselineSelect: { model: "x" } }, "--baseline-select needs"],
  [{ candidate: "experiment:a", id: "key" }, "--id applies"],
])("refuses an option that would have no effect (%#)", async (sources, message) => {
  await expect(assessSources(sources, floor)).rejects.toThrow(message);
});
