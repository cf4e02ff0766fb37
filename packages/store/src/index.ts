export { assertRecordFits, Batcher, batchBySize, jsonBytes, REQUEST_BYTES, recordBytes } from "./lib/batches.ts";
export { capturedName, capturedRowId, findCapturedRows, isCaptured } from "./lib/captured.ts";
export { childRunId, childRunIds, findIncompleteTraces, findUnpricedTraces, lateChildId } from "./lib/child-runs.ts";
export { chunk, groupBy, onceEach } from "./lib/collections.ts";
export { polls, SLOW_AFTER_MS, type StoreContext, sleep } from "./lib/context.ts";
export { isVerdict, storedTries, triesMark } from "./lib/earlier-tries.ts";
export { contentDigest, type ExampleContent, type WantedExample } from "./lib/example-changes.ts";
export { endsOf, readScales, toUnitScore } from "./lib/feedback-scales.ts";
export {
  createOrFindExperiment,
  findOrCreate,
  findOrCreateDataset,
  type WantedExperiment,
} from "./lib/find-or-create.ts";
export {
  defaultPassMark,
  EVALUATOR_SOURCES,
  isFromEvaluator,
  type JudgeAnswer,
  type JudgedRun,
  type JudgedRuns,
  JudgeReader,
  judgeAnswerOf,
  readJudgedRuns,
  refuseUnjudged,
} from "./lib/judged-runs.ts";
export { exampleLabels, labelsOf } from "./lib/labels.ts";
export { collect, cursorPages, offsetPages } from "./lib/pages.ts";
export { hiddenParts, isHidden } from "./lib/protect-run.ts";
export { itemsByRun, type QueueItem, readOpenItems, readQueueItems, withFinishedItems } from "./lib/queue-items.ts";
export { quoteError } from "./lib/quoted-errors.ts";
export { contentReaders, SMALL_RUN_BYTES } from "./lib/read-content.ts";
export { examplePages, findExamples, pinVersion, readExamples } from "./lib/read-examples.ts";
export { finalKey, isAnswer, meanScore, readAnswers, readFeedbackOfRuns } from "./lib/read-feedback.ts";
export { type LocatedRun, locateRuns, projectsToSearch, type RunSearch, readRuns, runPages } from "./lib/read-runs.ts";
export { requireProject } from "./lib/require-project.ts";
export {
  applyRescore,
  type ExampleDigests,
  exampleDigests,
  type Rescore,
  type RescoredRow,
  type Rescores,
  readRescores,
} from "./lib/rescored.ts";
export { isBefore, type Outcome, outcomeOf } from "./lib/review-answers.ts";
export { type RunFingerprints, runDigest, runFingerprints } from "./lib/run-digest.ts";
export { type Masker, secretMasker, withoutSecrets } from "./lib/secrets.ts";
export { attachmentsMark } from "./lib/shared-attachments.ts";
export { storeExamples } from "./lib/store-examples.ts";
export { assertOneEvaluator, storeFeedback } from "./lib/store-feedback.ts";
export { runLabel, storeRuns } from "./lib/store-runs.ts";
export { readSummaryFeedback, runsDigest, storeSummaryFeedback } from "./lib/summary-feedback.ts";
export { updateMarks } from "./lib/update-marks.ts";
