// What the options of several commands share.
import { InvalidArgumentError } from "commander";

export const FILTER_HELP = "in either of LangSmith's syntaxes, such as 'status:error' or 'eq(name, \"agent\")'";
export const SINCE_HELP = "an age such as 24h or 7d, or ISO 8601 with a zone; default: the project's start";

export function append(value: string, earlier: string[] = []): string[] {
  return earlier.includes(value) ? earlier : [...earlier, value];
}

export function wholeNumberUpTo(maximum: number): (text: string) => number {
  const range = Number.isFinite(maximum) ? ` from 0 to ${maximum}` : "";
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) <= maximum) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number${range}.`);
  };
}

export const wholeNumber: (text: string) => number = wholeNumberUpTo(Number.POSITIVE_INFINITY);

export function decimal(text: string): number {
  if (!/^-?(\d+(\.\d+)?|\.\d+)$/.test(text)) throw new InvalidArgumentError("Expected a number, such as 0.7.");
  return Number(text);
}
