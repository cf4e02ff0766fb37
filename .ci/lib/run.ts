import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { startEmulator } from "../../packages/emulator/src/index.ts";

export interface RunOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv | undefined;
  /** Default: five minutes. */
  timeoutMs?: number;
  /** Default: 0. */
  exitCode?: number;
  /** Any output is a failure. Default: false. */
  silent?: boolean;
}

/** No check may reach a real account through the caller's variables, or take the caller's pull request for its own. */
const CLEAN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(LANGSMITH|LANGCHAIN|RENDER|OPENAI|ANTHROPIC)_|^(NODE_PATH|GITHUB_ACTIONS|GITLAB_CI)$/.test(name),
  ),
);

/** Resolves to the command's standard output, or rejects with all that it printed. */
export async function run(command: string, args: readonly string[], options: RunOptions): Promise<string> {
  const { cwd, env, timeoutMs = 300_000, exitCode = 0, silent = false } = options;
  const child = spawn(command, args, {
    cwd,
    env: { ...CLEAN_ENV, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: timeoutMs,
    killSignal: "SIGKILL",
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  if (code === exitCode && silent) assert.equal(stdout + stderr, "", `${args.join(" ")} printed:\n${stdout}${stderr}`);
  if (code === exitCode) return stdout;
  const ending = child.killed ? `did not end within ${timeoutMs / 1000} s` : `exited with ${code}, not ${exitCode}`;
  throw new Error(`${[command, ...args].join(" ")} ${ending}\n${stdout}${stderr}`);
}

export function git(cwd: string, ...args: string[]): Promise<string> {
  const identity = ["-c", "user.name=CI", "-c", "user.email=ci@localhost", "-c", "commit.gpgSign=false"];
  return run("git", [...identity, ...args], { cwd }).then((output) => output.trim());
}

/** Gives `work` the variables that point at a fresh emulator. */
export async function withEmulator(
  work: (env: NodeJS.ProcessEnv) => Promise<unknown>,
  secrets: string[] = [],
): Promise<void> {
  const emulator = await startEmulator({ secrets });
  try {
    await work({ LANGSMITH_ENDPOINT: emulator.url, LANGSMITH_API_KEY: emulator.apiKey });
  } finally {
    await emulator.close();
  }
}

/** Prints the outcome. A failure sets the exit code and lets the other checks go on. */
async function check(title: string, work: () => unknown): Promise<void> {
  try {
    await work();
    console.log(`ok    ${title}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL  ${title}\n${(error as Error).message.trimEnd().replace(/^/gm, "      ")}`);
  }
}

/** The checks whose titles hold one of the command's arguments, or all of them where it has none. */
export function pickedByArguments<Check>(checks: Record<string, Check>): Record<string, Check> {
  const words = process.argv.slice(2);
  const picked = Object.entries(checks).filter(([title]) => words.length === 0 || words.some((w) => title.includes(w)));
  if (picked.length === 0) throw new Error(`No check has "${words.join('" or "')}" in its title.`);
  return Object.fromEntries(picked);
}

/** Two at a time, as a check often waits. */
export async function checkAll(checks: Record<string, () => unknown>): Promise<void> {
  const queue = Object.entries(checks).values();
  async function worker(): Promise<void> {
    for (const [title, work] of queue) await check(title, work);
  }
  await Promise.all([worker(), worker()]);
}

const SCRATCH = realpathSync(mkdtempSync(join(tmpdir(), "langsmith-tasks-")));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

/** An empty folder outside the checkout, removed on exit. */
export function scratchFolder(): string {
  return mkdtempSync(join(SCRATCH, "folder-"));
}

export function write(file: string, content: string | object, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2), { mode });
}
