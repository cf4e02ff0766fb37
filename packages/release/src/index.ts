export { defineRelease, type ReleaseConfig, type ReleaseDataset, type ReleaseReview } from "./lib/config.ts";
export { defaultConfigName, withPathsFrom } from "./lib/config-file.ts";
export { reportWithoutLinks } from "./lib/explain/published.ts";
export { askGit, git } from "./lib/git.ts";
export type {
  BaselineSource,
  GitHistory,
  ReleaseEvent,
  ReleaseOptions,
  ReleaseResult,
  WorkTree,
} from "./lib/options.ts";
export { runRelease } from "./lib/run-release.ts";
export { checkReleaseConfig } from "./lib/settings.ts";
export { defineReleaseTask } from "./lib/task/define-release-task.ts";
export type {
  CommandRequest,
  ReleaseTask,
  ReleaseTaskInput,
  ReleaseTaskOptions,
  ReleaseTaskResult,
  ReleaseVerdict,
} from "./lib/task/interface.ts";
export { eventsOf, type ProgressNote } from "./lib/task/progress-task.ts";
