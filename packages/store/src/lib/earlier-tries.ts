// A release keeps the tries that it is held to, so that whoever judges it again asks as much of it.
// A stored format: see docs/identity.md.
import type { EarlierTry, GateVerdict } from "@render-lab/langsmith-gate";
import { LangSmithError, type ProjectRecord, quote } from "@render-lab/langsmith-port";

export function isVerdict(value: unknown): value is GateVerdict {
  return value === "pass" || value === "fail" || value === "inconclusive";
}

export function triesMark(tries: readonly EarlierTry[]): string | undefined {
  return tries.length === 0 ? undefined : JSON.stringify(tries.map(({ label, verdict }) => [label, verdict]));
}

function isTry(entry: unknown): entry is [string, EarlierTry["verdict"]] {
  return Array.isArray(entry) && typeof entry[0] === "string" && isVerdict(entry[1]);
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** For spreading into evidence. It is empty for a first try, and for an experiment that is no release. */
export function storedTries({ name, marks }: ProjectRecord): { earlierTries?: EarlierTry[] } {
  if (marks.tries === undefined) return {};
  const entries = parsed(marks.tries);
  if (Array.isArray(entries) && entries.every(isTry)) {
    return { earlierTries: entries.map(([label, verdict]) => ({ label, verdict })) };
  }
  const problem = `the record of earlier tries in the metadata of experiment ${quote(name)} was edited`;
  throw new LangSmithError("conflict", `${problem}, so no gate can use it. Run the release again.`);
}
