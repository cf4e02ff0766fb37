// What a reader must know to weigh a verdict, besides its checks.
import { type GateCheck, isComparison, isDifference } from "./checks.ts";
import { comparedKeys, needsBaseline } from "./comparisons.ts";
import { isCutShort } from "./experiment-state.ts";
import type { GateReport } from "./gate-report.ts";
import { strictness } from "./levels.ts";
import { type Example, type PairingCounts, type SideName, sharedExamples } from "./pairing.ts";
import type { GatePolicy } from "./policy.ts";
import type { PolicyInput } from "./policy-input.ts";
import { isSuite } from "./policy-rules.ts";
import { countRounds } from "./rounds.ts";
import { scoreUnits } from "./rows.ts";
import { clip, countOf, formatCount, keepUrl } from "./text.ts";
import { MAX_NAME_LENGTH } from "./thresholds.ts";

const MAX_LISTED_TRIES = 20;
const SIDES = ["candidate", "baseline"] as const;

interface Found extends Pick<GateReport, "stoppedEarly"> {
  checks: readonly GateCheck[];
  pairing: PairingCounts;
  /** Of a run that went to its end. */
  examples?: readonly Example[];
}

export function describeContext(
  input: PolicyInput,
  policy: GatePolicy,
  { checks, pairing, examples, stoppedEarly }: Found,
): Pick<GateReport, "notes" | "earlierTries"> {
  const tries = input.earlierTries ?? [];
  const isCompared = input.baseline !== undefined && needsBaseline(policy);
  const unreached = !stoppedEarly && isCutShort(input.candidateState) ? pairing.dropped : 0;
  const notes = [
    stoppedEarly &&
      `The run stopped after ${formatCount(stoppedEarly.examples)} of ${countOf(stoppedEarly.planned, "example")}, taken in random order. A figure at such a stop leans away from its limit, so the true one is probably nearer to it.`,
    isCompared && input.candidateState?.ownRows && unpairedNote({ ...pairing, dropped: pairing.dropped - unreached }),
    unreached > 0 &&
      `The candidate did not run to its end, and has no run on ${formatCount(unreached)} of the baseline's examples.`,
    isCompared && tries.length > 0 && triesNote(tries.length),
    ...(isCompared && examples && isSuite(policy) ? suiteNotes(input, examples, policy) : []),
    !stoppedEarly && adviceNote(checks, policy),
  ].filter((note) => typeof note === "string");
  const earlierTries = tries.slice(-MAX_LISTED_TRIES).map(({ label, url: given, verdict }) => {
    const url = keepUrl(given);
    return { label: clip(label, MAX_NAME_LENGTH), ...(url && { url }), verdict };
  });
  return { ...(notes.length > 0 && { notes }), ...(earlierTries.length > 0 && { earlierTries }) };
}

function unpairedNote({ added, dropped, changed }: PairingCounts): string | undefined {
  const parts = Object.entries({ added, removed: dropped, reworded: changed })
    .filter(([, count]) => count > 0)
    .map(([how, count]) => `${formatCount(count)} ${how}`);
  if (parts.length === 0) return undefined;
  return `The comparison leaves out the examples that differ from the baseline's: ${parts.join(", ")}. Floors and ceilings count every example that ran.`;
}

function triesNote(tries: number): string {
  return `This is try ${formatCount(tries + 1)} of the same code. So that luck cannot pass it, a comparison needs evidence ${formatCount(strictness(tries))} times as strong as on a first try.`;
}

function adviceNote(checks: readonly GateCheck[], policy: GatePolicy): string | undefined {
  const open = checks.filter((check) => isComparison(check) && check.verdict === "inconclusive" && !check.allowed);
  const sized = open.filter(({ smallestMargin, moreExamplesNeeded }) => smallestMargin ?? moreExamplesNeeded);
  if (sized.length === 0) return undefined;
  const suite = !isSuite(policy) && sized.some(isDifference);
  return [
    "Choose the margin and the examples once, for all releases: changing them until a release passes lets regressions through.",
    suite && 'If these very examples are what must keep working, scope: "suite" needs far fewer of them.',
    open.every(({ slice }) => slice) &&
      'With onInconclusive: "pass-slices", a slice can fail a release but not hold it up.',
  ]
    .filter(Boolean)
    .join(" ");
}

function suiteNotes(input: PolicyInput, examples: readonly Example[], policy: GatePolicy): (string | false)[] {
  const { candidate, baseline, compared } = countRounds(examples);
  const shared = sharedExamples(examples);
  const isUneven = shared.some((example) => example.candidate.length > candidate);
  return [
    candidate > baseline &&
      `The baseline has ${countOf(baseline, "whole round")}, so only as many of the candidate's ${formatCount(candidate)} are compared.`,
    isUneven &&
      `Some examples have more runs than others. The comparison takes the first ${countOf(compared, "run")} of each.`,
    compared > 1 && copiesNote(input, shared, policy),
  ];
}

/** Nothing in the results tells a deterministic app, whose rounds are evidence, from a cache, whose rounds are copies. */
function copiesNote(input: PolicyInput, shared: readonly Example[], policy: GatePolicy): string | false {
  const keys = comparedKeys(policy);
  const hasSteadyScores = (side: SideName): boolean =>
    keys.length > 0 &&
    keys.every((key) => shared.every((each) => new Set(each[side].map((row) => scoreUnits(row, key))).size === 1));
  const byOutputs = SIDES.filter((side) => input[`${side}State`]?.outputsNeverVary);
  // A release has seen the outputs. Elsewhere only the scores can hint at it.
  const isKnown = byOutputs.length > 0 || input.candidateState?.ownRows;
  const steady = isKnown ? byOutputs : SIDES.filter(hasSteadyScores);
  return (
    steady.length > 0 &&
    `The ${isKnown ? "outputs" : "scores"} of the ${steady.join(" and the ")} never vary between rounds. That is fine for a deterministic app. But if a cache answers for the model, the rounds are copies, and the verdict holds only for the cached answers: turn the cache off for evaluations.`
  );
}
