import type { GateCheck } from "../checks.ts";
import { comparedKeys, scoreComparisons } from "../comparisons.ts";
import type { ExperimentState, ReportSide } from "../experiment-state.ts";
import { addDetails } from "../fit-report.ts";
import { concludeReport, type GateReport } from "../gate-report.ts";
import type { SideName } from "../pairing.ts";
import { timeText } from "../report/wording.ts";
import { hasFailed } from "../rows.ts";
import { clip, countOf, formatCount, keepUrl, quote } from "../text.ts";
import { MAX_NAME_LENGTH } from "../thresholds.ts";
import {
  type CanaryRow,
  type Conversation,
  conversationsOf,
  epochMs,
  settledOf,
  tracesInOrder,
} from "./conversations.ts";
import { failedRunHolds, hold, judgeHolds, scaleHolds } from "./coverage-checks.ts";
import { plotOf, tableOf, worstTraceLists } from "./details.ts";
import { type CanaryPolicy, parseCanaryPolicy } from "./policy.ts";
import { judgeRule } from "./rule-check.ts";
import { canaryRules } from "./rules.ts";
import { describeOutsized, outsizedOf, SHARED_ID_WAY_OUT } from "./shared-ids.ts";

/** A judge that began to score differently while the traces came in. */
export interface JudgeChange {
  /** The score key that it writes. */
  key: string;
  /** Its name. */
  judge: string;
  /** When it changed, in ISO 8601. */
  time: string;
  /** It may have changed among the traces, but that is not known: `time` is only its latest change. Default: false. */
  uncertain?: boolean | undefined;
}

export interface CanaryInput {
  /** The new revision's traces. Every look must start from the same moment: a window that slides is a new test each time. */
  candidate: readonly CanaryRow[];
  /** The traces of the revision that it is to replace, from the same period. */
  baseline: readonly CanaryRow[];
  /** The canary's name and link in reports. Default: none. */
  candidateState?: Pick<ExperimentState, "label" | "url"> | undefined;
  /** The same for the baseline. */
  baselineState?: Pick<ExperimentState, "label" | "url"> | undefined;
  /** A conversation's score is its mean over this many seconds from its first trace, and is waited for. Default: 600. */
  conversationSeconds?: number | undefined;
  /** The moment up to which the rows are complete. Default: the time of the newest row. */
  now?: CanaryRow["time"] | undefined;
  /** With any of these, the verdict is inconclusive. Default: none. */
  judgeChanges?: readonly JudgeChange[] | undefined;
}

const OUTCOMES = { pass: "promote", fail: "roll back", inconclusive: "keep watching" } as const;

function judgeChangeHold({ key, judge, time, uncertain }: JudgeChange): GateCheck {
  const change = uncertain
    ? `The judge ${quote(judge)} last changed at ${quote(time)}, and nothing shows that scores under ${quote(key)} came from one version of it`
    : `The judge ${quote(judge)} changed at ${quote(time)}, so scores under ${quote(key)} are not alike`;
  return hold("evaluators", clip(key, MAX_NAME_LENGTH), 1, `${change}; start the window (since) after that.`);
}

function describeRevision(input: CanaryInput, side: SideName, conversations: readonly Conversation[]): ReportSide {
  const { label, url } = input[`${side}State`] ?? {};
  return {
    ...(label && { label: clip(label, MAX_NAME_LENGTH) }),
    ...(keepUrl(url) && { url: keepUrl(url) }),
    runCount: input[side].length,
    exampleCount: conversations.reduce((count, [first]) => count + Number(first.side === side), 0),
    exampleNoun: "conversation",
    errorCount: input[side].filter(hasFailed).length,
  };
}

function summaryOf({ verdict, summary, checks }: GateReport): string {
  if (verdict !== "pass") return summary.replace(/^Inconclusive, so blocked/, "Inconclusive so far");
  const held = checks.length === 1 ? "its one check" : `all ${formatCount(checks.length)} checks`;
  return `Pass: the canary meets ${held}, and may be promoted.`;
}

/**
 * Decides whether a revision in production is worse than the one beside it. The error bounds hold however often it is
 * asked as rows come in. Throws only on misuse; a bad canary is a result.
 */
export function evaluateCanary(input: CanaryInput, uncheckedPolicy: CanaryPolicy): GateReport {
  const policy = parseCanaryPolicy(uncheckedPolicy);
  const traces = tracesInOrder(input);
  const { conversationSeconds = 600, judgeChanges = [] } = input;
  const now = epochMs(input.now ?? traces.at(-1)?.time ?? 0);
  if (Number.isNaN(now)) throw new TypeError('now must be a time, such as "2027-01-31T09:30:00Z".');
  if (!(conversationSeconds >= 0)) throw new TypeError("conversationSeconds must be a number, 0 or more.");

  const spanMs = conversationSeconds * 1000;
  const conversations = conversationsOf(traces);
  const settled = settledOf(conversations, spanMs, now);
  const judged = settled.flat().filter(({ row }) => !row.pending);
  const waiting = traces.length - judged.length;
  const outsized = outsizedOf(conversations);
  const traffic = { conversations, settled, outsized, spanMs, waiting };
  const outcomes = canaryRules(policy).map((rule) => judgeRule(rule, traffic));

  const offScale = new Map(scoreComparisons(policy).map((score) => [score.key, scaleHolds(score, traces, policy)]));
  // Scores that cannot be trusted give no verdict either way.
  const distrust = [...judgeChanges.map(judgeChangeHold), ...[...offScale.values()].flat()];
  const holds = [...failedRunHolds(judged), ...comparedKeys(policy).flatMap((key) => judgeHolds(key, judged))];
  const report = concludeReport({
    candidate: describeRevision(input, "candidate", conversations),
    baseline: describeRevision(input, "baseline", conversations),
    checks: distrust.length > 0 ? distrust : [...holds, ...outcomes.map(({ check }) => check)],
    worsened: [],
    worsenedCount: 0,
  });
  // A key may have both a drop and a rise.
  const shown = [...new Map(outcomes.map((outcome) => [outcome.rule.subject, outcome])).values()];
  const firstOpen = conversations[settled.length]?.[0];
  const wait = "a run or a conversation may not have ended, or a score may be on its way.";
  const notes = firstOpen
    ? [`Waiting for ${countOf(waiting, "trace")} since ${timeText(firstOpen.time)}: ${wait}`]
    : [];
  if (outsized.length > 0) {
    notes.push(
      `Only ${countOf(outsized.length, "score")} can come of ${describeOutsized(outsized)}; ${SHARED_ID_WAY_OUT}.`,
    );
  }
  return addDetails(
    { ...report, summary: summaryOf(report) },
    {
      title: "Canary",
      outcome: OUTCOMES[report.verdict],
      notes,
      tables: [tableOf(shown)],
      plots: shown.flatMap(plotOf),
      exampleLists: worstTraceLists(input.candidate, policy),
    },
  );
}
