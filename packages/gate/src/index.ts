export { type AgreementContext, agreementReport } from "./lib/agreement-report.ts";
export { needsAnotherRound } from "./lib/another-round.ts";
export { findBlindKeys } from "./lib/blind-judge.ts";
export type { CanaryRow } from "./lib/canary/conversations.ts";
export { worstCanaryRows } from "./lib/canary/details.ts";
export { type CanaryInput, evaluateCanary, type JudgeChange } from "./lib/canary/evaluate-canary.ts";
export { type CanaryPolicy, parseCanaryPolicy } from "./lib/canary/policy.ts";
export type { GateCheck, GateMetric, GateSlice, GateVerdict, GateViolation, Interval } from "./lib/checks.ts";
export { combineReports } from "./lib/combine-reports.ts";
export { comparedKeys, needsBaseline } from "./lib/comparisons.ts";
export { type ExplainOptions, explainReport } from "./lib/details/explain-report.ts";
export { errorKind } from "./lib/details/failure-causes.ts";
export type { ReadContent } from "./lib/details/fill-content.ts";
export type { WantedContent } from "./lib/details/listing.ts";
export { thinPairing } from "./lib/doubts.ts";
export { evaluateEarly } from "./lib/early/evaluate-early.ts";
export { createLookout, type Lookout } from "./lib/early/lookout.ts";
export { type EarlyPlan, orderExamples, type PlannedExample } from "./lib/early/plan.ts";
export {
  type Agreement,
  type AgreementOptions,
  type AgreementRate,
  type AgreementTable,
  evaluateAgreement,
  type JudgeCounts,
} from "./lib/evaluate-agreement.ts";
export { evaluateGate, type GateResult } from "./lib/evaluate-gate.ts";
export { evaluatePolicy, worsenedIds } from "./lib/evaluate-policy.ts";
export { readsCost } from "./lib/evidence-checks.ts";
export type { ExperimentState, ReportSide } from "./lib/experiment-state.ts";
export { failsAtBest } from "./lib/fails-at-best.ts";
export { addDetails, fitReport } from "./lib/fit-report.ts";
export { GateFailedError, parseGateViolations } from "./lib/gate-error.ts";
export { assertPassed, type EarlierTry, type GateReport, type ReportStage } from "./lib/gate-report.ts";
export { type RescoredGateRow, restoreMisread } from "./lib/misreading.ts";
export type { PairingCounts } from "./lib/pairing.ts";
export { type GatePolicy, parsePolicy, policySchema } from "./lib/policy.ts";
export type { PolicyInput } from "./lib/policy-input.ts";
export { labelsNeeded, lowIsBetter, roundsOf, withoutBaselineRules } from "./lib/policy-rules.ts";
export type {
  AwaitedReview,
  ExampleComment,
  ExampleContent,
  ExampleList,
  ExampleScore,
  FailureCause,
  PlotPoint,
  PlotSeries,
  ReportDetails,
  ReportExample,
  ReportFigure,
  ReportTable,
  SpentCalls,
  TimePlot,
} from "./lib/report-details.ts";
export { type GateRow, roundScore } from "./lib/rows.ts";
export type { ScoreRange } from "./lib/scales.ts";
export type { CeilingFigures, GateCoverage, GateFeedbackStats, GateStats } from "./lib/stats.ts";
export { type FeedbackSummary, type RunSummary, summarizeRuns } from "./lib/summarize.ts";
export { nearestName } from "./lib/text.ts";
export { type GateThresholds, gatedKeys, gateThresholdsSchema, type RulesSchema } from "./lib/thresholds.ts";
export type { WorsenedExample } from "./lib/worsened.ts";
