import { withoutSecrets } from "@render-lab/langsmith-store";
import { showsContentOn } from "./show-content.ts";
import { withoutQuotedErrors } from "./unquoted-errors.ts";

// Control characters but for tab and line feed, the marks that reorder or break lines, and the start of `##[command]`,
// which GitHub Actions and Azure Pipelines act on anywhere in a line.
const UNSAFE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]|#(?=#(?:vso)?\[)/gu;

/** Masks secrets, and spells out, as JSON would, the characters that a terminal or a CI log would act on. */
export function terminalSafe(text: string): string {
  return withoutSecrets(text).replace(
    UNSAFE,
    (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Writes one line of a result to standard output. Line breaks in users' text cannot start another. */
export function printLine(text: string): void {
  process.stdout.write(`${terminalSafe(text).replaceAll("\n", "\\n")}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${terminalSafe(JSON.stringify(value))}\n`);
}

export const HOW_TO_SEE_ERRORS = "To see the messages, run in a terminal or set showContent: true in the config.";

function withoutContent(text: string): string {
  const shown = withoutQuotedErrors(text);
  return shown === text || showsContentOn(process.stderr) ? text : `${shown} ${HOW_TO_SEE_ERRORS}`;
}

/** Writes to standard error, which leaves standard output to the result. Further lines are marked as continuing the first. */
export function printNote(text: string): void {
  process.stderr.write(`${terminalSafe(withoutContent(text)).replaceAll("\n", "\n  | ")}\n`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
