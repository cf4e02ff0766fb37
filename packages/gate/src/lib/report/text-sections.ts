// The details as plain lines, for a terminal and for JUnit. Our own words or marks start every line.
import type { GateReport } from "../gate-report.ts";
import type { ExampleContent } from "../report-details.ts";
import { clip, countOf, forLog, keepUrl, listSome } from "../text.ts";
import { blocksOf, blocksOfPair, gistOf, inOneLine, textOf } from "./blocks.ts";
import { diffDeadline, markDifferences, type Stretch } from "./differences.ts";
import {
  CHANGES_TITLE,
  causeText,
  commentLabel,
  failuresTitle,
  listsOf,
  listTitle,
  type ShownExample,
  shownLists,
  tellingScores,
  withoutStack,
} from "./examples.ts";
import { plotsOf, type ShownTable, sparkline, tablesOf } from "./tables.ts";

/** Sets off the words that only the baseline has, or only the candidate. */
type Highlight = (side: "before" | "after", text: string) => string;

const WIDTH = 100;
const WITH_CONTENT = 3;
const MAX_ROWS = 30;
const MAX_GROUPS = 5;
const MAX_PLOTS = 3;
const MAX_COMMENTS = 2;

export function columns(...cells: (string | undefined)[]): string {
  return forLog(cells.filter(Boolean).join("  "));
}

/** A line's worth of text. Where it is longer, the start of the first difference, and the end, where answers are. */
function excerpt(stretches: readonly Stretch[], paint: (text: string) => string): string {
  const characters = stretches.flatMap(({ text, differs }) =>
    [...text.replace(/\s+/g, " ")].map((character) => ({ character, differs })),
  );
  const tailStart = characters.length - WIDTH * 0.4;
  const first = characters.findIndex(({ differs }) => differs);
  const start = characters.length > WIDTH ? Math.max(0, Math.min(first - 20, characters.length - WIDTH)) : 0;
  const headEnd = start + WIDTH * 0.6;
  const parts =
    headEnd < tailStart ? [characters.slice(start, headEnd), characters.slice(tailStart)] : [characters.slice(start)];
  const painted = parts.map((part) => {
    const runs: Stretch[] = [];
    for (const { character, differs } of part) {
      if (runs.at(-1)?.differs === differs) (runs.at(-1) as Stretch).text += character;
      else runs.push({ text: character, differs });
    }
    return runs.map(({ text, differs }) => (differs ? paint(text) : text)).join("");
  });
  return (start > 0 ? "…" : "") + painted.join(" … ");
}

function contentLines(content: ExampleContent, name: string, highlight: Highlight | undefined): string[] {
  const { input, reference, output, baselineOutput, error, comments = [] } = content;
  const [old, now] = blocksOfPair(baselineOutput, output).map(textOf);
  const asBlocks = (text = "") => (text ? [{ label: "", isMessage: false, text: forLog(inOneLine(text)) }] : []);
  const [before, after] = markDifferences([asBlocks(old), asBlocks(now)], diffDeadline());
  const plain = (text = ""): string => excerpt([{ text: forLog(inOneLine(text)), differs: false }], String);
  const marked = (side: "before" | "after", stretches: Stretch[] = []): string =>
    excerpt(stretches, (text) => highlight?.(side, text) ?? text);
  const lines = [
    ["Input", gistOf(input) === name ? "" : plain(textOf(blocksOf(input)))],
    ["Reference", plain(textOf(blocksOf(reference)))],
    ["Baseline", old === now ? "" : marked("before", before[0]?.stretches)],
    [old && old !== now ? "Candidate" : "Output", marked("after", after[0]?.stretches)],
    ["Error", plain(error && withoutStack(error))],
    ...comments
      .filter(({ side }) => !side)
      .slice(0, MAX_COMMENTS)
      .map((comment) => [commentLabel(comment), plain(comment.text)]),
  ];
  return lines.filter(([, text]) => text).map(([label = "", text]) => `      ${label.padEnd(9)}  ${text}`);
}

function exampleLines(example: ShownExample, isWhole: boolean, highlight: Highlight | undefined): string[] {
  const { scores, url, content } = example;
  const name = content ? clip(example.name, 70) : example.name;
  const shown = tellingScores(scores).map(({ key, text }) => `${key}  ${text}`);
  const head = `  - ${columns(name, ...shown, keepUrl(url))}`;
  return [head, ...(content && isWhole ? contentLines(content, name, highlight) : [])];
}

function tableLines({ title, note, columns: names, rows }: ShownTable): string[] {
  const lines = [names, ...rows.slice(0, MAX_ROWS).map(({ cells }) => cells)].map((cells) =>
    cells.map((cell) => forLog(clip(cell, 40))),
  );
  const widths = names.map((_, at) => Math.max(...lines.map((cells) => cells[at]?.length ?? 0)));
  const aligned = lines.map((cells) =>
    cells.map((cell, at) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0))),
  );
  const more = rows.length > MAX_ROWS ? [`  and ${countOf(rows.length - MAX_ROWS, "more row")}`] : [];
  return [...heading(title, note), ...aligned.map((cells) => `  | ${cells.join("  ")}`), ...more];
}

function heading(title: string, note?: string): string[] {
  // A title may begin with a user's name for something, which stands in quotes.
  return ["", forLog(`${title}:${note ? ` ${note}` : ""}`).replace(/^\s*:/, "\\u003a")];
}

export function detailLines(report: GateReport, mostExamples: number, highlight?: Highlight): string[] {
  const { failures = [], changes } = report;
  const lists = listsOf(report, mostExamples).flatMap((list, position) => [
    ...heading(listTitle(list, list.examples.length), list.note),
    ...list.examples.flatMap((example, index) =>
      exampleLines(
        example,
        report.isMeasurement ?? (!report.passed && position === 0 && index < WITH_CONTENT),
        highlight,
      ),
    ),
  ]);
  const causes = failures
    .slice(0, MAX_GROUPS)
    .map((cause) => `  - ${columns(countOf(cause.count, "run"), causeText(cause))}`);
  const changed = shownLists(changes, 3).map(({ title, count, examples }) => {
    const names = examples.map(({ name }) => clip(name, 40));
    return `  - ${forLog(`${title}: ${listSome(names)}${count > names.length ? ", …" : ""}`)}`;
  });
  return [
    ...lists,
    ...(causes.length > 0 ? [...heading(failuresTitle(failures)), ...causes] : []),
    ...tablesOf(report).flatMap(tableLines),
    ...plotsOf(report)
      .slice(0, MAX_PLOTS)
      .flatMap((plot) =>
        heading(plot.title, plot.series.map((series) => `${series.name} ${sparkline(series, plot)}`).join("; ")),
      ),
    ...(changed.length > 0 ? [...heading(CHANGES_TITLE), ...changed] : []),
  ];
}
