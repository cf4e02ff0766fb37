export type { ColumnType, DatasetColumns } from "./lib/files/dataset-columns.ts";
export type { DatasetFileExample } from "./lib/files/dataset-file.ts";
export { readDatasetFile } from "./lib/files/dataset-file.ts";
export { FileError } from "./lib/files/file-error.ts";
export { readPolicyFile } from "./lib/files/policy-file.ts";
export type { ResultColumns } from "./lib/files/result-file.ts";
export { columnsFor, readResultFile } from "./lib/files/result-file.ts";
export type { ReleaseConfig } from "./lib/release/config.ts";
export { defineRelease } from "./lib/release/define-release.ts";
