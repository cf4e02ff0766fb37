// A report's examples, in the one form that every format lays out.
import type { GateReport } from "../gate-report.ts";
import type { ExampleComment, ExampleList, ExampleScore, FailureCause, ReportExample } from "../report-details.ts";
import { clip, countOf, formatCount, formatNumber } from "../text.ts";
import type { WorsenedExample } from "../worsened.ts";
import { gistOf, inOneLine } from "./blocks.ts";

export const CHANGES_TITLE = "Added, removed and retried";

const MAX_NAME = 120;
/** Ids that tell a reader nothing: a digest of the inputs, or a UUID. */
const DIGEST = /^(inputs-)?[0-9a-f]{32,}$|^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export interface ShownScore {
  key: string;
  /** Such as `1 → 0`. */
  text: string;
  /** It is the same as the baseline's, or there is none. */
  isQuiet?: boolean;
}

export interface ShownExample extends Omit<ReportExample, "scores"> {
  /** The id, or the input where the id is a digest. */
  name: string;
  /** The input in a line, where the name is the id. */
  gist: string | undefined;
  /** The one that it is listed for comes first. */
  scores: ShownScore[];
}

export interface ShownList extends Omit<ExampleList, "examples"> {
  examples: ShownExample[];
}

function shownScore({ key, value, baseline }: ExampleScore): ShownScore {
  const text = value === null ? "no score" : formatNumber(value);
  return {
    key,
    text: baseline == null ? text : `${formatNumber(baseline)} → ${text}`,
    isQuiet: value === null || value === baseline,
  };
}

/** For a single line: the score that it is listed for, and up to two others. */
export function tellingScores(scores: readonly ShownScore[]): ShownScore[] {
  return scores.filter(({ isQuiet }, index) => index === 0 || !isQuiet).slice(0, 3);
}

export function shownExample(example: ReportExample): ShownExample {
  const gist = clip(gistOf(example.content?.input), MAX_NAME) || undefined;
  const isNamedByInput = gist !== undefined && DIGEST.test(example.id);
  return {
    ...example,
    name: isNamedByInput ? gist : clip(example.id, MAX_NAME),
    gist: isNamedByInput ? undefined : gist,
    scores: (example.scores ?? []).map(shownScore),
  };
}

function shownLoss(example: WorsenedExample): ShownExample {
  const { key, baseline, candidate, notApplicable } = example;
  const shown = shownExample(example);
  const loss = { key, text: `${baseline} → ${candidate ?? (notApplicable ? "does not apply" : "failed run")}` };
  return { ...shown, scores: [loss, ...shown.scores.filter((score) => score.key !== key)] };
}

export function shownLists(lists: readonly ExampleList[] = [], most: number = Infinity): ShownList[] {
  return lists.map((list) => ({ ...list, examples: list.examples.slice(0, most).map(shownExample) }));
}

/** Those that got worse, and then the report's other lists, with at most `most` examples each. */
export function listsOf({ worsened, worsenedCount, exampleLists }: GateReport, most: number = Infinity): ShownList[] {
  const title = `${countOf(worsenedCount, "example")} got worse`;
  const losses = { title, count: worsenedCount, examples: worsened.slice(0, most).map(shownLoss) };
  const lists: ShownList[] = [...(worsenedCount > 0 ? [losses] : []), ...shownLists(exampleLists, most)];
  return lists.sort((a, b) => Number(b.decisive ?? false) - Number(a.decisive ?? false));
}

/** The list's title, and how many of its examples there is room for. */
export function listTitle({ title, count }: ShownList, shown: number): string {
  return shown < count && shown > 0 ? `${title} (the first ${formatCount(shown)} are listed)` : title;
}

export function commentLabel({ side, by }: ExampleComment): string {
  return `${by === "person" ? "Reviewer" : "Judge"}${side ? ", on the baseline" : ""}`;
}

export function failuresTitle(failures: readonly FailureCause[]): string {
  return `${countOf(
    failures.reduce((total, { count }) => total + count, 0),
    "run",
  )} failed`;
}

export function withoutStack(error: string): string {
  return error.split(/\n\s+at /)[0] as string;
}

/** A cause in a line: its first error where content is shown, or else its kind. */
export function causeText({ kind, examples }: FailureCause): string {
  const error = examples[0]?.content?.error;
  return error ? clip(inOneLine(withoutStack(error)), 300) : kind;
}
