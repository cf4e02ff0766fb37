import type { GateRow } from "@render-lab/langsmith-gate";
import { detached, isAbsent, toBoolean } from "./cells.ts";
import { type ColumnFinder, foldName } from "./columns.ts";
import { FileError, show } from "./file-error.ts";
import { isObject } from "./json-value.ts";
import type { FileRecord } from "./record.ts";
import type { ResultColumns } from "./result-columns.ts";

// Matched against folded names.
const STATUS_COLUMN = /^(run|job|task|http|response|execution)?(status|statuscode)$|^(run|job|task)state$/;
/** These hold other things as often as a run's status, so only a plain word for a crash counts. */
const MAYBE_STATUS_COLUMN = /^(state|outcome|finishreason|stopreason)$/;
const ERROR_COLUMN =
  /^(is|has|run)?(errors?|errored|err|exceptions?|failed|failures?|crashed|timedout)(message|msg|text|type|reason|code|count)?$|^(traceback|stacktrace|exitcode|returncode)$/;
const SUCCESS_COLUMN = /^(is)?(ok|success|successful|succeeded|completed)$/;
const RETRIES_COLUMN = /^((num|n)?retries|retrycount)$/;

const CRASHED =
  /^(error(ed)?|err|exception|crash(ed)?|timeout|timedout|cancell?ed|aborted|interrupted|killed|[45]\d\d(\.0)?)(:|$)/;
const UNFINISHED = /^(pending|queued|running|started|inprogress)$/;
const FINISHED = /^(ok|success(ful)?|succeeded|completed?|done|finished|pass(ed)?|2\d\d(\.0)?)$/;

/** The positions of the columns that say how a run ended. */
export interface OutcomeColumns {
  readonly error: number;
  readonly pending: number;
  readonly retries: readonly number[];
  readonly statuses: readonly number[];
  /** Columns that are not read, each with a test for a value that may mean a failed run. */
  readonly doubts: readonly { index: number; isDoubtful(value: unknown): boolean }[];
  /** Whether it matters for this row if its run failed. */
  mattersFor(row: GateRow): boolean;
}

export function outcomeColumns(columns: readonly string[], find: ColumnFinder, wanted: ResultColumns): OutcomeColumns {
  const names = columns.map(foldName);
  const gated = new Set([...wanted.scores, ...(wanted.labels ?? [])].map(foldName));
  const like = (pattern: RegExp): number[] => names.flatMap((name, index) => (pattern.test(name) ? [index] : []));
  const doubt = (pattern: RegExp, isDoubtful: (value: unknown) => boolean): OutcomeColumns["doubts"] =>
    like(pattern)
      .filter((index: number): boolean => Boolean(wanted.errors) && !gated.has(names[index] as string))
      .map((index: number) => ({ index, isDoubtful }));

  // Under a margin alone, a status that is blank or of something else, such as a ticket, is skipped.
  const isDoubtfulStatus = (value: unknown): boolean =>
    wanted.errors === true ? !FINISHED.test(wordOf(value)) : wordOf(value).startsWith("fail");

  const error = find("error");
  const statuses = like(STATUS_COLUMN);
  // Beside a column that does say how the run ended, `success` is a score.
  const saysHowItEnded = error !== -1 || statuses.length > 0;
  return {
    error,
    pending: find("pending"),
    retries: like(RETRIES_COLUMN),
    statuses: [...statuses, ...like(MAYBE_STATUS_COLUMN)],
    doubts: [
      ...doubt(STATUS_COLUMN, isDoubtfulStatus),
      ...doubt(ERROR_COLUMN, (value: unknown): boolean => !meansNoError(value)),
      ...(saysHowItEnded ? [] : doubt(SUCCESS_COLUMN, (value: unknown): boolean => toBoolean(value) === false)),
    ],
    mattersFor: (row: GateRow): boolean => wanted.errors === true || hasTopScores(row, wanted),
  };
}

function hasTopScores({ scores }: GateRow, { ranges }: ResultColumns): boolean {
  const given = Object.entries(scores).filter(([, score]) => score !== null);
  return given.length > 0 && given.every(([key, score]) => score === (ranges?.[key]?.[1] ?? 1));
}

/** Sets the row's `error`, `pending` and `retries`. */
export function readOutcome(row: GateRow, record: FileRecord, outcome: OutcomeColumns, path: string): void {
  const { columns, values, line } = record;
  for (const index of outcome.statuses) {
    const word = wordOf(values[index]);
    if (CRASHED.test(word)) row.error = `${columns[index]}: ${String(values[index]).trim()}`;
    else if (UNFINISHED.test(word) && STATUS_COLUMN.test(foldName(columns[index] as string))) row.pending = true;
  }
  if (outcome.error !== -1 && !meansNoError(values[outcome.error])) row.error = messageOf(values[outcome.error]);
  if (outcome.pending !== -1 && toBoolean(values[outcome.pending])) row.pending = true;

  for (const index of outcome.retries) {
    const value = values[index];
    if (isAbsent(value)) continue;
    if (!/^\d+([.,]0+)?$/.test(String(value).trim())) {
      throw new FileError(path, line, `${show(columns[index])} is ${show(value)}. Expected a whole number from 0 up.`);
    }
    const retries = Number.parseInt(String(value), 10);
    if (retries > 0) row.retries = retries;
  }

  if (row.error || row.pending) return;
  for (const { index, isDoubtful } of outcome.doubts) {
    if (!isDoubtful(values[index]) || !outcome.mattersFor(row)) continue;
    const problem = `${show(values[index])} may mean that the run failed. Failed runs are read from the column "error"`;
    throw new FileError(path, line, `${problem}, but this one is called ${show(columns[index])}. Rename it.`);
  }
}

function wordOf(value: unknown): string {
  return foldName(String(value));
}

function meansNoError(value: unknown): boolean {
  if (value === "" || isAbsent(value)) return true;
  return /^(false|no|0([.,]0+)?|\[\s*\]|\{\s*\})$/i.test(typeof value === "string" ? value.trim() : show(value));
}

function messageOf(error: unknown): string {
  const message = isObject(error) && typeof error.message === "string" && error.message.trim() ? error.message : error;
  return typeof message === "string" ? detached(message.trim()) : JSON.stringify(message);
}
