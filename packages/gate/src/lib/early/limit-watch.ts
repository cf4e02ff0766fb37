// A floor or a ceiling is about this run's own mean. So the bets are on what the examples that are left must average,
// as when drawing without replacement.
import { createWager, payoffDown } from "../betting.ts";
import type { GateCheck, GateVerdict, Requirement } from "../checks.ts";
import { mean, sum } from "../figures.ts";
import type { Bars } from "../levels.ts";
import type { GatePolicy } from "../policy.ts";
import { allowsAnyValue } from "../policy-rules.ts";
import { failedFirstTry, type GateRow, hasFailed, SCORE_UNITS, scoreUnits } from "../rows.ts";
import { isOnScale, rangeOf, type ScoreRange, scaleOf } from "../scales.ts";
import { lacksScore } from "../stand-ins.ts";
import { countOf, formatNumber, quote } from "../text.ts";
import { progressOf, STAKES, UNSETTLED, type Watch } from "./watch.ts";

// More than a sum of a million results drifts by.
const DRIFT = 1e-7;

/** A floor or a ceiling on a mean over examples. */
export interface Limit {
  requirement: Requirement;
  /** Opens the message, as in "The error rate". */
  subject: string;
  range: ScoreRange;
  /** One example's values that count, and how many more are missing. */
  read(rows: readonly GateRow[]): { values: number[]; missing: number };
}

export function limitsOf(policy: GatePolicy): Limit[] {
  const scoreLimits = (["minimumScores", "maximumScores"] as const).flatMap((metric) =>
    Object.entries(policy[metric] ?? {}).map(([key, expected]) => scoreLimit(metric, key, expected, policy)),
  );
  const { maximumErrorRate: expected } = policy;
  if (expected === undefined) return scoreLimits;
  const errorRate: Limit = {
    requirement: { metric: "maximumErrorRate", operator: "<=", expected },
    subject: "The error rate",
    range: [0, 1],
    read: (rows) => ({ values: rows.map((row) => Number(failedFirstTry(row))), missing: 0 }),
  };
  return [...scoreLimits, errorRate];
}

function scoreLimit(
  metric: "minimumScores" | "maximumScores",
  key: string,
  expected: number,
  policy: GatePolicy,
): Limit {
  const isFloor = metric === "minimumScores";
  const scale = scaleOf(policy, key);
  return {
    requirement: { metric, key, operator: isFloor ? ">=" : "<=", expected },
    subject: `The mean of ${quote(key)}`,
    range: rangeOf(policy, key),
    read: (rows) => ({
      values: rows
        .filter((row) => isFloor || !hasFailed(row))
        .map((row) => scoreUnits(row, key))
        .filter((units) => isOnScale(units, scale))
        .map((units) => units / SCORE_UNITS),
      missing: rows.filter((row) => lacksScore(row, key)).length,
    }),
  };
}

/** `sizes` holds the number of examples in each cluster that is to come. */
export function watchLimit(limit: Limit, sizes: readonly number[], bars: Bars): Watch {
  const { requirement, range } = limit;
  const [worst, best] = requirement.operator === ">=" ? range : [range[1], range[0]];
  // From here on values run from 0 to 1, and higher is better.
  const merit = (value: number): number => (value - worst) / (best - worst);
  const floor = merit(requirement.expected);
  const largest = sizes.reduce((a, b) => Math.max(a, b));
  const [up, down] = [createWager(STAKES), createWager(STAKES)];
  const means: number[] = [];
  let [left, surplus, hasGap] = [sizes.length, 0, false];

  /** How far an example is above the floor. One without a score is left out of the mean, so it moves nothing. */
  function surplusAtBest(rows: readonly GateRow[]): number {
    const { values, missing } = limit.read(rows);
    if (values.length > 0) means.push(mean(values));
    hasGap ||= missing > 0;
    const count = values.length + missing;
    return count === 0 ? 0 : (sum(values.map(merit)) + missing) / count - floor;
  }

  function verdict(): GateVerdict {
    if (surplus + left * (1 - floor) < -DRIFT || down.reaches(bars.fail)) return "fail";
    const isMet = surplus >= left * floor || up.reaches(bars.pass);
    return isMet && means.length > 0 && !hasGap ? "pass" : "inconclusive";
  }

  return {
    verdict,
    progress: () => progressOf(up, down, bars),
    add(cluster) {
      // Dividing by the largest cluster keeps each draw from 0 to 1, and each example's weight the same.
      const gained = sum(cluster.map(({ candidate }) => surplusAtBest(candidate))) / largest;
      const needed = floor - surplus / left;
      if (needed > DRIFT && needed < 1 - DRIFT) {
        down.add(payoffDown(floor + gained, needed));
        up.add(payoffDown(1 - floor - gained, 1 - needed));
      }
      surplus += gained;
      left--;
    },
    checks: () => [describe(limit, means, verdict())],
  };
}

function describe({ requirement, subject, range }: Limit, means: readonly number[], verdict: GateVerdict): GateCheck {
  const { operator, expected } = requirement;
  const bound = `the ${operator === ">=" ? "floor" : "ceiling"} of ${expected}`;
  if (means.length === 0) return { ...requirement, actual: null, verdict, message: `${subject} ${UNSETTLED}.` };
  const anyValue = requirement.key !== undefined && allowsAnyValue(requirement, range);
  const ending = anyValue
    ? "and only has to be measured"
    : {
        pass: `so the whole run would meet ${bound}`,
        fail: `so the whole run would miss ${bound}`,
        inconclusive: `and ${bound} ${UNSETTLED}`,
      }[verdict];
  const actual = mean(means);
  const message = `${subject} is ${formatNumber(actual, expected)} over ${countOf(means.length, "example")}, ${ending}.`;
  return { ...requirement, actual, count: means.length, verdict, ...(anyValue && { anyValue }), message };
}
