// Traces of one conversation succeed and fail together, so a conversation is the unit of evidence.
import type { SideName } from "../pairing.ts";
import type { ExampleContent } from "../report-details.ts";
import type { GateRow } from "../rows.ts";
import { quote } from "../text.ts";

/** One production trace. */
export interface CanaryRow extends Pick<GateRow, "error" | "url"> {
  /** The trace's id. Rows of one side that share it count once, by their mean. */
  id: string;
  /** When it began: an ISO 8601 time, a Date, or milliseconds since 1970. */
  time: string | number | Date;
  /** Leave a key out where the judge did not sample the trace. `null` means that the judge tried and failed. */
  scores: GateRow["scores"];
  /** The conversation that it belongs to. Default: none, so it stands alone. */
  conversation?: string | undefined;
  /** The run has not ended, or a score may still be on its way. Everything that began after it waits too. */
  pending?: boolean | undefined;
  /** With `pending`: the run is taking far longer than usual. A pass must also hold if such runs fail. Default: false. */
  stalled?: boolean | undefined;
  /** What the report shows of it, if it is among the worst. */
  content?: ExampleContent | undefined;
}

export interface Trace {
  row: CanaryRow;
  side: SideName;
  /** In epoch milliseconds. */
  time: number;
}

/** Its traces, oldest first. */
export type Conversation = [Trace, ...Trace[]];

/** A number from 0 up to 1 that looks random, and is the same at every look. Each `purpose` draws anew. */
export function lotOf({ row, side }: Trace, purpose: number): number {
  let hash = Math.imul(0x9e3779b1, 2 * purpose + (side === "candidate" ? 1 : 2));
  for (let at = 0; at < row.id.length; at++) {
    hash = Math.imul(hash ^ row.id.charCodeAt(at), 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

export const LOTS = { order: 0, sample: 1, side: 2 } as const;

export function epochMs(time: unknown): number {
  const isTime = typeof time === "string" || typeof time === "number" || time instanceof Date;
  return isTime ? new Date(time).getTime() : Number.NaN;
}

function traceOf(row: CanaryRow, side: SideName, index: number): Trace {
  if (typeof row?.id !== "string" || typeof row.scores !== "object" || row.scores === null) {
    throw new TypeError(`Row ${index + 1} of the ${side} needs an id, as text, and an object of scores.`);
  }
  const time = epochMs(row.time);
  if (!Number.isNaN(time)) return { row, side, time };
  throw new TypeError(`Row ${quote(row.id)} of the ${side} needs a time, such as "2027-01-31T09:30:00Z".`);
}

/** Oldest first. Equal times are shuffled, so that the order of the input does not matter. */
export function tracesInOrder(sides: Record<SideName, readonly CanaryRow[]>): Trace[] {
  return (["candidate", "baseline"] as const)
    .flatMap((side) => {
      if (!Array.isArray(sides[side])) throw new TypeError(`evaluateCanary needs a list of rows as the ${side}.`);
      return sides[side].map((row, index) => traceOf(row, side, index));
    })
    .sort((a, b) => a.time - b.time || lotOf(a, LOTS.order) - lotOf(b, LOTS.order));
}

/** In the order in which they began. A named conversation may have traces on both sides. */
export function conversationsOf(traces: readonly Trace[]): Conversation[] {
  const known = { named: new Map<string, Conversation>(), candidate: new Map(), baseline: new Map() };
  const conversations: Conversation[] = [];
  for (const trace of traces) {
    const { conversation: name, id } = trace.row;
    const index: Map<string, Conversation> = name ? known.named : known[trace.side];
    if (index.get(name || id)?.push(trace)) continue;
    const conversation: Conversation = [trace];
    index.set(name || id, conversation);
    conversations.push(conversation);
  }
  return conversations;
}

/** The traces within `spanMs` of the first. */
export function openingOf(conversation: Conversation, spanMs: number): readonly Trace[] {
  const end = conversation[0].time + spanMs;
  return (conversation.at(-1) as Trace).time <= end ? conversation : conversation.filter(({ time }) => time <= end);
}

/**
 * The conversations up to the first whose opening can still change. Skipping that one would favour what ends, or is
 * scored, soonest, and a later look would find the past rewritten.
 */
export function settledOf(conversations: readonly Conversation[], spanMs: number, now: number): Conversation[] {
  const firstOpen = conversations.findIndex((conversation) => {
    const [{ row, time }] = conversation;
    const mayGoOn = Boolean(row.conversation) && spanMs > 0 && time + spanMs > now;
    return mayGoOn || openingOf(conversation, spanMs).some((trace) => trace.row.pending);
  });
  return conversations.slice(0, firstOpen < 0 ? undefined : firstOpen);
}
