import {
  type DuplicateRow,
  type ExportDatasetResult,
  type KeptExample,
  type SyncExamplesInput,
  type SyncExamplesResult,
  type SyncProgress,
  syncExamples,
} from "@render-lab/langsmith-dataset-tasks/operations";
import type { DatasetColumns } from "@render-lab/langsmith-files";
import { type DatasetFileExample, readDatasetFile } from "@render-lab/langsmith-files";
import { quote } from "@render-lab/langsmith-port";
import type { TaskOptions } from "@render-lab/langsmith-task-kit";
import { startProgress } from "./progress.ts";
import { SYNC_STEPS } from "./sync-steps.ts";
import { counted, printLine } from "./terminal.ts";

export interface SyncFileInput
  extends Pick<SyncExamplesInput, "datasetName" | "dryRun" | "prune" | "removeExamples" | "removeOutputs"> {
  path: string;
  columns: DatasetColumns;
}

export interface SyncFileResult extends SyncExamplesResult {
  /** The first example's fields, which show how the columns were understood. */
  fields: Record<"inputs" | "outputs" | "metadata", string[]>;
}

const KEPT: Readonly<Record<KeptExample["reason"], string>> = {
  captured: "Not in the file, and kept as they were captured from runs; --remove ID deletes one",
  not_synced: "Not in the file, and kept as nothing shows that a sync created them; --remove ID deletes one",
};
const ITEMS_LISTED = 20;

/** Syncs a dataset file, showing progress on standard error. */
export async function syncFile(
  { path, columns, ...input }: SyncFileInput,
  taskOptions: TaskOptions,
): Promise<SyncFileResult> {
  let first: DatasetFileExample | undefined;
  async function* examples(): AsyncGenerator<DatasetFileExample> {
    for await (const example of readDatasetFile(path, columns)) {
      first ??= example;
      yield example;
    }
  }
  const progress = startProgress();
  const onProgress = ({ phase, done, total }: SyncProgress): void =>
    progress.update(phase === "write" && input.dryRun ? "Comparing" : SYNC_STEPS[phase], done, total);
  const result = await syncExamples({ ...input, examples, onProgress }, taskOptions).finally(progress.stop);
  const { inputs = {}, outputs = {}, metadata = {} } = first ?? {};
  const fields = { inputs: Object.keys(inputs), outputs: Object.keys(outputs), metadata: Object.keys(metadata) };
  return { ...result, fields };
}

export function printSyncResult(name: string, result: SyncFileResult): void {
  const { added, changed, removed, unchanged, extra, kept, leftovers, duplicates, dryRun } = result;
  const counts = `${added.length} added, ${changed.length} changed, ${removed.length} removed, ${unchanged} unchanged`;
  printLine(dryRun ? `Dry run, nothing written. "${name}" would have ${counts}.` : `Synced "${name}": ${counts}.`);
  for (const [part, names] of Object.entries(result.fields))
    printLine(`  ${part}: ${names.map(quote).join(", ") || "none"}`);
  if (dryRun) {
    printList("To add", added);
    printList("To change", changed);
  }
  printList(dryRun ? "To remove" : "Removed", removed);
  const reasons = new Map(kept.map(({ id, reason }: KeptExample) => [id, reason]));
  const keptFor = (reason?: string): string[] => extra.filter((id: string): boolean => reasons.get(id) === reason);
  printList("Not in the file, and kept without --prune", keptFor());
  for (const [reason, title] of Object.entries(KEPT)) printList(title, keptFor(reason));
  printList("Still holding a value that the file no longer states; --prune clears it", leftovers);
  const repeats = duplicates.map(({ source, sameAs }: DuplicateRow): string => `${source} repeats ${sameAs}`);
  printList("Duplicates, stored once", repeats);
}

export function printExportResult(path: string, result: ExportDatasetResult): void {
  const { dataset, total, withAttachments, withLongIntegers, skipped } = result;
  const count = counted(total, "example");
  printLine(
    skipped
      ? `Added to ${path}: ${count} captured in "${dataset.name}".`
      : `Exported "${dataset.name}" to ${path}: ${count}.`,
  );
  const unfit = (skipped ?? []).map(({ id, reason }): string => `${id}: ${reason}`);
  printList("Left out, though an export of the whole dataset to a .jsonl file would hold them", unfit);
  printList("With attachments, which the file does not hold", withAttachments);
  printList("With integers above 2^53, which the file holds as text", withLongIntegers);
}

function printList(title: string, items: readonly string[]): void {
  if (items.length > 0) printLine(`${title} (${items.length}):`);
  for (const item of items.slice(0, ITEMS_LISTED)) printLine(`  - ${item}`);
  if (items.length > ITEMS_LISTED) printLine(`  and ${items.length - ITEMS_LISTED} more; --json lists them all`);
}
