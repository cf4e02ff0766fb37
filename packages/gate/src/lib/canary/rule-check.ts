import type { GateCheck } from "../checks.ts";
import { mean } from "../figures.ts";
import { timeText } from "../report/wording.ts";
import { countOf, formatNumber } from "../text.ts";
import { findDoubt, type Traffic } from "./doubts.ts";
import { matchInTime } from "./match-in-time.ts";
import { type Observation, type Overview, observe, overviewOf } from "./observations.ts";
import { type RaceResult, race } from "./race.ts";
import type { Bet, CanaryRule } from "./rules.ts";

/** More than a switch from one side to the other can make, and the fewest in which a score can fail. */
const MIN_MATCHES = 7;

export interface RuleOutcome {
  rule: CanaryRule;
  /** Made anew at each call, since a list of them for each rule would double the memory that a look takes. */
  observations(): Iterable<Observation>;
  overview: Overview;
  check: GateCheck;
}

const percent = (share: number): string => `${Math.floor(share * 100)}%`;

/** When the canary began, if the baseline has no trace from then on. */
function aloneSince({ conversations }: Traffic): number | undefined {
  let [canaryBegan, baselineEnded] = [Infinity, -Infinity];
  for (const { side, time } of conversations.flat()) {
    if (side === "candidate") canaryBegan = Math.min(canaryBegan, time);
    else baselineEnded = Math.max(baselineEnded, time);
  }
  return baselineEnded < canaryBegan ? canaryBegan : undefined;
}

function tooFewMessage(rule: CanaryRule, overview: Overview, matches: number, traffic: Traffic): string {
  const [ofCanary, ofBaseline] = [overview.candidate.count, overview.baseline.count];
  const counts = `the canary has ${countOf(ofCanary, "result")} and the baseline ${ofBaseline}`;
  if (Math.min(ofCanary, ofBaseline) >= 2 * MIN_MATCHES) {
    const overlap = `${counts} for ${rule.subject}, but they make ${countOf(matches, "pair")} that ran side by side`;
    return `The two sides did not run at the same time: ${overlap}; send traffic to both at once.`;
  }
  // The default window begins with the canary, and so holds little or nothing of a baseline that had stopped.
  const since = ofCanary >= 2 * MIN_MATCHES ? aloneSince(traffic) : undefined;
  if (since !== undefined) {
    const absence = `the baseline has no trace since the canary began at ${timeText(since)}`;
    return `The two sides did not run at the same time: ${absence}; send traffic to both at once.`;
  }
  const waiting = traffic.waiting > 0 ? `, with ${countOf(traffic.waiting, "more trace")} still waited for` : "";
  return `There is too little to judge ${rule.subject} by: ${counts}${waiting}.`;
}

function conclusionOf(rule: CanaryRule, result: RaceResult, bets: Bet[], doubt: string | undefined): string {
  const { verdict, count, passedAfter, progress } = result;
  const timeOf = (taken: number): string => timeText((bets[taken - 1] as Bet).time);
  if (verdict === "pass") {
    return `those up to ${timeOf(count)} rule out ${rule.excess}${doubt ? `, but ${doubt}` : ""}`;
  }
  if (verdict === "fail") {
    const relapse = passedAfter ? `, although it had passed at ${timeOf(passedAfter)}` : "";
    return `that shows that it is ${rule.fault}${relapse}`;
  }
  return `that is ${percent(progress.pass)} of the evidence needed to pass and ${percent(progress.fail)} of that to fail`;
}

/** The baseline's mean beside these bets. Those on the error rate have no baseline, so it is taken up to the same time. */
function baselineBeside(bets: Bet[], observations: Iterable<Observation>): number | undefined {
  const paired = bets.flatMap(({ baseline }) => baseline ?? []);
  if (paired.length > 0) return mean(paired);
  const { total, count } = overviewOf(observations, -Infinity, bets.at(-1)?.time).baseline;
  return count > 0 ? total / count : undefined;
}

export function judgeRule(rule: CanaryRule, traffic: Traffic): RuleOutcome {
  const observations = (): Iterable<Observation> => observe(traffic.settled, traffic.spanMs, rule.reading("skip"));
  const overview = overviewOf(observations());
  const bets = rule.betsOn(observations());
  const matches = rule.score ? bets.length : matchInTime(observations()).length;
  if (matches < MIN_MATCHES) {
    const message = tooFewMessage(rule, overview, matches, traffic);
    return {
      rule,
      observations,
      overview,
      check: { ...rule.requirement, actual: null, verdict: "inconclusive", message },
    };
  }

  const result = race(bets, rule.terms);
  const doubt = result.verdict === "pass" ? findDoubt(rule, traffic, bets, result.count) : undefined;
  // A fail is final, and keeps the figures that decided it. Any other verdict speaks for all of the traffic.
  const shown = result.verdict === "fail" ? bets.slice(0, result.count) : bets;
  const candidateMean = rule.inUnits(mean(shown.map(({ candidate }) => candidate)));
  const beside = baselineBeside(shown, observations());
  const baselineMean = beside === undefined ? undefined : rule.inUnits(beside);
  const scope = `${countOf(shown.length, rule.score ? "pair" : "canary conversation")} up to ${timeText((shown.at(-1) as Bet).time)}`;
  const ofBaseline = baselineMean === undefined ? "" : ` and ${formatNumber(baselineMean)} on the baseline`;
  const figures = `In ${scope}, ${rule.subject} is ${formatNumber(candidateMean)} on the canary${ofBaseline}`;
  const check: GateCheck = {
    ...rule.requirement,
    actual: rule.score ? candidateMean - (baselineMean as number) : candidateMean,
    verdict: doubt ? "inconclusive" : result.verdict,
    candidateMean,
    ...(baselineMean !== undefined && { baselineMean }),
    message: `${figures}: ${conclusionOf(rule, result, bets, doubt)}.`,
  };
  return { rule, observations, overview, check };
}
