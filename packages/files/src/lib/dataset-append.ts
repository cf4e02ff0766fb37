// Adds rows to a dataset file in its own columns, and leaves every byte of it as it is.
import { appendFile, copyFile, readFile, realpath, rename, rm } from "node:fs/promises";
import { extname } from "node:path";
import { digestOf, type JsonObject } from "@render-lab/langsmith-port";
import Papa from "papaparse";
import {
  type DatasetColumns,
  type DatasetField,
  datasetHeader,
  isWhole,
  planFields,
  planTypes,
} from "./dataset-columns.ts";
import { readDatasetFile } from "./dataset-file.ts";
import { FileError, show, showAll } from "./file-error.ts";
import { type FileRecord, objectOf } from "./record.ts";
import { readRecords } from "./records.ts";

export interface NewRow {
  id: string;
  inputs: JsonObject;
  outputs: JsonObject | null;
  metadata: JsonObject;
  splits: string[];
}

export interface AppendedRows {
  added: string[];
  /** The rows that the file's columns cannot hold as they are. */
  skipped: { id: string; reason: string }[];
}

/** How the file's first row is laid out. */
interface Layout {
  record: FileRecord;
  fields: DatasetField[];
  types: ReturnType<typeof planTypes>;
}

/** A spreadsheet runs such a cell, and these are a stranger's words. */
const FORMULA = /^\s*[=@+-]/;

async function readLayout(path: string, columns: DatasetColumns): Promise<Layout> {
  for await (const [record] of readRecords(path, datasetHeader(columns))) {
    if (record) return { record, fields: planFields(record, columns, path), types: planTypes(record, columns, path) };
  }
  throw new FileError(path, undefined, "the file has no examples.");
}

function cellOf(row: NewRow, field: DatasetField, { record }: Layout): unknown {
  if (field.role === "id") return row.id;
  if (field.role === "split") return record.separator ? row.splits.join(",") : row.splits;
  const part = row[field.role];
  const first = record.values[field.index];
  if (isWhole(field, first ?? {})) return part;
  return part && Object.hasOwn(part, field.name) ? part[field.name] : null;
}

function whyUnfit(row: NewRow, layout: Layout): string | undefined {
  const { record, fields, types } = layout;
  const inputs = fields.filter(({ role }) => role === "inputs");
  if (inputs.some((field) => isWhole(field, record.values[field.index]))) return undefined;
  const [names, given] = [inputs.map(({ name }) => name), Object.keys(row.inputs)];
  if (names.length !== given.length || !given.every((name) => names.includes(name)))
    return `its inputs are ${showAll(given)}, and the file's are ${showAll(names)}`;
  if (!record.separator) return undefined;
  if (Object.values(row.inputs).every((value) => value === null || value === "")) return "its inputs are empty";
  for (const { name, index } of inputs) {
    const [value, type = "text"] = [row.inputs[name], types.get(index)];
    if (type !== "json" && typeof value !== (type === "text" ? "string" : type))
      return `its ${show(name)} is not of the column's type, ${type}`;
    if (type === "text" && FORMULA.test(value as string))
      return `a spreadsheet would run its ${show(name)} as a formula`;
    if (type === "text" && (value as string).includes("\r"))
      return `a table cannot keep the line breaks in its ${show(name)}`;
  }
  return undefined;
}

function lineOf(row: NewRow, layout: Layout): string {
  const { record, fields, types } = layout;
  const values = record.columns.map((_, index) => {
    const field = fields.find((each) => each.index === index);
    return field ? cellOf(row, field, layout) : null;
  });
  if (!record.separator) return JSON.stringify(objectOf({ ...record, values }));
  const cells = values.map((value, at) => {
    if (value === null) return "";
    return typeof value === "string" && types.get(at) !== "json" ? value : JSON.stringify(value);
  });
  return Papa.unparse([record.index === undefined ? cells : ["", ...cells]], { delimiter: record.separator });
}

async function readIdentities(
  path: string,
  columns: DatasetColumns,
): Promise<{ id: string | undefined; inputs: string }[]> {
  const rows = [];
  for await (const { id, inputs } of readDatasetFile(path, columns)) rows.push({ id, inputs: digestOf(inputs) });
  return rows;
}

/** Replaces the file only if its copy with these lines reads back as `inputs`, and says whether it did. */
async function tryAppending(
  path: string,
  columns: DatasetColumns,
  lines: string[],
  inputs: string[],
): Promise<boolean> {
  const target = await realpath(path);
  const text = await readFile(target, "latin1");
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const draft = `${target}.${crypto.randomUUID()}${extname(path)}`;
  try {
    await copyFile(target, draft);
    await appendFile(draft, (/[\r\n]$/.test(text) ? "" : newline) + lines.map((line) => line + newline).join(""));
    const read = await readIdentities(draft, columns).catch(() => []);
    const isExact = read.map((row) => row.inputs).join() === inputs.join();
    if (isExact) await rename(draft, target);
    return isExact;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Appends the rows whose id and inputs the file lacks. It takes a table or JSON Lines. */
export async function appendToDatasetFile(
  path: string,
  columns: DatasetColumns,
  rows: readonly NewRow[],
): Promise<AppendedRows> {
  if (extname(path).toLowerCase() === ".json")
    throw new FileError(
      path,
      undefined,
      "rows can be added to a table or to JSON Lines. Export the whole dataset instead.",
    );
  const present = await readIdentities(path, columns);
  const layout = await readLayout(path, columns);
  const [ids, inputs] = [new Set(present.map(({ id }) => id)), new Set(present.map((row) => row.inputs))];
  const result: AppendedRows = { added: [], skipped: [] };
  const [lines, expected]: [string[], string[]] = [[], present.map((row) => row.inputs)];
  for (const row of rows) {
    const digest = digestOf(row.inputs);
    if (ids.has(row.id) || inputs.has(digest)) continue;
    const reason = whyUnfit(row, layout);
    if (reason) {
      result.skipped.push({ id: row.id, reason });
      continue;
    }
    inputs.add(digest);
    expected.push(digest);
    lines.push(lineOf(row, layout));
    result.added.push(row.id);
  }
  if (lines.length === 0) return result;
  // Some writers end every row with a separator.
  for (const end of new Set(["", layout.record.separator ?? ""])) {
    const ended = lines.map((line) => line + end);
    if (await tryAppending(path, columns, ended, expected)) return result;
  }
  const wayOut = "Nothing was written. Export the whole dataset to a .jsonl file instead";
  throw new FileError(path, undefined, `new rows would not read back unchanged in this file's layout. ${wayOut}.`);
}
