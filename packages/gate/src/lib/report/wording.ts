import { type GateCheck, type GateVerdict, isDifference } from "../checks.ts";
import type { ReportSide } from "../experiment-state.ts";
import { sum } from "../figures.ts";
import type { GateReport } from "../gate-report.ts";
import {
  countOf,
  formatCount,
  formatNumber,
  formatSigned,
  listSome,
  printable,
  quote,
  quoteSome,
  withoutLogCommands,
} from "../text.ts";
import type { Stretch } from "./differences.ts";

export const VERDICT_WORDS: Record<GateVerdict, string> = { pass: "Pass", fail: "Fail", inconclusive: "Inconclusive" };

export function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

/** Text for HTML or XML, in an element or a quoted attribute. */
export function escapeMarkup(text: string): string {
  return withoutLogCommands(printable(text).replace(/[&<>"']/g, entity), entity("["));
}

/** The same for text whose line breaks and tabs are to be kept. */
export function escapeLines(text: string): string {
  return text.replace(/[^\n\t]+|[\n\t]/g, (part) =>
    part === "\n" || part === "\t" ? entity(part) : escapeMarkup(part),
  );
}

export function markedText(
  stretches: readonly Stretch[],
  mark: "del" | "ins",
  toHtml: (text: string) => string,
): string {
  return stretches.map(({ text, differs }) => (differs ? `<${mark}>${toHtml(text)}</${mark}>` : toHtml(text))).join("");
}

/** Such as `2027-01-02 14:05 UTC`. Empty for what is no time. */
export function timeText(time: string | number): string {
  const json: string | null = new Date(time).toJSON();
  return json ? `${json.slice(0, 16).replace("T", " ")} UTC` : "";
}

export function titleOf({ title }: GateReport): string {
  return title ?? "Release gate";
}

export function checkName({ stage, side, metric, key, slice }: GateCheck): string {
  return [stage && `${stage}:`, side, metric, key, slice && `[${slice.label}=${slice.value}]`]
    .filter(Boolean)
    .join(" ");
}

export function actualText(check: GateCheck): string {
  const { actual, expected } = check;
  if (actual === null) return "none";
  return isDifference(check) ? formatSigned(actual, expected) : formatNumber(actual, expected);
}

export function intervalText(check: GateCheck): string {
  const { interval, expected } = check;
  const format = isDifference(check) ? formatSigned : formatNumber;
  return interval ? `${format(interval.low, expected)} to ${format(interval.high, expected)}` : "";
}

export function requiredText({ operator, expected, anyValue }: GateCheck): string {
  if (anyValue) return "any";
  return `${operator === ">=" ? "≥" : "≤"} ${expected}`;
}

export interface SideLine extends ReportSide {
  role: string;
  figures: string;
}

/** A finished measurement is neither good news nor bad, so it gets no verdict's word, mark or colour. */
export function isNeutral({ isMeasurement, verdict }: GateReport): boolean {
  return isMeasurement === true && verdict === "pass";
}

export function sideLines({ candidate, baseline, isMeasurement }: GateReport): SideLine[] {
  if (isMeasurement) return [{ ...candidate, role: "Source", figures: countOf(candidate.runCount, "run") }];
  return [sideLine("Candidate", candidate), ...(baseline ? [sideLine("Baseline", baseline)] : [])];
}

function sideLine(role: string, side: ReportSide): SideLine {
  const figures = listOf(
    countOf(side.exampleCount, side.exampleNoun === "conversation" ? "conversation" : "example"),
    side.runCount !== side.exampleCount && countOf(side.runCount, "run"),
    side.errorCount > 0 && countOf(side.errorCount, "failed run"),
    side.retriedCount && countOf(side.retriedCount, "retried run"),
    side.supersededRuns && `${countOf(side.supersededRuns, "earlier attempt")} replaced`,
  );
  return { ...side, role, figures };
}

/** Users' text stands in double quotes. */
export function notesOf(report: GateReport): string[] {
  return [...(report.notes ?? []), ...sideNotes(report)];
}

/** What a reader should know about where each side's results came from. */
function sideNotes(report: GateReport): string[] {
  return sideLines(report).flatMap(({ role, resumed, ignoredScores = {}, notApplicable = {}, summaryScores = {} }) => {
    const side = `The ${role.toLowerCase()}`;
    const keys = Object.keys(ignoredScores);
    const ignored = sum(Object.values(ignoredScores));
    const inapplicable = Object.entries(notApplicable).map(([key, runs]) => `${quote(key)} on ${countOf(runs, "run")}`);
    const summaries = Object.entries(summaryScores).map(([key, score]) => `${quote(key)} ${score ?? "none"}`);
    return [
      summaries.length > 0 && `${side}'s summary scores: ${listSome(summaries)}.`,
      inapplicable.length > 0 && `${side} has scores that do not apply: ${listSome(inapplicable)}.`,
      resumed &&
        `${side} was resumed, and keeps ${countOf(resumed.runs, "earlier result")}, the oldest from ${quote(resumed.since)}.`,
      ignored > 0 &&
        `${side}'s figures leave out ${countOf(ignored, "score")} from other writers, under ${quoteSome(keys)}.`,
    ].filter((note) => typeof note === "string");
  });
}

export function pairingText({ pairing, stoppedEarly }: GateReport): string {
  if (!pairing) return "";
  const counts = listOf(
    `${formatCount(pairing.shared)} paired`,
    pairing.dropped && `${formatCount(pairing.dropped)} only in the baseline`,
    pairing.added && `${formatCount(pairing.added)} only in the candidate`,
    pairing.changed && `${formatCount(pairing.changed)} with changed content`,
  );
  return stoppedEarly ? `${formatCount(stoppedEarly.examples)} judged (a whole run would have ${counts})` : counts;
}

/** How the checks came out, and how many of them a format has no room for. */
export function checkCountsText({ checkCounts: { fail, inconclusive, pass } }: GateReport, shown: number): string {
  const hidden = fail + inconclusive + pass - shown;
  const counts = listOf(
    fail && `${formatCount(fail)} failed`,
    inconclusive && `${formatCount(inconclusive)} inconclusive`,
    pass && `${formatCount(pass)} passed`,
  );
  return hidden > 0 ? `${counts} (${formatCount(hidden)} not listed)` : counts;
}

function listOf(...parts: (string | number | false | undefined)[]): string {
  return parts.filter(Boolean).join(", ");
}
