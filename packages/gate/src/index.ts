export type { GateCheck, GateMetric, GateSlice, GateVerdict, GateViolation, Interval } from "./lib/checks.ts";
export { evaluateGate, type GateResult } from "./lib/evaluate-gate.ts";
export { GateFailedError, parseGateViolations } from "./lib/gate-error.ts";
export { type GateRow, roundScore } from "./lib/rows.ts";
export type { GateCoverage, GateFeedbackStats, GateStats } from "./lib/stats.ts";
export { type FeedbackSummary, type RunSummary, summarizeRuns } from "./lib/summarize.ts";
export { nearestName } from "./lib/text.ts";
export { type GateThresholds, gateThresholdsSchema } from "./lib/thresholds.ts";
