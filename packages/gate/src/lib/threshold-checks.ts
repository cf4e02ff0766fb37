import { compare, type GateCheck, type Requirement } from "./checks.ts";
import { coverageChecks, scoreEvidenceChecks } from "./evidence-checks.ts";
import { own } from "./rows.ts";
import type { GateStats } from "./stats.ts";
import { countOf, didYouMean, formatNumber, quote } from "./text.ts";
import { type GateRules, gatedKeys, gatesLatency } from "./thresholds.ts";

const CEILINGS = [
  { metric: "maximumErrorRate", figure: "errorRate", name: "error rate", unit: "" },
  { metric: "maximumLatencyP50", figure: "latencyP50", name: "median latency", unit: " s" },
  { metric: "maximumLatencyP99", figure: "latencyP99", name: "99th-percentile latency", unit: " s" },
  { metric: "maximumTotalCostUsd", figure: "totalCostUsd", name: "total cost", unit: " USD" },
] as const;

/** Every threshold that one set of statistics can answer, with the evidence that each needs. */
export function thresholdChecks(stats: GateStats, rules: GateRules): GateCheck[] {
  const gatesCost = rules.maximumTotalCostUsd !== undefined;
  return [
    ...meanChecks(stats, "minimumScores", rules.minimumScores),
    ...meanChecks(stats, "maximumScores", rules.maximumScores),
    ...CEILINGS.flatMap(({ metric, figure, name, unit }) => {
      const expected = rules[metric];
      if (expected === undefined) return [];
      const absent = `The ${name} is unknown, so its ceiling cannot be met.`;
      return limitCheck({ metric, operator: "<=", expected }, stats[figure], `The ${name}`, unit, absent);
    }),
    ...reviewedChecks(stats, rules),
    ...scoreEvidenceChecks(stats, rules, gatedKeys(rules)),
    ...(gatesLatency(rules)
      ? coverageChecks(stats, rules, "latencySeconds", stats.latencyCoverage, "have a latency")
      : []),
    ...(gatesCost ? coverageChecks(stats, rules, "costUsd", stats.costCoverage, "have a cost") : []),
  ];
}

/** Says that nothing was scored under a key, and which key may have been meant. */
export function unscoredMessage(stats: GateStats, key: string): string {
  const hint = didYouMean(key, Object.keys(stats.feedback));
  return `0 of ${countOf(stats.runCount, "run")} were scored for ${quote(key)}.${hint}`;
}

function meanChecks(
  stats: GateStats,
  metric: "minimumScores" | "maximumScores",
  limits: Record<string, number> = {},
): GateCheck[] {
  const operator = metric === "minimumScores" ? ">=" : "<=";
  return Object.entries(limits).map(([key, expected]) => {
    const feedback = own(stats.feedback, key);
    const subject = `The mean of ${quote(key)}`;
    const requirement = { metric, key, operator, expected } as const;
    return feedback && feedback.count > 0
      ? limitCheck(requirement, feedback.mean, subject, "", `${subject} is unknown.`)
      : compare(requirement, null, () => unscoredMessage(stats, key));
  });
}

function limitCheck(
  requirement: Requirement,
  figure: number | null | undefined,
  subject: string,
  unit: string,
  absent: string,
): GateCheck {
  const { operator, expected } = requirement;
  return compare(requirement, figure, (actual, passed) => {
    if (actual === null) return absent;
    const [kept, broken] =
      operator === ">=" ? ["which meets the floor", "below the floor"] : ["within the ceiling", "above the ceiling"];
    return `${subject} is ${formatNumber(actual, expected)}${unit}, ${passed ? kept : broken} of ${expected}${unit}.`;
  });
}

function reviewedChecks(stats: GateStats, rules: GateRules): GateCheck[] {
  const expected = rules.minimumReviewed;
  if (expected === undefined) return [];
  const { key, count } = gatedKeys(rules)
    .map((key) => ({ key, count: own(stats.feedback, key)?.count ?? 0 }))
    .reduce((least, next) => (next.count < least.count || Number.isNaN(next.count) ? next : least));
  const message = `${quote(key)} was scored on ${countOf(count, "run")}; the minimum is ${expected}.`;
  return [compare({ metric: "minimumReviewed", key, operator: ">=", expected }, count, () => message)];
}
