export type { RunCounts } from "./lib/counts.ts";
export {
  defineExperimentTask,
  type ExperimentTask,
  type ExperimentTaskDefinition,
  type ExperimentTaskInput,
} from "./lib/define-experiment-task.ts";
export type { RunExperimentResult } from "./lib/experiment.ts";
export { type RunExperimentInput, type RunProgress, runExperiment } from "./lib/run-experiment.ts";
export {
  appFields,
  type Evaluator,
  type EvaluatorInput,
  type EvaluatorResult,
  experimentFields,
  type Fields,
  type Target,
  type TargetContext,
} from "./lib/settings.ts";
