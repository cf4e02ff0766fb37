// The per-example results that a release writes beside its reports. A stored format: see docs/reports.md.
import type { EarlierTry, ExperimentState, GateRow } from "@render-lab/langsmith-gate";
import * as v from "valibot";
import { FileError } from "../file-error.ts";
import { type FileRecord, objectOf } from "../record.ts";

export const RELEASE_RESULTS = "release results";
const FORMAT = 1;

/** One side of a release, as it was judged. */
export interface ReleaseResults {
  rows: readonly (GateRow & { tokens?: number | null | undefined })[];
  state?: ExperimentState | undefined;
  earlierTries?: readonly EarlierTry[] | undefined;
}

/** Each line says whether it is of a whole experiment and of how many lines, so no part of a file passes for all of it. */
export function* releaseResultLines({ rows, state = {}, earlierTries }: ReleaseResults): Generator<string> {
  const isPartial = state.stoppedEarly === true || state.closed === false;
  const head = { releaseResults: FORMAT, lineCount: rows.length, ...(isPartial && { partial: true }) };
  for (const [index, row] of rows.entries()) {
    const {
      id,
      scores,
      notApplicable,
      slices,
      error,
      retries,
      pending,
      latencySeconds,
      tokens,
      costUsd,
      contentHash,
      url,
    } = row;
    const outcome = { error: error || undefined, retries: retries || undefined, pending: pending || undefined };
    const context = index === 0 && { experiment: state, earlierTries };
    const line = {
      ...head,
      id,
      scores,
      notApplicable,
      slices,
      ...outcome,
      latencySeconds,
      tokens,
      costUsd,
      contentHash,
      url,
      ...context,
    };
    yield `${JSON.stringify(line)}\n`;
  }
}

/** `v.record` would drop a user's key such as `constructor`. */
function byName<Value>(value: v.GenericSchema<Value>): v.GenericSchema<Record<string, Value>> {
  return v.custom(
    (given) => typeof given === "object" && given !== null && Object.values(given).every((each) => v.is(value, each)),
  );
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const amount = v.exactOptional(v.nullable(v.number()));
const texts = v.array(v.string());

const stateSchema = v.partial(
  v.object({
    label: v.string(),
    url: v.string(),
    closed: v.boolean(),
    stoppedEarly: v.literal(true),
    ownRows: v.literal(true),
    isTrial: v.literal(true),
    outputsNeverVary: v.literal(true),
    expectedRuns: v.nullable(count),
    repeatedRuns: count,
    missingExamples: count,
    supersededRuns: count,
    evaluators: byName(texts),
    blindKeys: texts,
    summaryScores: byName(v.nullable(v.number())),
    pendingReviews: byName(count),
    ignoredScores: byName(count),
    resumed: v.object({ runs: count, since: v.string() }),
  } satisfies Record<keyof ExperimentState, v.GenericSchema>),
);

const trySchema = v.object({
  label: v.string(),
  url: v.exactOptional(v.string()),
  verdict: v.picklist(["pass", "fail", "inconclusive"]),
});

const lineSchema = v.object({
  releaseResults: v.literal(FORMAT, "is of a newer version of langsmith-tasks"),
  lineCount: count,
  partial: v.optional(v.boolean()),
  id: v.pipe(v.string(), v.nonEmpty()),
  scores: byName(v.nullable(v.union([v.number(), v.boolean()]))),
  notApplicable: v.exactOptional(texts),
  slices: v.exactOptional(byName(v.union([v.string(), texts]))),
  error: v.exactOptional(v.union([v.boolean(), v.string()])),
  retries: v.exactOptional(count),
  pending: v.exactOptional(v.boolean()),
  latencySeconds: amount,
  tokens: amount,
  costUsd: amount,
  contentHash: v.exactOptional(v.string()),
  url: v.exactOptional(v.string()),
  experiment: v.optional(stateSchema),
  earlierTries: v.optional(v.array(trySchema)),
});

type Line = v.InferOutput<typeof lineSchema>;

export function isReleaseResults({ columns }: FileRecord): boolean {
  return columns.includes("releaseResults") && columns.includes("lineCount");
}

/** Reads the rows back exactly as they were judged, with every score and label. */
export class ReleaseResultsReader {
  readonly #path: string;
  readonly #rows: GateRow[] = [];
  #first: Pick<Line, "lineCount" | "partial" | "experiment" | "earlierTries"> | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  add(record: FileRecord): void {
    const parsed = v.safeParse(lineSchema, objectOf(record));
    if (!parsed.success) {
      const [issue] = parsed.issues;
      throw new FileError(
        this.#path,
        record.line,
        `"${v.getDotPath(issue)}" is not as a release writes it (${issue.message}).`,
      );
    }
    const { releaseResults: _, lineCount, partial, experiment, earlierTries, ...row } = parsed.output;
    if (this.#first && (experiment || lineCount !== this.#first.lineCount || partial !== this.#first.partial)) {
      throw new FileError(this.#path, record.line, "a second release's results begin here. Give one per file.");
    }
    this.#first ??= { lineCount, partial, experiment, earlierTries };
    this.#rows.push(row);
  }

  finish(): ReleaseResults & { rows: GateRow[] } {
    const { lineCount, experiment, earlierTries } = this.#first ?? {};
    if (this.#rows.length === lineCount && experiment) return { rows: this.#rows, state: experiment, earlierTries };
    const problem = experiment
      ? `it has ${this.#rows.length} of the ${lineCount} lines that the release wrote`
      : "its first line is missing or was moved";
    throw new FileError(this.#path, undefined, `${problem}. Give the whole file, as it was written.`);
  }
}
