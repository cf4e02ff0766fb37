// Keeps users' text as text in GitHub's Markdown.
import { keepUrl, printable, withoutLogCommands } from "../text.ts";
import { entity } from "./wording.ts";

/** For the inside of an HTML element, on one line. Entities also keep a CI command such as "##[error]" out of a log. */
export function inert(text: string): string {
  const lines = text
    .split("\n")
    .map((line) => printable(line.replaceAll("\t", "  ")).replace(/[!-/:-@[-`{-~]/g, entity));
  return lines.join("<br>");
}

/** A user's text as code, where GitHub makes no mention, issue link or emoji of it. */
export function code(text: string): string {
  const shown = printable(text);
  // Parsers disagree on these characters in a code span within a table or link, but never on entities.
  return /[`|\\<>&]|\]\(|##|^\s*$/.test(shown) ? `<code>${inert(shown)}</code>` : `\`${shown}\``;
}

/** A message, in which users' text stands in double quotes. */
export function prose(message: string, quoted: (text: string) => string = code): string {
  return message
    .split(/"((?:[^"\\]|\\.)*)"/)
    .map((part, index) => (index % 2 === 1 ? quoted(part) : printable(part).replace(/[`|\\<>&[\]*_~$@]/g, entity)))
    .join("");
}

export function link(label: string, url: string | undefined): string {
  const href = keepUrl(url)?.replace(
    /[()|\\`]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return href ? `[${label}](${withoutLogCommands(href, "%5B")})` : label;
}

export function row(...cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

/** Markdown is not read inside a summary, so users' text stands in a code element there. */
export function folded(title: string, lines: readonly string[]): string[] {
  const summary = prose(title, (text) => `<code>${inert(text)}</code>`);
  return ["", `<details><summary>${summary}</summary>`, "", ...lines, "", "</details>"];
}
