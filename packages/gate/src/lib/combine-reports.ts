import { fitReport } from "./fit-report.ts";
import { concludeReport, type GateReport } from "./gate-report.ts";
import { mergeDetails } from "./report-details.ts";
import { clip } from "./text.ts";
import { MAX_NAME_LENGTH } from "./thresholds.ts";
import type { WorsenedExample } from "./worsened.ts";

const MAX_STAGES = 20;

interface ReportPart {
  /** What the report calls this stage, such as "human review". */
  name: string;
  /** The stage's own decision. */
  report: GateReport;
}

/** Merges decisions on one release, such as the automated one and a later one on human scores. The worst verdict wins. */
export function combineReports(parts: readonly ReportPart[]): GateReport {
  const reports = parts.map(({ report }) => report);
  const lead = reports.find((report) => report.baseline) ?? reports[0];
  if (!lead || parts.length > MAX_STAGES) {
    throw new TypeError(`combineReports takes 1 to ${MAX_STAGES} reports, but received ${parts.length}.`);
  }
  const named = parts.map(({ name, report }) => ({ name: clip(name, MAX_NAME_LENGTH), report }));
  const notes = [...new Set(reports.flatMap((report) => report.notes ?? []))];
  const { earlierTries, stoppedEarly, rounds } = lead;
  const total = (count: (report: GateReport) => number): number =>
    reports.reduce((sum, report) => sum + count(report), 0);
  const listed = new Map(
    reports
      .flatMap((report) => report.worsened)
      .reverse()
      .map((example) => [example.id, example]),
  );
  const worsened = [...listed.values()].reverse().sort((a, b) => lossOf(b) - lossOf(a));
  const combined = concludeReport(
    {
      ...mergeDetails(reports),
      candidate: lead.candidate,
      ...(lead.baseline && { baseline: lead.baseline, pairing: lead.pairing }),
      checks: named.flatMap(({ name, report }) => report.checks.map((check) => ({ ...check, stage: name }))),
      worsened,
      // Overlap among examples that a report did not list cannot be known, so this is a lower bound.
      worsenedCount: Math.max(worsened.length, ...reports.map((report) => report.worsenedCount)),
      ...(notes.length > 0 && { notes }),
      ...(reports.some(({ idsAreContent }) => idsAreContent) && { idsAreContent: true }),
      ...(earlierTries && { earlierTries }),
      ...(stoppedEarly && { stoppedEarly }),
      ...(rounds && { rounds }),
      stages: named.map(({ name, report: { verdict, passed, summary } }) => ({ name, verdict, passed, summary })),
    },
    {
      pass: total((report) => report.checkCounts.pass),
      fail: total((report) => report.checkCounts.fail),
      inconclusive: total((report) => report.checkCounts.inconclusive),
    },
  );
  return fitReport(combined);
}

function lossOf({ baseline, candidate, range: [lowest, highest] = [0, 1] }: WorsenedExample): number {
  return candidate === null ? 1 : Math.abs(baseline - candidate) / (highest - lowest);
}
