import { IdIndex } from "./id-index.ts";
import type { GateRow } from "./rows.ts";

/** One experiment's rows, by example. Examples are numbered across both experiments, the candidate's first. */
export interface Side {
  rows: readonly GateRow[];
  /** Per row. */
  exampleOf: Int32Array;
  /** Per example: its first row, or -1 when this side lacks it. */
  firstRow: Int32Array;
  /** Per example: 1 when any of its runs did not fail. */
  succeeded: Uint8Array;
  exampleCount: number;
  hasHashes: boolean;
}

export interface Pairing {
  candidate: Side;
  baseline: Side;
  /** Examples on either side. */
  size: number;
  /** Per example: 1 when its rows disagree on the example's content. */
  changed: Uint8Array;
}

/** Groups repetitions and pairs the two sides by id. Typed arrays keep this lean at millions of rows. */
export function pairRows(candidate: readonly GateRow[], baseline: readonly GateRow[]): Pairing {
  for (const [name, rows] of Object.entries({ candidate, baseline })) {
    if (!Array.isArray(rows)) throw new TypeError(`Invalid ${name}: expected a list of rows, each { id, scores }.`);
  }
  const capacity = candidate.length + baseline.length;
  const ids = new IdIndex(capacity);
  const first = readSide(candidate, "candidate", capacity, (id) => ids.numberOf(id));
  // The two usually come in one order, which saves the look-up.
  const second = readSide(baseline, "baseline", capacity, (id, index) =>
    candidate[index]?.id === id ? (first.exampleOf[index] as number) : ids.numberOf(id),
  );
  const { size } = ids;
  for (const side of [first, second]) side.firstRow = side.firstRow.subarray(0, size);
  return { candidate: first, baseline: second, size, changed: findChanged([first, second], size) };
}

function readSide(
  rows: readonly GateRow[],
  name: string,
  capacity: number,
  numberOf: (id: string, index: number) => number,
): Side {
  const exampleOf = new Int32Array(rows.length);
  const firstRow = new Int32Array(capacity).fill(-1);
  const succeeded = new Uint8Array(capacity);
  let exampleCount = 0;
  let hasHashes = false;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (typeof row?.id !== "string" || !row.id || typeof row.scores !== "object" || !row.scores) {
      throw new TypeError(`Invalid ${name}[${index}]: a row needs an id, as non-empty text, and an object of scores.`);
    }
    const example = numberOf(row.id, index);
    exampleOf[index] = example;
    if (!row.error) succeeded[example] = 1;
    if (row.contentHash) hasHashes = true;
    if (firstRow[example] !== -1) continue;
    firstRow[example] = index;
    exampleCount++;
  }
  return { rows, exampleOf, firstRow, succeeded, exampleCount, hasHashes };
}

function findChanged(sides: Side[], size: number): Uint8Array {
  const changed = new Uint8Array(size);
  let hashes: (string | undefined)[] | undefined;
  for (const { rows, exampleOf } of sides.filter((side) => side.hasHashes)) {
    rows.forEach(({ contentHash }, index) => {
      if (!contentHash) return;
      const example = exampleOf[index] as number;
      hashes ??= new Array(size);
      hashes[example] ??= contentHash;
      if (hashes[example] !== contentHash) changed[example] = 1;
    });
  }
  return changed;
}

export function has(side: Side, example: number): boolean {
  return side.firstRow[example] !== -1;
}

export function rowOf(side: Side, example: number): GateRow | undefined {
  return has(side, example) ? side.rows[side.firstRow[example] as number] : undefined;
}
