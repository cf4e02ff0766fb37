import type { GateCheck, GateVerdict } from "./checks.ts";
import type { ReportSide } from "./experiment-state.ts";
import { GateFailedError } from "./gate-error.ts";
import type { PairingCounts } from "./pairing.ts";
import type { ReportDetails } from "./report-details.ts";
import { takeBytes } from "./text.ts";
import { verdictSentence } from "./verdict-sentence.ts";
import type { WorsenedExample } from "./worsened.ts";

export interface ReportStage {
  name: string;
  verdict: GateVerdict;
  passed: boolean;
  summary: string;
}

/** A release of the same code that was blocked. */
export interface EarlierTry {
  /** Its name in reports. */
  label: string;
  /** An http(s) link to it. */
  url?: string | undefined;
  /** How it ended. */
  verdict: GateVerdict;
}

/** A release decision as plain JSON, always under 3,000,000 bytes. */
export interface GateReport extends ReportDetails {
  /** 2 today. Format 1 is the same without the details, and is still read. */
  formatVersion: 1 | 2;
  verdict: GateVerdict;
  /** May the release ship? True for a pass, and for an inconclusive verdict that the policy allows. */
  passed: boolean;
  /** It measures and decides nothing: `pass` then says only that it is finished, and is not shown as a pass. */
  isMeasurement?: true;
  /** The examples' ids are users' text, such as their questions, and are shown only where content is. */
  idsAreContent?: true;
  /** The verdict and its reason, in one sentence. */
  summary: string;
  candidate: ReportSide;
  baseline?: ReportSide;
  pairing?: PairingCounts;
  /** When not all fit, passing checks are left out first. */
  checks: GateCheck[];
  /** Of all checks, listed or not. */
  checkCounts: Record<GateVerdict, number>;
  /** Up to 1,000 examples, largest loss first. */
  worsened: WorsenedExample[];
  worsenedCount: number;
  /** What else a reader must know to weigh the verdict, as whole sentences. Users' text stands in double quotes. */
  notes?: string[];
  /** The earlier tries of the same code that were blocked: the last 20. Each made passing harder. */
  earlierTries?: EarlierTry[];
  /** The verdict came before every example had run: after `examples` of the `planned`. */
  stoppedEarly?: { examples: number; planned: number };
  /** Under `scope: "suite"`, how many rounds were compared. The verdict is then about these examples only. */
  rounds?: number;
  /** In a combined report, the decisions that it is made of. */
  stages?: ReportStage[];
}

export const MAX_WORSENED = 1000;
const MAX_CHECK_BYTES = 1_500_000;
const MAX_WORSENED_BYTES = 1_000_000;
const MAX_THROWN_VIOLATIONS = 100;

type Findings = Omit<GateReport, "formatVersion" | "verdict" | "passed" | "summary" | "checkCounts">;

/** Draws the verdict from all the checks, and only then cuts the lists to size. */
export function concludeReport(findings: Findings, checkCounts = countVerdicts(findings.checks)): GateReport {
  const ranked = bySeverity(findings.checks);
  const verdict = checkCounts.fail > 0 ? "fail" : checkCounts.inconclusive > 0 ? "inconclusive" : "pass";
  const passed = !ranked.some(blocks);
  const listed = new Set(takeBytes(ranked, MAX_CHECK_BYTES));
  return {
    formatVersion: 2,
    verdict,
    passed,
    summary: verdictSentence(verdict, passed, ranked, checkCounts, findings),
    ...findings,
    checks: findings.checks.filter((check) => listed.has(check)),
    checkCounts,
    worsened: takeBytes(findings.worsened.slice(0, MAX_WORSENED), MAX_WORSENED_BYTES),
  };
}

export function blocks(check: GateCheck): boolean {
  return check.verdict !== "pass" && !check.allowed;
}

/** Failures, then blocking doubts, allowed doubts and passes; otherwise in the order given. */
export function bySeverity(checks: readonly GateCheck[]): GateCheck[] {
  const rank = (check: GateCheck): number =>
    ["fail", "inconclusive", "pass"].indexOf(check.verdict) + (check.allowed ? 0.5 : 0);
  return checks.toSorted((a, b) => rank(a) - rank(b));
}

function countVerdicts(checks: readonly GateCheck[]): Record<GateVerdict, number> {
  const counts = { pass: 0, fail: 0, inconclusive: 0 };
  for (const check of checks) counts[check.verdict]++;
  return counts;
}

/** Throws a GateFailedError, with the 100 gravest violations, unless the release may ship. */
export function assertPassed(report: GateReport): void {
  if (report.passed === true) return;
  throw new GateFailedError(bySeverity(report.checks.filter(blocks)).slice(0, MAX_THROWN_VIOLATIONS));
}
