import { registerTask } from "@render-lab/langsmith-task-kit";
import { ensureDataset, listExamples, syncExamples, upsertExamples } from "./operations.ts";

for (const task of [ensureDataset, upsertExamples, listExamples]) registerTask(task);

export type {
  DatasetDTO,
  DuplicateRow,
  EnsureDatasetInput,
  ExampleDTO,
  ExampleInput,
  ExampleSource,
  ListExamplesInput,
  ListExamplesResult,
  SourceExample,
  SyncExamplesInput,
  SyncExamplesResult,
  SyncProgress,
  UpsertExamplesInput,
  UpsertExamplesResult,
} from "./operations.ts";
export { ensureDataset, listExamples, syncExamples, upsertExamples };
