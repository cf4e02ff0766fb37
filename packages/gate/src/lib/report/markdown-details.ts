import type { GateReport } from "../gate-report.ts";
import type { ExampleContent } from "../report-details.ts";
import { shortenContent } from "../shorten-content.ts";
import { clip, formatCount, takeBytes } from "../text.ts";
import { blocksOf, blocksOfPair, textOf } from "./blocks.ts";
import { diffDeadline, type MarkedBlock, markDifferences } from "./differences.ts";
import {
  CHANGES_TITLE,
  causeText,
  commentLabel,
  failuresTitle,
  listsOf,
  listTitle,
  type ShownExample,
  type ShownList,
  shownLists,
  tellingScores,
} from "./examples.ts";
import { code, folded, inert, link, prose, row } from "./markdown-text.ts";
import { plotsOf, type ShownTable, sparkline, tablesOf } from "./tables.ts";
import { markedText } from "./wording.ts";

const MAX_EXAMPLES = 25;
const WITH_CONTENT = 5;
const CHARACTERS_PER_VALUE = 800;
// Shares of a comment's 65,536 characters. Where all sections together are too long, the report is cut further.
const LIST_BYTES = 9000;
const CONTENT_BYTES = 22_000;
const TABLE_BYTES = 5000;

function markedCell(blocks: readonly MarkedBlock[], mark: "del" | "ins"): string {
  const label = (block: MarkedBlock): string => (block.label && blocks.length > 1 ? inert(`${block.label}: `) : "");
  return blocks.map((block) => label(block) + markedText(block.stretches, mark, inert)).join("<br>");
}

/** HTML on one line, which a Markdown parser passes on without reading it. */
function contentTable(name: string, whole: ExampleContent, deadline: number): string {
  const {
    input,
    reference,
    output,
    baselineOutput,
    error = "",
    comments = [],
  } = shortenContent(whole, CHARACTERS_PER_VALUE);
  const [before, after] = markDifferences(blocksOfPair(baselineOutput, output), deadline);
  const rows = [
    ["Input", inert(textOf(blocksOf(input)))],
    ["Reference", inert(textOf(blocksOf(reference)))],
    ["Baseline", markedCell(before, "del")],
    [before.length > 0 ? "Candidate" : "Output", markedCell(after, "ins")],
    ["Error", inert(error)],
    ...comments.slice(0, 4).map((comment) => [commentLabel(comment), inert(`${comment.key}: ${comment.text}`)]),
  ];
  const cells = rows
    .filter(([, html]) => html)
    .map(([label, html]) => `<tr><th>${label}</th><td><code>${html}</code></td></tr>`);
  return `<details><summary><code>${inert(name)}</code></summary><table>${cells.join("")}</table></details>`;
}

function exampleRow({ name, url, scores }: ShownExample): string {
  const shown = tellingScores(scores).map(({ key, text }) => `${code(key)} ${text}`);
  return row(link(code(name), url), shown.join(", "));
}

function listLines(list: ShownList, contentBytes: number, deadline: number): string[] {
  const rows = takeBytes(list.examples.map(exampleRow), LIST_BYTES);
  const contents = list.examples
    .slice(0, WITH_CONTENT)
    .flatMap(({ name, content }) => (content ? contentTable(name, content, deadline) : []));
  return folded(listTitle(list, rows.length), [
    ...(list.note ? [prose(list.note), ""] : []),
    row("Example", "Scores"),
    row("---", "---"),
    ...rows,
    ...takeBytes(contents, contentBytes).flatMap((table) => ["", table]),
  ]);
}

function tableLines({ title, note, columns, rows }: ShownTable): string[] {
  const lines = rows.map(({ cells, isKey }) =>
    row(...cells.map((cell, at) => (isKey && at === 0 ? code(cell) : prose(cell)))),
  );
  const shown = takeBytes(lines, TABLE_BYTES);
  return [
    "",
    `**${prose(title)}**${note ? ` · ${prose(note)}` : ""}`,
    "",
    row(...columns.map((column) => prose(column))),
    row(...columns.map((_, at) => (at === 0 ? "---" : "---:"))),
    ...shown,
    ...(shown.length < lines.length ? [row(`and ${formatCount(lines.length - shown.length)} more`)] : []),
  ];
}

function failureLines({ failures = [] }: GateReport): string[] {
  if (failures.length === 0) return [];
  const rows = failures.map((cause) => row(formatCount(cause.count), code(causeText(cause))));
  return folded(failuresTitle(failures), [row("Runs", "Cause"), row("---:", "---"), ...takeBytes(rows, TABLE_BYTES)]);
}

function changeLines({ changes }: GateReport): string[] {
  const lines = shownLists(changes, 5).map(({ title, count, examples }) => {
    const names = examples.map(({ name }) => code(clip(name, 60)));
    return `- ${prose(title)}: ${names.join(", ")}${count > names.length ? ", …" : ""}`;
  });
  return lines.length > 0 ? folded(CHANGES_TITLE, lines) : [];
}

function plotLines(report: GateReport): string[] {
  return plotsOf(report).flatMap((plot) => [
    "",
    `**${prose(plot.title)}**`,
    "",
    ...plot.series.map((series) => `- ${code(series.name)} ${sparkline(series, plot)}`),
  ]);
}

export function markdownDetails(report: GateReport): string[] {
  const deadline = diffDeadline();
  const lists = listsOf(report, MAX_EXAMPLES);
  return [
    ...lists.flatMap((list) => listLines(list, CONTENT_BYTES / lists.length, deadline)),
    ...failureLines(report),
    ...changeLines(report),
    ...tablesOf(report).flatMap(tableLines),
    ...plotLines(report),
  ];
}
