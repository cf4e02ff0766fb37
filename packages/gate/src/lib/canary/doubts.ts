// Other readings of the same traffic, which a pass must survive. They may change between looks, so they fail nothing.

import { timeText } from "../report/wording.ts";
import { own } from "../rows.ts";
import { countOf, formatNumber } from "../text.ts";
import { type Conversation, openingOf, type Trace } from "./conversations.ts";
import { type Observation, observe, overviewOf, type Reading, type Tally } from "./observations.ts";
import { race } from "./race.ts";
import { findRelapse } from "./relapse.ts";
import type { Bet, CanaryRule } from "./rules.ts";
import { describeOutsized, SHARED_ID_WAY_OUT, splitUp } from "./shared-ids.ts";
import { findSilences } from "./silences.ts";

/** What there is to judge at one look. */
export interface Traffic {
  conversations: readonly Conversation[];
  /** The first of them, whose scores can no longer change. */
  settled: readonly Conversation[];
  /** Those that may be many conversations under one id. */
  outsized: readonly Conversation[];
  /** How long after its first trace a conversation's score is taken. */
  spanMs: number;
  /** How many traces are not settled. */
  waiting: number;
}

function describeRelapse(rule: CanaryRule, since: number, observations: Iterable<Observation>): string {
  const { candidate, baseline } = overviewOf(observations, since);
  const figure = ({ total, count }: Tally): string => formatNumber(rule.inUnits(total / count));
  const ofCanary = `it is ${figure(candidate)} in ${countOf(candidate.count, "conversation")} of the canary`;
  const ofBaseline =
    baseline.count > 0
      ? `${figure(baseline)} in ${countOf(baseline.count, "conversation")} of the baseline`
      : "the baseline has no result; send traffic to both at once";
  return `since ${timeText(since)} ${ofCanary}, and ${ofBaseline}`;
}

/** Failures are known sooner than scores, so what is still on its way is taken in the canary's favour. */
function hopefully(read: Reading): Reading {
  return (trace) => (trace.row.pending && trace.side === "candidate" ? 1 : read(trace));
}

function isStalled({ row, side }: Trace): boolean {
  return side === "candidate" && Boolean(row.pending && row.stalled);
}

function failingStalled(read: Reading): Reading {
  return (trace) => (isStalled(trace) ? 0 : read(trace));
}

function laterDoubt(rule: CanaryRule, traffic: Traffic, bets: Bet[], passedAfter: number): string | undefined {
  const { conversations, settled, spanMs } = traffic;
  const known = (among: readonly Conversation[]): Iterable<Observation> => observe(among, spanMs, rule.reading("skip"));
  const since = findRelapse(rule, bets, passedAfter, known(settled));
  if (since !== undefined) return describeRelapse(rule, since, known(settled));
  if (settled.length === conversations.length) return undefined;

  // One slow run keeps everything after it unsettled, and must not hide a break.
  function relapseIn(reading: () => Reading): number | undefined {
    const observations = (): Iterable<Observation> => observe(conversations, spanMs, reading());
    return findRelapse(rule, rule.betsOn(observations()), passedAfter, observations());
  }
  const atBest = (): Reading => hopefully(rule.reading("skip"));
  const lately = relapseIn(atBest);
  if (lately !== undefined) return describeRelapse(rule, lately, known(conversations));

  const stalled = conversations.flatMap((conversation) => conversation.filter(isStalled));
  if (!stalled[0] || relapseIn(() => failingStalled(atBest())) === undefined) return undefined;
  const runs = `${countOf(stalled.length, "run")} of the canary since ${timeText(stalled[0].time)}`;
  return `not if its runs hang: ${runs} should have ended by now`;
}

/** Why the pass that the first `passedAfter` of the bets won cannot stand, worded to follow "but". */
export function findDoubt(rule: CanaryRule, traffic: Traffic, bets: Bet[], passedAfter: number): string | undefined {
  const { conversations, settled, outsized, spanMs } = traffic;
  const later = laterDoubt(rule, traffic, bets, passedAfter);
  if (later) return later;
  const key = rule.score?.key;

  function passes(conversations: readonly Conversation[], span: number, judgeFailures: "skip" | "worst"): boolean {
    const observations = (): Iterable<Observation> => observe(conversations, span, rule.reading(judgeFailures));
    const otherBets = rule.betsOn(observations());
    const { verdict, count } = race(otherBets, rule.terms);
    return verdict === "pass" && findRelapse(rule, otherBets, count, observations()) === undefined;
  }
  // Not only the settled ones, or one slow run would hide the silence after it.
  for (const { endedAt, description } of findSilences(key, splitUp(conversations, outsized))) {
    if (endedAt === undefined) return description;
    // The canary may have broken meanwhile, so what came before no longer speaks for it.
    const afterwards = settled.filter(([{ time }]) => time >= endedAt);
    if (!passes(afterwards, spanMs, "skip")) return description;
  }
  if (outsized.length > 0 && !passes(splitUp(settled, outsized), spanMs, "skip")) {
    return `not if ${describeOutsized(outsized)} count singly; ${SHARED_ID_WAY_OUT}`;
  }
  const judgeFailed = key !== undefined && settled.some((all) => all.some(({ row }) => own(row.scores, key) === null));
  if (judgeFailed && !passes(settled, spanMs, "worst")) {
    return "not if the runs on which the judge failed have the worst score";
  }
  const wentOn = settled.some((conversation) => openingOf(conversation, spanMs).length < conversation.length);
  if (wentOn && !passes(settled, Infinity, "skip")) {
    return `not if conversations count whole, and not only their first ${spanMs / 1000} s; raise conversationSeconds (--conversation-time)`;
  }
  return undefined;
}
