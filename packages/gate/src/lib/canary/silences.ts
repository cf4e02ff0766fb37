// A judge that has stopped leaves the same rows as one that samples, and a canary that is down the same as one with a
// small share of the traffic. Only the length of the silence tells them apart.

import { timeText } from "../report/wording.ts";
import { hasFailed, scoreUnits } from "../rows.ts";
import { countOf, formatCount } from "../text.ts";
import type { Conversation } from "./conversations.ts";

/** The usual rate is taken over this many of the latest hits, so that a lowered rate is soon learnt. */
const HITS_REMEMBERED = 20;
/** A judge that scores everything may still miss a few in a row. */
const MIN_MISSES = 20;
/** A steady rate leaves so long a silence at most this often. It is tiny because a watch looks thousands of times. */
const BY_CHANCE = 1e-6;
/** One side's traces may be uploaded later than the other's. */
const MIN_ABSENCE_MS = 300_000;

/** A conversation that could have had a score, or could have gone to the canary. */
interface Turn {
  time: number;
  isHit: boolean;
}

interface Misses {
  count: number;
  since: number;
  /** The time of the hit that ended them. */
  endedAt: number | undefined;
  /** The rate before them. */
  before: { hits: number; turns: number };
}

/** A stretch in which the canary could have broken unseen. */
export interface Silence {
  /** Undefined while it lasts. */
  endedAt: number | undefined;
  /** Worded to follow "but". */
  description: string;
}

/** The chance of so many misses in a row, at a rate known only from the turns before them (beta-binomial). */
function chanceOf(misses: number, { hits, turns }: Misses["before"]): number {
  let chance = 1;
  for (let missed = 0; missed < misses; missed++) chance *= 1 - hits / (turns + missed + 1);
  return chance;
}

/** The latest run of misses that chance cannot explain, and that lasted `minMs` or more. */
function lastUnexplained(turns: Iterable<Turn>, minMs: number): Misses | undefined {
  const turnsPerHit: number[] = [];
  let [count, since, latest] = [0, 0, 0];
  let found: Misses | undefined;
  function weighMisses(endedAt: number | undefined): void {
    if (count < MIN_MISSES || latest - since < minMs) return;
    const before = { hits: turnsPerHit.length, turns: turnsPerHit.reduce((total, each) => total + each, 0) };
    if (chanceOf(count, before) <= BY_CHANCE) found = { count, since, endedAt, before };
  }
  for (const { time, isHit } of turns) {
    if (isHit) {
      weighMisses(time);
      if (turnsPerHit.push(count + 1) > HITS_REMEMBERED) turnsPerHit.shift();
      count = 0;
    } else {
      if (count++ === 0) since = time;
      latest = time;
    }
  }
  weighMisses(undefined);
  return found;
}

/** A whole conversation is one turn, since a judge may sample it as one. */
function* turnsToScore(key: string, conversations: readonly Conversation[]): Generator<Turn> {
  for (const conversation of conversations) {
    const traces = conversation.filter(({ side, row }) => side === "candidate" && !hasFailed(row));
    const isHit = traces.some(({ row }) => scoreUnits(row, key) !== undefined);
    const mayYetBe = !isHit && traces.some(({ row }) => row.pending);
    if (traces.length > 0 && !mayYetBe) yield { time: conversation[0].time, isHit };
  }
}

function* turnsToServe(conversations: readonly Conversation[]): Generator<Turn> {
  for (const conversation of conversations) {
    yield { time: conversation[0].time, isHit: conversation.some(({ side }) => side === "candidate") };
  }
}

function silenceOf(what: string, misses: Misses, lack: string, wayOut: string): Silence {
  const { count, since, endedAt, before } = misses;
  const counts = `the last ${countOf(count, "conversation")} ${lack}, against ${before.hits} of the ${formatCount(before.turns)} before`;
  const description =
    endedAt === undefined
      ? `${what} have stopped since ${timeText(since)}: ${counts}; ${wayOut}`
      : `${what} stopped from ${timeText(since)} to ${timeText(endedAt)}, and those since do not yet show it again`;
  return { endedAt, description };
}

/** The latest silence of the canary's traces, and that of its scores under `key`. */
export function findSilences(key: string | undefined, conversations: readonly Conversation[]): Silence[] {
  const absent = lastUnexplained(turnsToServe(conversations), MIN_ABSENCE_MS);
  const unscored = key === undefined ? undefined : lastUnexplained(turnsToScore(key, conversations), 0);
  const ifAbsent = "check that it is up, or end the window (until) where it was taken out";
  const ifUnscored = "check that the judge still runs and keeps up";
  return [
    absent && silenceOf("the canary's traces", absent, "include none of its own", ifAbsent),
    unscored && silenceOf("scores", unscored, "of the canary have none", ifUnscored),
  ].filter((silence) => silence !== undefined);
}
