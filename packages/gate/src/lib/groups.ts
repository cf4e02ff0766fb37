import { demand, forbid, type GateCheck, type GateSlice } from "./checks.ts";
import { type Pairing, rowOf } from "./pairing.ts";
import type { GatePolicy } from "./policy.ts";
import { type GateRow, own } from "./rows.ts";
import { type RunSummary, RunTally } from "./summarize.ts";
import { clip, countOf, didYouMean, formatCount, nearestName, quote } from "./text.ts";
import { gatedKeys, gatesLatency, MAX_NAME_LENGTH, requiredCoverage } from "./thresholds.ts";

const MAX_SLICE_VALUES = 1000;

/** What the checks run on: everything, or one slice. */
export interface Group {
  slice?: GateSlice;
  /** Of the candidate's rows, without the gated keys. */
  stats: RunSummary;
  /** The examples of both sides, by number. */
  examples: Int32Array;
}

/** The whole first and then each slice, with the checks on the labels themselves. */
export function groupRows(pairing: Pairing, policy: GatePolicy): { groups: Group[]; checks: GateCheck[] } {
  const examples = new Int32Array(pairing.size);
  for (let example = 0; example < examples.length; example++) examples[example] = example;
  const { rows } = pairing.candidate;
  const tallyOf = (keys: string[]): RunTally => new RunTally(keys, gatesLatency(policy));
  const groups: Group[] = [
    {
      stats: tallyOf(lookalikes(gatedKeys(policy), rows[0]))
        .addAll(rows)
        .summary(),
      examples,
    },
  ];
  const checks: GateCheck[] = [];
  for (const label of new Set(policy.slices)) {
    const split = splitBy(pairing, label, MAX_SLICE_VALUES + 1 - groups.length, () => tallyOf([]));
    checks.push(...labelChecks(rows, label, split, policy));
    for (const [value, { tally, examples }] of [...split.members].sort(([a], [b]) => inNaturalOrder(a, b))) {
      const slice = { label, value: clip(value, MAX_NAME_LENGTH) };
      const stats = tally.summary();
      const message = "The baseline has this slice, but the candidate has no runs in it.";
      const vanished = demand({ metric: "runCount", operator: ">=", expected: 1 }, stats.runCount, message);
      checks.push(...vanished.map((check) => ({ ...check, slice })));
      if (stats.runCount > 0) groups.push({ slice, stats, examples: new Int32Array(examples) });
    }
  }
  return { groups, checks };
}

/** Keys of a row that a gated key may be a slip for. Summing them too lets a failure suggest them. */
function lookalikes(keys: string[], row: GateRow | undefined): string[] {
  const others = Object.keys(row?.scores ?? {}).filter((key) => !keys.includes(key));
  const absent = keys.filter((key) => own(row?.scores, key) === undefined);
  return [...new Set(absent.flatMap((key) => nearestName(key, others) ?? []))];
}

interface Members {
  tally: RunTally;
  examples: number[];
}

interface Split {
  members: Map<string, Members>;
  labelled: number;
  /** Repetitions that disagree with their example's first row. */
  conflicts: number;
}

function splitBy({ candidate, baseline }: Pairing, label: string, room: number, newTally: () => RunTally): Split {
  const split: Split = { members: new Map(), labelled: 0, conflicts: 0 };
  const membersOf = (value: string): Members => {
    let members = split.members.get(value);
    if (members) return members;
    if (split.members.size >= room) {
      throw new RangeError(
        `Slicing by ${quote(label)} passes the limit of ${formatCount(MAX_SLICE_VALUES)} slice values over all labels. Slice by a label with fewer values.`,
      );
    }
    members = { tally: newTally(), examples: [] };
    split.members.set(value, members);
    return members;
  };
  candidate.rows.forEach((row, index) => {
    const example = candidate.exampleOf[index] as number;
    const isFirst = candidate.firstRow[example] === index;
    const value = labelValue(row, label);
    if (!isFirst && value !== labelValue(rowOf(candidate, example) as GateRow, label)) split.conflicts++;
    if (value === "") return;
    split.labelled++;
    const members = membersOf(value);
    members.tally.add(row);
    if (isFirst) members.examples.push(example);
  });
  // The candidate's label places a pair. The baseline's places only the examples that the candidate dropped.
  baseline.rows.forEach((row, index) => {
    const value = labelValue(row, label);
    if (value === "" || split.labelled === 0) return;
    const example = baseline.exampleOf[index] as number;
    const members = membersOf(value);
    if (example >= candidate.exampleCount && baseline.firstRow[example] === index) members.examples.push(example);
  });
  return split;
}

function labelChecks(rows: readonly GateRow[], label: string, split: Split, policy: GatePolicy): GateCheck[] {
  if (rows.length === 0) return [];
  const hint = split.labelled === 0 ? didYouMean(label, Object.keys(rows[0]?.slices ?? {})) : "";
  return [
    ...demand(
      { metric: "slices", key: label, operator: ">=", expected: requiredCoverage(policy) },
      split.labelled === 0 ? null : split.labelled / rows.length,
      `${formatCount(split.labelled)} of ${countOf(rows.length, "run")} have the slice label ${quote(label)}.${hint}`,
    ),
    ...forbid(
      { metric: "slices", key: label },
      split.conflicts,
      `Repetitions of one example disagree on the slice label ${quote(label)}, in ${countOf(split.conflicts, "run")}.`,
    ),
  ];
}

function labelValue(row: GateRow, label: string): string {
  return String(own(row.slices, label) ?? "");
}

// Made on first use: it takes milliseconds that an import should not pay.
let collator: Intl.Collator | undefined;

function inNaturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a, b);
}
