import { type GateRow, scoreUnits } from "./rows.ts";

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
  checkRows(candidate, "candidate");
  checkRows(baseline, "baseline");
  const numbers = new Map<string, number>();
  const numberOf = (row: GateRow): number => {
    const known = numbers.get(row.id);
    if (known === undefined) numbers.set(row.id, numbers.size);
    return known ?? numbers.size - 1;
  };
  const ofCandidate = new Int32Array(candidate.length);
  candidate.forEach((row, index) => {
    ofCandidate[index] = numberOf(row);
  });
  const ofBaseline = new Int32Array(baseline.length);
  baseline.forEach((row, index) => {
    // The two usually come in one order, which saves the look-up.
    ofBaseline[index] = candidate[index]?.id === row.id ? (ofCandidate[index] as number) : numberOf(row);
  });
  const { size } = numbers;
  const sides = { candidate: sideOf(candidate, ofCandidate, size), baseline: sideOf(baseline, ofBaseline, size) };
  return { ...sides, size, changed: findChanged([sides.candidate, sides.baseline], size) };
}

function checkRows(rows: readonly GateRow[], name: string): void {
  if (!Array.isArray(rows)) throw new TypeError(`Invalid ${name}: expected a list of rows, each { id, scores }.`);
  const index = rows.findIndex(
    (row) => typeof row?.id !== "string" || !row.id || typeof row.scores !== "object" || !row.scores,
  );
  if (index >= 0) {
    throw new TypeError(`Invalid ${name}[${index}]: a row needs an id, as non-empty text, and an object of scores.`);
  }
}

function sideOf(rows: readonly GateRow[], exampleOf: Int32Array, size: number): Side {
  const firstRow = new Int32Array(size).fill(-1);
  const succeeded = new Uint8Array(size);
  let exampleCount = 0;
  rows.forEach((row, index) => {
    const example = exampleOf[index] as number;
    if (!row.error) succeeded[example] = 1;
    if (firstRow[example] !== -1) return;
    firstRow[example] = index;
    exampleCount++;
  });
  return { rows, exampleOf, firstRow, succeeded, exampleCount };
}

function findChanged(sides: Side[], size: number): Uint8Array {
  const changed = new Uint8Array(size);
  let hashes: (string | undefined)[] | undefined;
  for (const { rows, exampleOf } of sides) {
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

/** Each example's score under one key, averaged over its repetitions, in ten-thousandths; NaN where it has none. */
export interface KeyScores {
  key: string;
  candidate: Float64Array;
  baseline: Float64Array;
}

export function scoresUnder(pairing: Pairing, key: string): KeyScores {
  return { key, candidate: average(pairing.candidate, key), baseline: average(pairing.baseline, key) };
}

function average({ rows, exampleOf, firstRow }: Side, key: string): Float64Array {
  const sums = new Float64Array(firstRow.length);
  const counts = new Uint32Array(firstRow.length);
  rows.forEach((row, index) => {
    const units = scoreUnits(row, key);
    if (units === undefined || !Number.isFinite(units)) return;
    const example = exampleOf[index] as number;
    (sums[example] as number) += units;
    (counts[example] as number)++;
  });
  for (let example = 0; example < sums.length; example++) (sums[example] as number) /= counts[example] as number;
  return sums;
}
