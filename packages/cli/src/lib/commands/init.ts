import type { Command } from "commander";
import { printLine, printNote } from "../terminal.ts";

const HELP = `
Example:
  langsmith-tasks init && langsmith-tasks release --emulator

It writes into the current folder, and the workflow at the top of the git repository.
A file that exists is kept as it is. The starter needs no key and no model.`;

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("write a starter config, app, dataset and GitHub workflow")
    .addHelpText("after", HELP)
    .action(init);
}

async function init(): Promise<void> {
  const { writeStarter } = await import("../init/write-starter.ts");
  const { written, kept, ignored, app, warnings } = await writeStarter(process.cwd());
  if (written.length > 0) printLine(`Wrote ${written.join(", ")}`);
  if (kept.length > 0) printLine(`Kept your ${kept.join(", ")}`);
  if (ignored.length > 0) printLine(`Added to .gitignore: ${ignored.join(", ")}`);
  for (const warning of warnings) printNote(warning);
  printLine("Next: npx --no langsmith-tasks release --emulator");
  if (app) printLine(`Then edit ${app} and run it again, to see what the change broke.`);
}
