// Usage: pnpm check:start [WORD ...]
// A newcomer's way: the README's steps, the demo, the starter and the GitHub action. It needs actionlint and shellcheck.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { parse, stringify } from "yaml";
import { startEmulator } from "../packages/emulator/src/index.ts";
import { PACK, ROOT, TSC } from "../scripts/workspace.ts";
import { withKey, withoutKey, withReview, withTrouble } from "./lib/action-stories.ts";
import { gitUrl } from "./lib/artifacts.ts";
import { checkAll, git, pickedByArguments, run, scratchFolder, write } from "./lib/run.ts";

/** Where the README has the reader put an address. */
const CLONE = "git+file:///path/to/clone";

function applyDiff(dir: string, diff: string): void {
  const [, file = "", from = "", to = ""] = /^ *\/\/ (.+)\n-(.+)\n\+(.+)\n$/.exec(diff) ?? [];
  const before = readFileSync(join(dir, file), "utf8");
  assert(before.includes(from), `${file} has no line ${from}`);
  write(join(dir, file), before.replace(from, to));
}

/** Runs the fences of the README's first section. A command exits with 0 unless its comment says otherwise. */
async function followReadme(): Promise<string> {
  const [dir, url] = [scratchFolder(), await gitUrl()];
  const section = readFileSync(join(ROOT, "README.md"), "utf8").split(/^## /m)[1] ?? "";
  const fences = new MarkdownIt().parse(section, {}).filter(({ type }) => type === "fence");
  assert.deepEqual(
    fences.map(({ info }) => info),
    ["sh", "diff", "sh", "text"],
  );
  const env = { npm_config_audit: "false", npm_config_prefer_offline: "true" };
  let output = "";
  for (const { info, content } of fences) {
    if (info === "diff") applyDiff(dir, content);
    for (const line of content.split("\n").filter((each) => each.trim() !== "" && each.trim() !== "…")) {
      const exitCode = Number(/# exits with (\d)/.exec(line)?.[1] ?? 0);
      if (info === "sh") output = await run("bash", ["-c", line.replace(CLONE, url)], { cwd: dir, env, exitCode });
      if (info === "text") assertShown(line, output, dir);
    }
  }
  return dir;
}

/** Into a pipe, the command prints no inputs or outputs. So an example's fields are looked up in the HTML report. */
function assertShown(line: string, output: string, dir: string): void {
  const field = /^ {6}\w+ +(.+)/.exec(line)?.[1];
  const shown = field ? readFileSync(join(dir, "release-reports/report.html"), "utf8") : output;
  assert(squeezed(shown).includes(squeezed(field ?? line)), `It does not show: ${line}\n${output}`);
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

let following: Promise<string> | undefined;
const installed = (): Promise<string> => (following ??= followReadme());

/** The folder is below the README's project, and so finds the pack. */
async function starterIn(name: string, manifest: object): Promise<string> {
  const dir = join(await installed(), name);
  write(join(dir, "package.json"), manifest);
  await run(join(dir, "../node_modules/.bin/langsmith-tasks"), ["init"], { cwd: dir });
  return dir;
}

async function checkStarter(type: string): Promise<void> {
  const dir = await starterIn(type, { type });
  const types = { typeRoots: [join(ROOT, "node_modules/@types")], types: ["node"] };
  write(join(dir, "tsconfig.json"), { compilerOptions: { strict: true, module: "NodeNext", noEmit: true, ...types } });
  await run(process.execPath, [TSC], { cwd: dir });
  await run(join(dir, "../node_modules/.bin/langsmith-tasks"), ["release", "--emulator"], { cwd: dir });
}

async function checkDemo(): Promise<void> {
  const emulator = await startEmulator();
  const env = { LANGSMITH_ENDPOINT: emulator.url, LANGSMITH_API_KEY: emulator.apiKey, TMPDIR: scratchFolder() };
  const output = await run("npx", ["--yes", "pnpm@10", "start"], { cwd: ROOT, env }).finally(() => emulator.close());
  assert.match(
    output,
    /Pass: [\s\S]*pay\|order[\s\S]*Fail: [\s\S]*Candidate +billing[\s\S]*Exit code 1\. .*report\.html/,
  );
  assert(output.split("\n").length <= 40, `It is longer than a screenful:\n${output}`);
  assert.deepEqual(emulator.requests, [], "It used the environment's workspace.");
}

/** actionlint reads a local action's inputs but not its steps, so those get a workflow of their own. */
function asWorkflow(): string {
  const { inputs, runs } = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
  const declared = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }]));
  const jobs = { action: { "runs-on": "ubuntu-latest", steps: runs.steps } };
  return stringify({ on: { workflow_call: { inputs: declared } }, jobs });
}

async function lintWorkflows(): Promise<void> {
  const [dir, packages] = [scratchFolder(), join(await installed(), "node_modules")];
  const lint = (exitCode = 0): Promise<string> => run("actionlint", [], { cwd: dir, exitCode });
  await git(dir, "init");
  for (const folder of [dir, join(dir, "apps/my bot")]) {
    mkdirSync(folder, { recursive: true });
    cpSync(join(packages, PACK, "action.yml"), join(folder, "node_modules", PACK, "action.yml"));
    await run(join(packages, ".bin/langsmith-tasks"), ["init"], { cwd: folder });
  }
  const workflows = join(dir, ".github/workflows");
  write(join(workflows, "steps.yml"), asWorkflow());
  assert.equal(readdirSync(workflows).length, 3);
  await lint();

  // It must have read the action, and have shellcheck at hand.
  const starter = readFileSync(join(workflows, "release-check.yml"), "utf8");
  write(join(workflows, "wrong.yml"), starter.replace("emulator:", "emulatr:").replace("npm install", "cd $HOME/*"));
  assert.match(await lint(1), /shellcheck[\s\S]*"emulatr" is not defined/);
}

await checkAll(
  pickedByArguments({
    "the README's steps": installed,
    "the demo": checkDemo,
    "the starter as an ES module": () => checkStarter("module"),
    "the starter in CommonJS": () => checkStarter("commonjs"),
    "actionlint, on the action and the starter's workflows": lintWorkflows,
    "the action with no key": async () => withoutKey(await installed()),
    "the action with a key": async () => withKey(await installed()),
    "the action while people review, cancelled and run again": async () => withReview(await installed()),
    "the action with a fork, bad inputs and a killed release": async () => withTrouble(await installed()),
  }),
);
