import type { CaptureRunsResult } from "@render-lab/langsmith-evaluator-tasks/operations";
import { quote } from "@render-lab/langsmith-port";
import type { Command } from "commander";
import { withInterrupt } from "../interrupt.ts";
import { withEmulatorOption } from "../local/emulator-option.ts";
import { append, decimal, FILTER_HELP, SINCE_HELP, wholeNumber } from "../option-values.ts";
import { counted, printJson, printLine, printNote } from "../terminal.ts";
import { once } from "../verdict-output.ts";

interface CaptureFlags {
  name: string;
  project: string;
  failedKey?: string;
  passAt?: number;
  filter?: string;
  since?: string;
  limit?: number;
  run?: string[];
  split?: string[];
  json?: boolean;
}

export const CAPTURE_EXAMPLE =
  "langsmith-tasks dataset capture --name qa --project prod --failed-key helpful --since 24h";

export function addCaptureCommand(dataset: Command, help: string): void {
  withEmulatorOption(dataset.command("capture"))
    .description("add the inputs of production traces as examples, without their outputs; equal inputs are added once")
    .requiredOption("--name <name>", "the dataset, created if there is none", once)
    .requiredOption("--project <name>", "the tracing project or the experiment", once)
    .option("--failed-key <key>", "the traces that the judge failed under this feedback key", once)
    .option("--pass-at <score>", "the lowest score that passes; default: the middle of the key's scale", decimal)
    .option("--filter <expression>", FILTER_HELP, once)
    .option("--since <time>", SINCE_HELP, once)
    .option("--limit <count>", "the most different inputs to take, newest first; default: 1000", wholeNumber)
    .option("--run <id>", "one run, in place of a search; repeat for more", append)
    .option("--split <name>", "a split for the new examples; repeat for more", append)
    .option("--json", "print the result as JSON, with every id")
    .addHelpText("after", help)
    .action(runCapture);
}

function printResult({ name }: CaptureFlags, { created, existing }: CaptureRunsResult): void {
  const repeats = existing > 0 ? ` The inputs of ${existing} were there already, or are repeats.` : "";
  printLine(
    `${counted(created + existing, "trace")} gave dataset ${quote(name)} ${counted(created, "new example")}.${repeats}`,
  );
  if (created > 0)
    printLine(
      "A release leaves them out until they have a reference. Add it in LangSmith, or in the file that `dataset export --captured` adds them to.",
    );
}

async function runCapture(flags: CaptureFlags): Promise<void> {
  const { failedKey, passAt, filter, since, limit, run: runIds, split: splits } = flags;
  if (!(runIds ?? filter ?? failedKey)) throw new Error("Choose the traces with --failed-key, --filter or --run.");
  const { captureRuns } = await import("@render-lab/langsmith-evaluator-tasks/operations");
  const input = {
    projectName: flags.project,
    datasetName: flags.name,
    runIds,
    failedKey,
    passAt,
    filter,
    since,
    limit,
    splits,
  };
  const result = await withInterrupt((options) => captureRuns(input, options));
  if (flags.json) printJson(result);
  else printResult(flags, result);
  if (result.scored === 0) printNote(`warning: no matching trace has a judge's score under ${quote(failedKey ?? "")}.`);
  if (result.withoutInputs) printNote(`warning: passed over ${counted(result.withoutInputs, "trace")} without inputs.`);
  if (result.hasMore) printNote("warning: more traces match. Raise --limit, or narrow the search.");
}
