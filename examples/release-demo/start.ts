// Runs `langsmith-tasks release` on three versions of the example app.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Emulator, startEmulator } from "@render-lab/langsmith-emulator";

const USAGE = `Usage: npx pnpm@10 start [--data FILE [--input COLUMN] [--output COLUMN]] [--live]

  --data FILE      your own questions and answers: CSV, TSV, JSON or JSON Lines
  --input COLUMN   the question's column, where its name does not say so
  --output COLUMN  the answer's column, likewise
  --live           use the workspace of LANGSMITH_API_KEY and a real reviewer, instead of the emulator`;

const VERSIONS = {
  v1: "today's version, the baseline",
  v2: "learns number words, and misreads 1,200 on the way",
  v3: "learns number words, and keeps thousands",
};
const VERDICTS = ["may ship", "blocked: it failed the gate", "blocked: too few examples to tell"];
const BROKEN = 3;

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

async function runCommand(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const command = [...process.execArgv, here("../../packages/cli/src/bin.ts"), ...args];
  const [code] = await once(
    spawn(process.execPath, command, { env: { ...process.env, ...env }, stdio: "inherit" }),
    "exit",
  );
  return code ?? BROKEN;
}

/** Stands in for a person, who here approves any answer that is a number. */
function playReviewer(emulator: Emulator, queueName: string): NodeJS.Timeout {
  return setInterval(() => {
    const isQueued = emulator.requests.some(({ method, path }) => method === "POST" && path.endsWith("/items"));
    if (!isQueued) return;
    emulator.clearRequests();
    console.log("(The emulator plays the reviewer.)");
    emulator.review({ queueName, scores: (run) => ({ approved: /^\d+$/.test(String(run.outputs?.answer)) ? 1 : 0 }) });
  }, 500);
}

async function main(): Promise<number> {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const args = process.argv.slice(2).filter((arg) => arg !== "--");
  const { data, input, output, live, help } = parseArgs({
    args,
    options: { data: text, input: text, output: text, live: flag, help: flag },
  }).values;
  if (help) {
    console.log(USAGE);
    return 0;
  }

  const file = data ? resolve(process.env.INIT_CWD ?? ".", data) : here("questions.csv");
  const dataset = {
    name: `demo-${parse(file).name}`,
    file,
    inputs: input ? [input] : undefined,
    outputs: output ? [output] : undefined,
  };
  const sources = [file, here("app.ts"), here("release.config.ts")].map((path) => readFileSync(path));
  const digest = createHash("sha256")
    .update(Buffer.concat(sources))
    .update(JSON.stringify([input, output]))
    .digest("hex")
    .slice(0, 8);
  const experimentOf = (version: string): string => `${dataset.name}-${version}-${digest}`;

  const emulator = live ? undefined : await startEmulator();
  const server = emulator && {
    LANGSMITH_ENDPOINT: emulator.url,
    LANGSMITH_API_KEY: emulator.apiKey,
    LANGSMITH_WORKSPACE_ID: "",
  };
  console.log(
    emulator
      ? "Using an embedded LangSmith emulator. It has no UI, so its links do not open."
      : "Using your LangSmith workspace.",
  );
  const summary: string[] = [];
  for (const [version, change] of Object.entries(VERSIONS)) {
    console.log(`\n=== ${version}: ${change} ===\n`);
    const name = experimentOf(version);
    const flags = ["--config", here("release.config.ts"), "--name", name, "--revision", `${version}-${digest}`];
    if (version !== "v1") flags.push("--baseline", experimentOf("v1"));
    const reviewer = emulator && playReviewer(emulator, name);
    const code = await runCommand(["release", ...flags], {
      ...server,
      APP_VERSION: version,
      DEMO_DATASET: JSON.stringify(dataset),
    });
    clearInterval(reviewer);
    if (code >= BROKEN) return BROKEN;
    summary.push(`${version} ${VERDICTS[code]}\n   ${here(`release-reports/${version}/report.html`)}`);
  }
  console.log(`\n=== Verdicts, and the HTML report of each ===\n\n${summary.join("\n")}`);
  return 0;
}

process.exit(
  await main().catch((error: Error): number => {
    console.error(`error: ${error.message}\n\n${USAGE}`);
    return BROKEN;
  }),
);
