import type { GateReport } from "../gate-report.ts";
import type { ExampleContent, FailureCause } from "../report-details.ts";
import { countOf, formatCount, keepUrl } from "../text.ts";
import { blocksOf, blocksOfPair } from "./blocks.ts";
import { diffDeadline, type MarkedBlock, markDifferences, unmarked } from "./differences.ts";
import {
  CHANGES_TITLE,
  causeText,
  commentLabel,
  failuresTitle,
  listsOf,
  listTitle,
  type ShownExample,
  type ShownList,
  shownExample,
  shownLists,
} from "./examples.ts";
import { card, link, noteHtml, type Section } from "./html-parts.ts";
import { escapeLines, escapeMarkup, markedText, timeText } from "./wording.ts";

const IN_VIEW = 10;
const OPEN = 2;

function blockHtml(block: MarkedBlock, mark: "del" | "ins"): string {
  const kind = block.isMessage ? `turn ${escapeMarkup(block.label)}` : "field";
  const label = block.label ? `<small>${escapeMarkup(block.label)}</small>` : "";
  const text = block.text ? markedText(block.stretches, mark, escapeLines) : '<i class="note">empty</i>';
  return `<div class="${kind}">${label}<pre dir="auto">${text}</pre></div>`;
}

function pane(title: string, blocks: readonly MarkedBlock[], mark: "del" | "ins" = "ins"): string {
  if (blocks.length === 0) return "";
  return `<div class="pane"><h3>${title}</h3>${blocks.map((block) => blockHtml(block, mark)).join("")}</div>`;
}

function errorPane(error: string, heading: string = ""): string {
  return `<div class="pane error">${heading}<pre>${escapeLines(error)}</pre></div>`;
}

function commentsHtml({ comments = [] }: ExampleContent): string {
  const items = comments.map(
    (comment) =>
      `<blockquote${comment.side ? ' class="earlier"' : ""}><small>${commentLabel(comment)} · ${escapeMarkup(comment.key)}</small><pre dir="auto">${escapeLines(comment.text)}</pre></blockquote>`,
  );
  return items.join("");
}

function contentHtml(content: ExampleContent, deadline: number): string {
  const { input, reference, output, baselineOutput, error } = content;
  const [before, after] = markDifferences(blocksOfPair(baselineOutput, output), deadline);
  const isSame = output !== undefined && JSON.stringify(output) === JSON.stringify(baselineOutput);
  const failure = error ? errorPane(error, "<h3>Error</h3>") : "";
  const outputs = isSame
    ? pane("Output, the same as the baseline's", after)
    : pane("Baseline output", before, "del") + pane(before.length > 0 ? "Candidate output" : "Output", after);
  const rows = [
    pane("Input", unmarked(blocksOf(input))) + pane("Reference", unmarked(blocksOf(reference))),
    outputs + failure,
  ];
  return rows.map((row) => row && `<div class="panes">${row}</div>`).join("") + commentsHtml(content);
}

function scoresHtml(scores: ShownExample["scores"]): string {
  return scores
    .map(({ key, text }) => `<span class="score"><code>${escapeMarkup(key)}</code> ${escapeMarkup(text)}</span>`)
    .join(" ");
}

function linkIfAny(text: string, url: string | undefined): string {
  return keepUrl(url) ? link(text, url) : "";
}

function exampleHtml(example: ShownExample, isOpen: boolean, deadline: number): string {
  const { id, name, gist, url, baselineUrl, time, runCount, scores, content } = example;
  const when = time ? `<small>${timeText(time)}</small>` : "";
  const baselineRun = linkIfAny("Baseline run", baselineUrl);
  if (!content) {
    const rest = `${when}${baselineRun && ` <small>${baselineRun}</small>`}`;
    return `<div class="example"><div class="line"><span class="name">${link(name, url)} ${rest}</span><span>${scoresHtml(scores)}</span></div></div>`;
  }
  const title = `<b dir="auto">${escapeMarkup(name)}</b> ${gist ? `<span class="gist" dir="auto">${escapeMarkup(gist)}</span>` : ""} ${when}`;
  const facts = [
    scoresHtml(scores.slice(1)),
    runCount && `The worst of ${countOf(runCount, "run")}`,
    linkIfAny("Open the run", url),
    baselineRun,
    !gist && content.input !== undefined && name !== id && `<code>${escapeMarkup(id)}</code>`,
  ];
  return `<details class="example"${isOpen ? " open" : ""}><summary class="line"><span class="name">${title}</span><span>${scoresHtml(scores.slice(0, 1))}</span></summary>
${contentHtml(content, deadline)}<p class="note facts">${facts.filter(Boolean).join(" · ")}</p></details>`;
}

function listSection(list: ShownList, open: number, deadline: number): Section {
  const items = list.examples.map((example, index) => exampleHtml(example, index < open, deadline));
  const rest = items.slice(IN_VIEW);
  const more =
    rest.length > 0
      ? `<details class="more"><summary>${formatCount(rest.length)} more</summary>${rest.join("\n")}</details>`
      : "";
  const body = items.slice(0, IN_VIEW).join("\n") + more;
  return { name: list.title, html: card("examples", listTitle(list, items.length), body, list.note) };
}

export function exampleSections(report: GateReport): Section[] {
  const deadline = diffDeadline();
  // On a pass the examples are there to look up, and the figures should not be pushed out of view.
  const open = !report.isMeasurement && (report.passed || report.awaitedReview) ? 0 : OPEN;
  return listsOf(report).map((list, index) => listSection(list, index === 0 ? open : Math.min(open, 1), deadline));
}

function namesHtml(examples: readonly ShownExample[], count: number): string {
  const items = examples.map(
    ({ name, gist, url }) =>
      `<li>${link(name, url)} ${gist ? `<span class="gist">${escapeMarkup(gist)}</span>` : ""}</li>`,
  );
  const more = count > items.length ? `<li class="note">and ${formatCount(count - items.length)} more</li>` : "";
  return `<ul class="names">${items.join("")}${more}</ul>`;
}

function causeHtml(cause: FailureCause): string {
  const error = cause.examples[0]?.content?.error;
  const whole = error && error !== causeText(cause) ? errorPane(error) : "";
  return `<details class="example"><summary class="line"><span class="name">${escapeMarkup(causeText(cause))}</span><span class="score">${countOf(cause.count, "run")}</span></summary>
${whole}${namesHtml(cause.examples.map(shownExample), cause.count)}</details>`;
}

export function failureSections({ failures = [], content }: GateReport): Section[] {
  const errors = (content?.evaluatorErrors ?? []).map((error) => errorPane(error));
  const title = failuresTitle(failures);
  return [
    failures.length > 0
      ? { name: title, html: card("failures", `${title}, by cause`, failures.map(causeHtml).join("\n")) }
      : [],
    errors.length > 0 ? { html: card("failures", "Errors of evaluators", errors.join("\n")) } : [],
  ].flat();
}

export function changeSections({ changes }: GateReport): Section[] {
  const lists = shownLists(changes).map(
    ({ title, note, count, examples }) =>
      `<details class="example"><summary class="line"><span class="name">${escapeMarkup(title)}</span></summary>${noteHtml(note)}${namesHtml(examples, count)}</details>`,
  );
  return lists.length > 0 ? [{ name: CHANGES_TITLE, html: card("changes", CHANGES_TITLE, lists.join("\n")) }] : [];
}
