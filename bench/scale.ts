// A sync and an experiment of 10,000 and 100,000 examples of 1 kB, at default settings, with LangSmith's rate limits enforced.
import { writeFileSync } from "node:fs";
import { ensureDataset } from "@render-lab/tasks-langsmith";
import { worker } from "./lib/compare.ts";
import { type Given, rows } from "./lib/data.ts";
import { printHeader, printRow, type Sample, sample } from "./lib/measure.ts";
import { startServer } from "./lib/server.ts";
import { COMMAND, stage, workerPath } from "./lib/stage.ts";

const [SMALL, LARGE] = [10_000, 100_000];
const [MAX_MB, MAX_RATIO] = [300, 12];
/** The limits are per minute, and each job is to have them to itself. */
const WINDOW_MS = 61_000;

async function measure(count: number): Promise<Record<string, Sample>> {
  const server = await startServer({ rateLimits: true });
  try {
    const { id: datasetId } = await ensureDataset({ name: "scale" }, server.options);
    const given = { count, rowBytes: 1000, name: "scale", datasetId } as Given;
    const path = workerPath("rows").replace(/js$/, "jsonl");
    writeFileSync(path, [...rows(given)].map((row) => JSON.stringify(row)).join("\n"));
    const sync = [COMMAND, "dataset", "sync", path, "--name", "scale"];
    const samples = {
      "dataset sync": await sample(server, sync),
      "dataset sync, unchanged": await sample(server, sync),
    };
    if (count === LARGE) await new Promise((resolve) => setTimeout(resolve, WINDOW_MS));
    return { ...samples, runExperiment: await sample(server, worker("ours", "experiment")(given)) };
  } finally {
    server.stop();
  }
}

await stage();
const [small, large] = [await measure(SMALL), await measure(LARGE)];
printHeader("Job", "10,000, ms", "100,000, ms", "Ratio", "Peak MB", "Requests", "Answered 429", "Goal");
for (const [title, result] of Object.entries(large)) {
  const { ms } = small[title] as Sample;
  const isMet = result.ms / ms <= MAX_RATIO && result.peakMb < MAX_MB && result.limited === 0;
  printRow(
    title,
    ms,
    result.ms,
    `${(result.ms / ms).toFixed(1)}x`,
    result.peakMb,
    result.requests,
    result.limited,
    isMet ? "met" : "missed",
  );
  if (!isMet) process.exitCode = 1;
}
