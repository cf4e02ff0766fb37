export type {
  AppOptions,
  Evaluator,
  EvaluatorInput,
  Evaluators,
  ExperimentOptions,
  FieldsNotDeclared,
  ListOrNamed,
  OutputsOf,
  SummaryEvaluator,
  Target,
  TargetContext,
} from "./lib/app.ts";
export { addCounts, emptyCounts, type RunCounts } from "./lib/counts.ts";
export {
  defineExperimentTask,
  type ExperimentTask,
  type ExperimentTaskDefinition,
  type ExperimentTaskInput,
} from "./lib/define-experiment-task.ts";
export { nameEvaluators } from "./lib/evaluator-names.ts";
export type { EvaluatedExample, EvaluatedRun, EvaluatorResult } from "./lib/evaluator-types.ts";
export {
  finishExperiment,
  type OpenExperiment,
  openExperiment,
  type RunExperimentResult,
  resultOf,
} from "./lib/experiment.ts";
export type { Feed, SlotOutcome } from "./lib/feed.ts";
export { feedPiece, type Piece, type PieceResult, type PlannedSlot, runPiece } from "./lib/piece.ts";
export { type RunExperimentInput, type RunProgress, runExperiment } from "./lib/run-experiment.ts";
export { type Selection, selectAtVersion } from "./lib/selection.ts";
export { appFields, experimentFields } from "./lib/settings.ts";
