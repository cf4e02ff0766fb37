// A sync, experiments and releases of 10,000 and 100,000 examples of 1 kB, at default settings, with LangSmith's rate limits
// enforced. An argument gives another size in place of 100,000.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureDataset, syncExamples } from "@render-lab/tasks-langsmith";
import { worker } from "./lib/compare.ts";
import { type Given, rows } from "./lib/data.ts";
import { printHeader, printRow, type Sample, sample } from "./lib/measure.ts";
import { type Server, startServer } from "./lib/server.ts";
import { COMMAND, stage } from "./lib/stage.ts";

const LARGE = Number(process.argv[2] ?? 100_000);
const SMALL = LARGE / 10;
const ROW_BYTES = 1000;
const [MAX_MB, MAX_TRACED_MB, MAX_RATIO] = [300, 400, 12];
/** The limits are per minute, and each job is to have them to itself. */
const WINDOW_MS = 61_000;
/** Outside git, so that a release is a mainline one on any branch. */
const FOLDER = mkdtempSync(join(tmpdir(), "langsmith-scale-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

async function withServer<Result>(work: (server: Server) => Promise<Result>): Promise<Result> {
  const server = await startServer({ rateLimits: true });
  return work(server).finally(server.stop);
}

function writeRows(count: number): string {
  const path = join(FOLDER, "rows.jsonl");
  writeFileSync(path, [...rows({ count, rowBytes: ROW_BYTES })].map((row) => JSON.stringify(row)).join("\n"));
  return path;
}

async function inOwnWindow(server: Server, count: number, args: string[]): Promise<Sample> {
  if (count > 10_000) await sleep(WINDOW_MS);
  return sample(server, args);
}

async function measureParts(server: Server, count: number): Promise<Record<string, Sample>> {
  const { id: datasetId } = await ensureDataset({ name: "scale" }, server.options);
  const given = { count, rowBytes: ROW_BYTES, name: "scale", datasetId } as Given;
  const sync = [COMMAND, "dataset", "sync", writeRows(count), "--name", "scale"];
  const run = (file: string, job: string): Promise<Sample> => inOwnWindow(server, count, worker(file, job)(given));
  return {
    "dataset sync": await sample(server, sync),
    "dataset sync, unchanged": await sample(server, sync),
    runExperiment: await run("ours", "experiment"),
    "traced, 3 child runs each": await run("at-scale", "traced"),
    "traced, resumed to score all": await run("at-scale", "traced-resumed"),
  };
}

async function measureReleases(server: Server, count: number): Promise<Record<string, Sample>> {
  const config = join(FOLDER, "release.config.mjs");
  const settings = { dataset: { name: "scale", file: writeRows(count) }, policy: { maximumDrop: { correct: 0.05 } } };
  const app = "target: () => ({ answer: 1 }), evaluators: { correct: () => ({ score: 1 }) }";
  writeFileSync(config, `export default { ...${JSON.stringify(settings)}, ${app} };`);
  const release = [COMMAND, "release", "--config", config, "--revision", "r1"];
  return {
    "release, the first": await sample(server, [...release, "--no-baseline"]),
    "release, against that baseline": await inOwnWindow(server, count, release),
  };
}

async function measure(count: number): Promise<Record<string, Sample>> {
  const parts = await withServer((server) => measureParts(server, count));
  return { ...parts, ...(await withServer((server) => measureReleases(server, count))) };
}

function meetsGoal(title: string, { ms, peakMb, limited }: Sample, smallMs: number): boolean {
  if (limited > 0) return false;
  // The rate limits set a large release's time, and its report needs every row.
  if (title.startsWith("release")) return true;
  return title.startsWith("traced") ? peakMb < MAX_TRACED_MB : ms / smallMs <= MAX_RATIO && peakMb < MAX_MB;
}

/** A process that needs more than this heap aborts, and the benchmark with it. */
async function measureLargeOutputs(server: Server): Promise<Sample[]> {
  const size = { count: 500, rowBytes: 0 };
  const { dataset } = await syncExamples({ datasetName: "wordy", examples: () => rows(size) }, server.options);
  const given = { ...size, name: "wordy", datasetId: dataset?.id } as Given;
  const run = (job: string): Promise<Sample> =>
    sample(server, ["--max-old-space-size=256", ...worker("at-scale", job)(given)]);
  return [await run("wordy"), await run("wordy-resumed")];
}

await stage();
const small = await measure(SMALL);
const large = await measure(LARGE);
const sizes = [SMALL, LARGE].map((count) => `${count.toLocaleString("en")}, ms`);
printHeader("Job", ...sizes, "Ratio", "Peak MB", "Requests", "Answered 429", "Goal");
for (const [title, result] of Object.entries(large)) {
  const { ms } = small[title] as Sample;
  const isMet = meetsGoal(title, result, ms);
  const ratio = `${(result.ms / ms).toFixed(1)}x`;
  printRow(title, ms, result.ms, ratio, result.peakMb, result.requests, result.limited, isMet ? "met" : "missed");
  if (!isMet) process.exitCode = 1;
}

const [first, resumed] = (await withServer(measureLargeOutputs)).map(({ peakMb }) => Math.round(peakMb));
console.log(`\n500 outputs of 500 kB, with a heap of 256 MB: ${first} MB at the peak, and ${resumed} MB when resumed.`);
