export {
  assertRecordFits,
  batchBySize,
  chunk,
  firstRepeated,
  groupBy,
  onceEach,
  REQUEST_BYTES,
  recordBytes,
  remainder,
  sendBatch,
} from "./lib/batches.ts";
export {
  type ComparisonDTO,
  comparisonSchema,
  type DatasetDTO,
  datasetSchema,
  type ExampleDTO,
  type ExperimentDTO,
  exampleSchema,
  experimentSchema,
} from "./lib/dtos.ts";
export {
  describeError,
  type ErrorCode,
  type ErrorDetails,
  hasCode,
  LangSmithError,
  quote,
  quoteSome,
  shorten,
  tolerate,
  withoutSecrets,
} from "./lib/errors.ts";
export type {
  CodeSource,
  CommitRecord,
  EvaluatorMarks,
  EvaluatorPort,
  EvaluatorRecord,
  EvaluatorSource,
  JudgeSource,
  PromptRecord,
  RuleLink,
  RuleRecord,
  RuleSettings,
  RuleWrite,
} from "./lib/evaluator-port.ts";
export {
  assertUnique,
  bulkSchema,
  describeIssue,
  feedbackKeySchema,
  functionSchema,
  idSchema,
  integerSchema,
  jsonObjectSchema,
  metadataSchema,
  nameSchema,
  parseInput,
  setSchema,
  timestampSchema,
  uuidSchema,
} from "./lib/fields.ts";
export { comparisonUuid, exampleUuid, feedbackUuid, isUuid, nameOf, queueUuid, runUuid } from "./lib/ids.ts";
export {
  assertJson,
  canonicalJson,
  digestOf,
  formatPath,
  isDeeperThan,
  isJsonObject,
  type JsonObject,
  jsonBytes,
} from "./lib/json.ts";
export { LIMITS, PAGE_SIZE, RUN_PAGE_SIZE } from "./lib/limits.ts";
export { joinMetadata, MARK_PREFIX, type Marks, splitMetadata } from "./lib/marks.ts";
export type {
  Call,
  DatasetPort,
  ExampleQuery,
  ExampleSelection,
  ExperimentPort,
  FeedbackPort,
  FeedbackQuery,
  LangSmithPort,
  ReviewPort,
  RunQuery,
} from "./lib/port.ts";
export { examplePages, findExamples, pinVersion, readExamples } from "./lib/reads/examples.ts";
export { isAnswer, readFeedbackOfRuns } from "./lib/reads/feedback.ts";
export { collect, cursorPages, offsetPages } from "./lib/reads/pages.ts";
export { type LocatedRun, locateRuns, type RunSearch, readRuns, runPages, searchSpan } from "./lib/reads/runs.ts";
export {
  type ExampleRecord,
  type ExampleWrite,
  FEEDBACK_SOURCES,
  type FeedbackContent,
  type FeedbackRecord,
  type FeedbackSource,
  type FeedbackValue,
  type FeedbackWrite,
  type LineageStep,
  type Page,
  type ProjectRecord,
  QUEUE_ITEM_STATES,
  type QueueItemRecord,
  type QueueRecord,
  RUN_TYPES,
  type RunAddress,
  type RunPart,
  type RunRecord,
  type RunUsage,
  type RunWrite,
  type TimeWindow,
} from "./lib/records.ts";
export { DAY_MS, toUtc, utcFromMs } from "./lib/time.ts";
