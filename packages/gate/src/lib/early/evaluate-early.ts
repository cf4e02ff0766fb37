import { baselineChecks, evaluatorChecks, missingBaselineChecks } from "../baseline-checks.ts";
import { demand, type GateCheck, isComparison } from "../checks.ts";
import { comparedKeys, needsBaseline } from "../comparisons.ts";
import { thinPairing, withTooFewPairs } from "../doubts.ts";
import { concludeReport, type GateReport } from "../gate-report.ts";
import { describeContext } from "../notes.ts";
import { countPairing, type Example, type PairingCounts, pairRows } from "../pairing.ts";
import { type GatePolicy, parsePolicy } from "../policy.ts";
import type { PolicyInput } from "../policy-input.ts";
import type { GateRow } from "../rows.ts";
import { rangeOf } from "../scales.ts";
import { listLosses, readSide } from "../sides.ts";
import { withStandIns } from "../stand-ins.ts";
import { countOf, formatCount } from "../text.ts";
import { requiredCoverage } from "../thresholds.ts";
import { exampleOf, lateRules, startLookout } from "./lookout.ts";
import { type EarlyPlan, plannedStanding } from "./plan.ts";
import { UNSETTLED } from "./watch.ts";

/**
 * Replays a lookout over the examples that finished, up to the first that did not, and reports on its stop. Undefined
 * when it does not stop. Rows past the stop play no part, since quick calls finish first and may differ from slow ones.
 */
export function evaluateEarly(
  input: PolicyInput,
  uncheckedPolicy: GatePolicy,
  plan: EarlyPlan,
): GateReport | undefined {
  const policy = parsePolicy(uncheckedPolicy);
  const stored = new Map(pairRows(input).map((example) => [example.id, example]));
  const earlierTries = Math.max(plan.earlierTries, input.earlierTries?.length ?? 0);
  const lookout = startLookout({ ...plan, earlierTries }, policy);
  const finished: Example[] = [];
  for (const planned of plan.order) {
    const { candidate = [], baseline = [] } = stored.get(planned.id) ?? {};
    const example = exampleOf(planned, candidate, baseline, plan, policy);
    if (example.candidate.length < plan.repetitions || example.candidate.some((row) => row.pending)) return undefined;
    finished.push(example);
    if (lookout.add(candidate, baseline)) {
      const stop = { finished, watched: lookout.checks(), planned: plannedExamples(stored, plan) };
      return reportStop(input, policy, plan, stop);
    }
  }
  return undefined;
}

interface Stop {
  finished: Example[];
  watched: GateCheck[];
  /** The examples of both sides, as they would have paired at the end. */
  planned: Example[];
}

function reportStop(input: PolicyInput, policy: GatePolicy, plan: EarlyPlan, stop: Stop): GateReport {
  const { finished, planned } = stop;
  const pairing = countPairing(planned);
  const thin = input.baseline && input.candidateState?.ownRows ? thinPairing(pairing) : undefined;
  const ran = { ...input, candidate: finished.flatMap(({ candidate }) => candidate) };
  const checks = [
    ...(input.baseline ? pairingChecks(input, planned, pairing, policy) : missingBaselineChecks(policy)),
    ...stop.watched.map((check) =>
      thin && isComparison(check) && check.verdict !== "fail" ? withTooFewPairs(check, thin) : check,
    ),
    ...lateRules(policy).map(
      (rule): GateCheck => ({ ...rule, actual: null, verdict: "inconclusive", message: `This rule ${UNSETTLED}.` }),
    ),
  ];
  const stoppedEarly = { examples: finished.length, planned: plan.order.length };
  return concludeReport({
    candidate: readSide(ran, "candidate", finished, policy).described,
    ...(input.baseline && { baseline: readSide(input, "baseline", planned, policy).described, pairing }),
    checks,
    ...listLosses(finished, policy),
    stoppedEarly,
    ...describeContext(input, policy, { checks, pairing, stoppedEarly }),
  });
}

function plannedExamples(stored: ReadonlyMap<string, Example>, { order }: EarlyPlan): Example[] {
  const ids = new Set(order.map(({ id }) => id));
  const own = order.map((planned): Example => {
    const { id } = planned;
    const { baseline = [] } = stored.get(id) ?? {};
    return { id, candidate: [], baseline, standing: plannedStanding(planned, baseline) };
  });
  const dropped = [...stored.values()].filter(({ id, baseline }) => baseline.length > 0 && !ids.has(id));
  return [...own, ...dropped.map((example): Example => ({ ...example, standing: "dropped" }))];
}

/** The faults of the baseline, and of its pairing with the plan, that would have blocked the whole run too. */
function pairingChecks(
  input: PolicyInput,
  planned: Example[],
  pairing: PairingCounts,
  policy: GatePolicy,
): GateCheck[] {
  const keys = comparedKeys(policy);
  // The lookout has read the scores that count. The others may be an earlier judge's, or absent.
  const scored = (rows: readonly GateRow[]): GateRow[] =>
    withStandIns(
      rows.map((row) => (row.error ? row : { ...row, scores: {} })),
      keys,
      (key) => rangeOf(policy, key)[0],
    );
  const examples = planned.map((example) => ({ ...example, baseline: scored(example.baseline) }));
  const atBest = { ...input, baseline: examples.flatMap(({ baseline }) => baseline) };
  const mustPair = needsBaseline(policy) && !input.candidateState?.ownRows;
  return [
    ...baselineChecks(atBest, readSide(atBest, "baseline", examples, policy), examples, policy),
    ...evaluatorChecks(keys, input.candidateState, input.baselineState),
    ...demand(
      { metric: "pairedCoverage", operator: ">=", expected: mustPair ? requiredCoverage(policy) : 0 },
      pairing.shared / planned.length,
      `Only ${formatCount(pairing.shared)} of ${countOf(planned.length, "example")} are the same on both sides.`,
    ),
  ];
}
