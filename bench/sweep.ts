// Every task and command, at 10 and 1,000 items, with small and with 30 kB rows.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { both, type Contender, chosen, compare, type Job, ours } from "./lib/compare.ts";
import { CODE, type Given, KEY, rows } from "./lib/data.ts";
import { printHeader, printRow } from "./lib/measure.ts";
import * as prepare from "./lib/prepare.ts";
import { COMMAND, stage } from "./lib/stage.ts";

const SIZES = [10, 1000].flatMap((count) => [0, 30_000].map((rowBytes) => ({ count, rowBytes })));
const FOLDER = join(tmpdir(), `langsmith-sweep-${process.pid}`);

function file(name: string, text: string): string {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, name), text);
  return join(FOLDER, name);
}

const command = (args: (given: Given) => string[]): Contender[] => [(given) => [COMMAND, ...args(given)]];
const csv = (given: Given): string =>
  file(
    "rows.csv",
    `id,question,answer,${KEY}\n${[...rows(given)].map(({ id, inputs }) => `${id},${inputs.question},${inputs.n},1`).join("\n")}`,
  );
const policy = (): string => file("policy.json", JSON.stringify({ maximumDrop: { [KEY]: 0.5 } }));
const wanted = ({ name }: Given): string =>
  file(
    "evaluators.json",
    JSON.stringify({
      evaluators: [{ name, type: "code", code: CODE, rules: [{ projectName: name, samplingRate: 1 }] }],
    }),
  );
const config = (given: Given): string => {
  const dataset = JSON.stringify({ name: given.name, file: csv(given), inputs: ["question"] });
  const app = `target: () => "x", evaluators: [() => ({ key: "${KEY}", score: 1 })], concurrency: 16`;
  return file(
    "release.config.ts",
    `export default { dataset: ${dataset}, ${app}, policy: { minimumScores: { ${KEY}: 1 } } };`,
  );
};

const job = (title: string, given: prepare.Prepare, contenders: Contender[]): Job => ({
  title,
  prepare: given,
  contenders,
});
const BULK: Job[] = [
  job("upsertExamples, new", prepare.emptyDataset, both("upload")),
  job("upsertExamples, changed", prepare.examples, both("update")),
  job("listExamples", prepare.examples, both("read")),
  job("syncExamples, unchanged", prepare.examples, ours("sync")),
  job("runExperiment", prepare.examples, both("experiment")),
  job("logExperimentRuns", prepare.emptyExperiment, both("store")),
  job("getExperimentStats", prepare.closed, both("stats")),
  job("awaitExperiment", prepare.closed, ours("await")),
  job("gateExperiment", prepare.closed, ours("gate")),
  job("assessExperiment", prepare.baseline, both("assess")),
  job("startReview", prepare.runs, both("queue")),
  job("checkReview", prepare.reviewed, both("progress")),
  job("captureRuns", prepare.runs, ours("capture")),
  job("inspectTraces", prepare.runs, ours("inspect")),
  job(
    "command: dataset sync",
    prepare.nothing,
    command((given) => ["dataset", "sync", csv(given), "--name", given.name, "--input", "question"]),
  ),
  job(
    "command: gate, files",
    prepare.nothing,
    command((given) => [
      "gate",
      "--candidate",
      csv(given),
      "--baseline",
      file("base.csv", `id,${KEY}\n${[...rows(given)].map(({ id }) => `${id},1`).join("\n")}`),
      "--policy",
      policy(),
    ]),
  ),
  job(
    "command: gate, experiments",
    prepare.baseline,
    command((given) => [
      "gate",
      "--candidate",
      `experiment:${given.experimentId}`,
      "--baseline",
      `experiment:${given.baselineId}`,
      "--policy",
      policy(),
    ]),
  ),
  job(
    "command: release",
    prepare.nothing,
    command((given) => ["release", "--config", config(given), "--revision", "r1"]),
  ),
];
// These touch one record, whatever the size of the dataset.
const SINGLE: Job[] = [
  job("ensureDataset", prepare.nothing, both("dataset")),
  job("ensureExperiment", prepare.emptyDataset, both("open")),
  job("closeExperiment", prepare.runs, both("close")),
  job("addFeedback", prepare.runs, both("feedback")),
  job("createComparison", prepare.baseline, both("compare")),
  job("pushPrompt", prepare.nothing, ours("prompt")),
  job("ensureEvaluator", prepare.nothing, both("evaluator")),
  job("listEvaluators", prepare.evaluator, ours("evaluators")),
  job("updateEvaluator", prepare.evaluator, ours("rename")),
  job("attachEvaluator", prepare.evaluator, ours("attach")),
  job("detachEvaluator", prepare.evaluator, ours("detach")),
  job("deleteEvaluator", prepare.evaluator, ours("delete")),
  job("planEvaluators", prepare.runs, ours("plan")),
  job("applyEvaluators", prepare.runs, ours("apply")),
  job(
    "command: evaluators inspect",
    prepare.runs,
    command(({ name }) => ["evaluators", "inspect", "--project", name]),
  ),
  job(
    "command: evaluators list",
    prepare.evaluator,
    command(() => ["evaluators", "list"]),
  ),
  ...["try", "plan", "apply"].map((verb) =>
    job(
      `command: evaluators ${verb}`,
      prepare.runs,
      command((given) => ["evaluators", verb, wanted(given)]),
    ),
  ),
];

async function cell(each: Job, size: (typeof SIZES)[number]): Promise<string> {
  return (await compare(each, size, 3)).map(({ ms }) => Math.round(ms).toLocaleString("en")).join(" / ");
}

await stage();
try {
  printHeader(
    "Median ms, ours / SDK",
    ...SIZES.map(({ count, rowBytes }) => `${count} × ${rowBytes ? "30 kB" : "small"}`),
  );
  for (const each of chosen(BULK)) {
    const cells: string[] = [];
    for (const size of SIZES) cells.push(await cell(each, size));
    printRow(each.title, ...cells);
  }
  console.log();
  printHeader("One record", "Median ms, ours / SDK");
  for (const each of chosen(SINGLE)) printRow(each.title, await cell(each, { count: 10, rowBytes: 0 }));
} finally {
  rmSync(FOLDER, { recursive: true, force: true });
}
