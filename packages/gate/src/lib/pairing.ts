import type { GateRow } from "./rows.ts";

export type SideName = "candidate" | "baseline";

/** One example, with its runs on each side. Several runs on a side are repetitions. */
export interface Example {
  id: string;
  candidate: GateRow[];
  baseline: GateRow[];
  /** Only a shared example can be compared. */
  standing: keyof PairingCounts;
}

/** How many examples can be compared, and why the others cannot. */
export interface PairingCounts {
  /** On both sides, with the same content. */
  shared: number;
  /** Only in the baseline. */
  dropped: number;
  /** Only in the candidate. */
  added: number;
  /** On both sides, with other content. */
  changed: number;
}

/** Shared by every side that has no run, and never added to. */
const NO_ROWS: GateRow[] = [];

/** The examples of both sides by id, the candidate's first. */
export function pairRows(given: {
  candidate: readonly GateRow[];
  baseline?: readonly GateRow[] | undefined;
}): Example[] {
  const sides = { candidate: given.candidate, baseline: given.baseline ?? [] };
  const examples: Example[] = [];
  const byId = new Map<string, Example>();
  for (const side of ["candidate", "baseline"] as const) {
    assertRows(sides[side], side);
    sides[side].forEach((row, index) => {
      // Two sides are often in the same order, and then a lookup among millions is spared.
      let example = examples[index]?.id === row.id ? examples[index] : byId.get(row.id);
      if (!example) {
        example = { id: row.id, candidate: NO_ROWS, baseline: NO_ROWS, standing: "shared" };
        examples.push(example);
        byId.set(row.id, example);
      }
      if (example[side] === NO_ROWS) example[side] = [row];
      else example[side].push(row);
    });
  }
  for (const example of examples) example.standing = standingOf(example);
  return examples;
}

function assertRows(rows: readonly GateRow[], side: SideName): void {
  if (!Array.isArray(rows)) throw new TypeError(`Invalid ${side}: expected a list of rows, each { id, scores }.`);
  const index = rows.findIndex(
    (row) => typeof row?.id !== "string" || !row.id || typeof row.scores !== "object" || !row.scores,
  );
  if (index >= 0) {
    throw new TypeError(`Invalid ${side}[${index}]: a row needs an id, as non-empty text, and an object of scores.`);
  }
}

function standingOf({ candidate, baseline }: Example): keyof PairingCounts {
  if (candidate.length === 0) return "dropped";
  if (baseline.length === 0) return "added";
  if (!candidate.some(hasHash) && !baseline.some(hasHash)) return "shared";
  const hashes = new Set([...candidate, ...baseline].filter(hasHash).map((row) => row.contentHash));
  return hashes.size > 1 ? "changed" : "shared";
}

function hasHash(row: GateRow): boolean {
  return Boolean(row.contentHash);
}

export function sharedExamples(examples: readonly Example[]): Example[] {
  return examples.filter(({ standing }) => standing === "shared");
}

export function countPairing(examples: readonly Example[]): PairingCounts {
  const counts = { shared: 0, dropped: 0, added: 0, changed: 0 };
  for (const example of examples) counts[example.standing]++;
  return counts;
}
