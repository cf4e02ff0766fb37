// A team's repository with the pack installed, and the command as their CI runs it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { installSdk } from "@render-lab/langsmith-test-support/render/install-sdk";
import type { Emulator } from "../../packages/emulator/src/index.ts";
import type { GateReport } from "../../packages/gate/src/index.ts";
import { PACK, ROOT } from "../../scripts/workspace.ts";
import { pnpm } from "../lib/artifacts.ts";
import { newProject } from "../lib/consumer.ts";
import { git, scratchFolder, write } from "../lib/run.ts";

export const EXAMPLES = 1000;
const PATIENCE_MS = 240_000;

export interface Ending {
  code: number | null;
  log: string;
  report: GateReport | undefined;
}

export async function until(what: string, holds: () => unknown): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await setTimeout(50)) {
    if (Date.now() > deadline) throw new Error(`Waited in vain until ${what}.`);
  }
}

/** The config lies in a folder below the one that the service starts in. */
export async function createProject(): Promise<string> {
  const tarball = join(scratchFolder(), "pack.tgz");
  await pnpm(ROOT, ["pack", "--out", tarball]);
  const project = await newProject([`${PACK}@file:${tarball}`]);
  await installSdk(project);
  cpSync(join(ROOT, ".ci/render/project"), join(project, "evals"), { recursive: true });
  const rows = Array.from({ length: EXAMPLES }, (_, index) => `q${index + 1},${index + 1},${2 * (index + 1)}\n`);
  write(join(project, "evals/doubles.csv"), `id,n,double\n${rows.join("")}`);
  write(join(project, ".gitignore"), "node_modules\nrelease-reports\n");
  await git(project, "init", "--initial-branch=main");
  return project;
}

/** Commits an app that gets every so many examples wrong. */
export async function commitApp(project: string, wrongEvery: number, message: string): Promise<string> {
  write(join(project, "evals/app.json"), { wrongEvery, message });
  await git(project, "add", ".");
  await git(project, "commit", "-m", message);
  return git(project, "rev-parse", "HEAD");
}

export function readReport(project: string): GateReport | undefined {
  const path = join(project, "evals/release-reports/report.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8") || "null") : undefined;
}

/** Each start is a new CI job, which finds nothing of an earlier one on its disk. */
export function startCommand(
  project: string,
  flags: readonly string[],
  env: NodeJS.ProcessEnv,
): { child: ChildProcess; ending: Promise<Ending> } {
  for (const left of ["release-reports", ".langsmith-tasks"])
    rmSync(join(project, "evals", left), { recursive: true, force: true });
  const args = ["node_modules/.bin/langsmith-tasks", "release", "--config", "evals/release.config.mjs", ...flags];
  const child = spawn(process.execPath, args, {
    cwd: project,
    env: { PATH: process.env.PATH, ...env },
    timeout: PATIENCE_MS,
    killSignal: "SIGKILL",
  });
  const ending = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]).then(
    ([out, err, [code]]): Ending => ({ code, log: err + out, report: readReport(project) }),
  );
  return { child, ending };
}

/** Plays reviewers who approve whatever waits in a queue. */
export async function approveAll(emulator: Emulator): Promise<void> {
  const reply = await fetch(`${emulator.url}/api/v1/annotation-queues`, { headers: { "x-api-key": emulator.apiKey } });
  for (const { id: queueId } of (await reply.json()) as { id: string }[]) {
    emulator.review({ queueId, scores: { approved: 1 } });
  }
}
