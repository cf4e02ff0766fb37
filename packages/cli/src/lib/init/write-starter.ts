import { appendFileSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { askGit } from "@render-lab/langsmith-release";
import { DEFAULT_CONFIG } from "../release/defaults.ts";
import { DEFAULT_REPORTS } from "../release/report-files.ts";
import { readProject } from "./project.ts";
import { APP_FILE, STARTER_PARTS, starterConfig } from "./starter.ts";
import { starterWorkflow } from "./workflow.ts";

/** Paths are relative to the project's folder. */
export interface StarterResult {
  written: string[];
  kept: string[];
  /** The lines that were added to .gitignore. */
  ignored: string[];
  /** The starter app's file, where the config that imports it was written. */
  app: string | undefined;
  warnings: string[];
}

function slugOf(text: string): string {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 80);
}

/** A link that leads nowhere counts, since writing would follow it. */
function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

async function ignoreOutputs(folder: string): Promise<string[]> {
  const path = join(folder, ".gitignore");
  const before = existsSync(path) ? readFileSync(path, "utf8") : "";
  const lines: string[] = [];
  for (const line of ["node_modules/", `${DEFAULT_REPORTS}/`]) {
    const isIgnored = before.split(/\r?\n/).includes(line) || (await askGit(folder, "check-ignore", line));
    if (!isIgnored) lines.push(line);
  }
  if (lines.length > 0) appendFileSync(path, `${/[^\n]$/.test(before) ? "\n" : ""}${lines.join("\n")}\n`);
  return lines;
}

/** Writes what the project lacks. One that has a config gets no starter app or examples. */
export async function writeStarter(given: string): Promise<StarterResult> {
  const folder = realpathSync(given);
  const project = await readProject(folder);
  const suffix = project.folder === "." ? "" : `-${slugOf(project.folder) || "project"}`;
  const config = join(folder, DEFAULT_CONFIG);
  const hasConfig = isTaken(config);
  const files: [path: string, content: string][] = [
    ...Object.entries(hasConfig ? {} : STARTER_PARTS).map(([name, text]): [string, string] => [
      join(folder, name),
      text,
    ]),
    // After its parts, so that an `init` that was cut short can be repeated.
    [config, starterConfig(`${slugOf(basename(project.root)) || "my"}${suffix}-examples`)],
    // GitHub reads workflows only at the top of a repository.
    [join(project.root, `.github/workflows/release-check${suffix}.yml`), starterWorkflow(project)],
  ];
  const [written, kept]: [string[], string[]] = [[], []];
  for (const [path, content] of files) {
    const isKept = isTaken(path);
    (isKept ? kept : written).push(relative(folder, path));
    if (isKept) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: "wx" });
  }
  const app = hasConfig ? undefined : APP_FILE;
  return { written, kept, ignored: await ignoreOutputs(folder), app, warnings: project.warnings };
}
