import { COLUMN_TYPES, type ColumnType, type DatasetColumns } from "@render-lab/langsmith-files";
import { type Command, InvalidArgumentError } from "commander";
import { withInterrupt } from "../interrupt.ts";
import { withEmulatorOption } from "../local/emulator-option.ts";
import { append } from "../option-values.ts";
import { printJson } from "../terminal.ts";
import { addCaptureCommand, CAPTURE_EXAMPLE } from "./capture.ts";

interface ColumnOptions {
  id?: string;
  input?: string[];
  output?: string[];
  metadata?: string[];
  split?: string;
  type?: Record<string, ColumnType>;
}

interface SyncOptions extends ColumnOptions {
  name: string;
  dryRun?: boolean;
  prune?: boolean;
  remove?: string[];
  removeOutput?: string[];
  json?: boolean;
}

interface ExportOptions extends ColumnOptions {
  captured?: boolean;
  name: string;
  json?: boolean;
}

const SYNC_EXAMPLE = 'langsmith-tasks dataset sync qa.csv --name qa --input Question --output "Best Answer" --dry-run';
const EXPORT_EXAMPLE = "langsmith-tasks dataset export --name qa qa.jsonl";

function helpWith(...examples: string[]): string {
  return `
Example:
  ${examples.join("\n  ")}

Needs LANGSMITH_API_KEY, or --emulator. Exit codes: 0 done, 3 bad input or a broken tool.`;
}

function withColumnOptions(command: Command): Command {
  return command
    .option("--id <column>", 'default: "id" if there is one, or else ids derive from the inputs')
    .option("--input <column>", "a column that the app sees; repeat for more", append)
    .option("--output <column>", "a reference output; repeat for more", append)
    .option("--metadata <column>", "repeat for more; default: every other column", append)
    .option("--split <column>", 'default: "split" or "splits" if there is one')
    .option("--type <column=type>", `one of ${COLUMN_TYPES.join(", ")}; repeat for more; default: text`, addType);
}

function columnsOf({ id, input, output, metadata, split, type }: ColumnOptions): DatasetColumns {
  return { id, inputs: input, outputs: output, metadata, split, types: type };
}

export function addDatasetCommand(program: Command): void {
  const dataset = program
    .command("dataset")
    .description("keep a LangSmith dataset in step with a file, and add production traces to it")
    .addHelpText("after", helpWith(SYNC_EXAMPLE, EXPORT_EXAMPLE, CAPTURE_EXAMPLE));
  withColumnOptions(withEmulatorOption(dataset.command("sync"), { mayCreate: true }))
    .description("add and update the file's examples; an unchanged file writes nothing")
    .argument("<file>", "CSV, TSV, JSON or JSON Lines")
    .requiredOption("--name <name>", "the dataset, created if there is none")
    .option("--dry-run", "show what would be added, changed and removed, and write nothing")
    .option("--prune", "remove the examples and fields that a sync wrote and the file no longer has")
    .option("--remove <id>", "delete an example that the file lacks, whoever made it; repeat for more", append)
    .option(
      "--remove-output <field>",
      "delete a reference that the file lacks, whoever wrote it; repeat for more",
      append,
    )
    .option("--json", "print the result as JSON, with its lists whole")
    .addHelpText("after", helpWith(SYNC_EXAMPLE))
    .action(runSync);
  withColumnOptions(withEmulatorOption(dataset.command("export")))
    .description("write the dataset to a file that syncs back unchanged")
    .argument("<file>", "ends in .jsonl for JSON Lines, or in .json for an array")
    .requiredOption("--name <name>", "the dataset")
    .option("--captured", "only add the captured examples that the file lacks, in its own columns; takes a table too")
    .option("--json", "print the result as JSON")
    .addHelpText("after", helpWith(EXPORT_EXAMPLE))
    .action(runExport);
  addCaptureCommand(dataset, helpWith(CAPTURE_EXAMPLE));
}

async function runSync(path: string, options: SyncOptions): Promise<void> {
  const { printSyncResult, syncFile } = await import("../sync-file.ts");
  const { name, dryRun, prune, remove, removeOutput } = options;
  const removals = { prune, removeExamples: remove, removeOutputs: removeOutput };
  const columns = columnsOf(options);
  await withInterrupt(async (taskOptions): Promise<void> => {
    const result = await syncFile({ path, columns, datasetName: name, dryRun, ...removals }, taskOptions);
    if (options.json) printJson({ ...result, ids: undefined });
    else printSyncResult(name, result);
  });
}

async function runExport(path: string, options: ExportOptions): Promise<void> {
  const { exportDataset } = await import("@render-lab/langsmith-dataset-tasks/operations");
  const { printExportResult } = await import("../sync-file.ts");
  const input = { datasetName: options.name, path, captured: options.captured, columns: columnsOf(options) };
  const result = await withInterrupt((taskOptions) => exportDataset(input, taskOptions));
  if (options.json) printJson(result);
  else printExportResult(path, result);
}

function addType(text: string, earlier: Record<string, ColumnType> = {}): Record<string, ColumnType> {
  const [, column, typeName] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  const type = COLUMN_TYPES.find((known: ColumnType): boolean => known === typeName);
  if (!column || !type) throw new InvalidArgumentError(`Expected COLUMN=TYPE, with one of ${COLUMN_TYPES.join(", ")}.`);
  return { ...earlier, [column]: type };
}
