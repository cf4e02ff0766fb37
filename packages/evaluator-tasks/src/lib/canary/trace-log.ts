// The two revisions' traces as read so far, cut down to what a verdict needs.
import { type CanaryRow, gatedKeys } from "@render-lab/langsmith-gate";
import {
  LangSmithError,
  type LangSmithPort,
  LIMITS,
  PAGE_SIZE,
  type ProjectRecord,
  type RunRecord,
  utcFromMs,
} from "@render-lab/langsmith-port";
import {
  chunk,
  isFromEvaluator,
  type JudgeAnswer,
  JudgeReader,
  offsetPages,
  runPages,
} from "@render-lab/langsmith-store";
import type { Comparison } from "./input.ts";

export const SIDES = ["candidate", "baseline"] as const;
export type Side = (typeof SIDES)[number];

export interface LoggedTrace extends CanaryRow {
  time: number;
  /** In epoch milliseconds. Null while it runs. */
  endedAt: number | null;
  /** The keys whose score a program posted, and no evaluator. */
  posted: readonly string[];
}

type Scored = Pick<LoggedTrace, "scores" | "posted">;

const MAX_TRACES = 500_000;
/** A full page of 1,000 outlives the garbage collector's quick rounds, and a long read then peaks 100 MB higher. */
const RUNS_PER_PAGE = 250;
const MAX_SHARED = 10_000;
/** The baseline is read from this long before the canary, so that conversations then under way are not taken for new. */
const LEAD_MS = 600_000;
/** A record can be read only some time after its own timestamp, so a look goes back this far before the last one. */
export const INGEST_MS = 120_000;

/** A revision may be stored as a number or a boolean. */
export function metadataText({ metadata }: RunRecord, key: string): string | undefined {
  const value = metadata[key];
  return ["string", "number", "boolean"].includes(typeof value) && value !== "" ? String(value) : undefined;
}

function revisionFilter(key: string, revision: string): string {
  const equals = (literal: string): string =>
    `and(eq(metadata_key, ${JSON.stringify(key)}), eq(metadata_value, ${literal}))`;
  const asText = equals(JSON.stringify(revision));
  const isLiteral = /^(true|false|-?(0|[1-9]\d{0,14})(\.\d{1,9})?)$/.test(revision);
  return isLiteral ? `or(${asText}, ${equals(revision)})` : asText;
}

export class TraceLog {
  readonly traces: Record<Side, Map<string, LoggedTrace>> = { candidate: new Map(), baseline: new Map() };
  /** Where the window begins. It never moves, and is unknown while the canary has no trace. */
  since: string | undefined;
  readonly reader: JudgeReader;
  readonly #port: LangSmithPort;
  readonly #comparison: Comparison;
  readonly #keys: string[];
  /** Most traces have one of a few sets of scores, and share its object. */
  readonly #sharedScores = new Map<string, Scored>();
  /** The server's time before the last read that ended. */
  #readAt: number | undefined;

  constructor(port: LangSmithPort, comparison: Comparison) {
    this.#port = port;
    this.#comparison = comparison;
    this.#keys = gatedKeys(comparison.policy);
    this.reader = new JudgeReader(
      port,
      this.#keys.map((key) => ({ key })),
    );
    this.since = comparison.since;
  }

  get hasRead(): boolean {
    return this.#readAt !== undefined;
  }

  /** Reads everything at first, and later what is new. After a failure it can be called again, and misses nothing. */
  async catchUp(project: ProjectRecord, now: number): Promise<void> {
    if (this.#readAt === undefined) await this.#readAll(project);
    else await this.#readNew(project, utcFromMs(this.#readAt - INGEST_MS));
    if (this.since !== undefined) this.#readAt = now;
  }

  /** Whether some trace has only a program's score under the key. */
  hasPosted(key: string): boolean {
    return SIDES.some((side) => [...this.traces[side].values()].some(({ posted }) => posted.includes(key)));
  }

  async #readAll(project: ProjectRecord): Promise<void> {
    await this.#read(project, "candidate", {});
    let first = Infinity;
    for (const { time } of this.traces.candidate.values()) first = Math.min(first, time);
    if (first < Infinity) this.since ??= utcFromMs(first - LEAD_MS);
    if (this.since !== undefined) await this.#read(project, "baseline", {});
  }

  async #readNew(project: ProjectRecord, from: string): Promise<void> {
    // Some tracers send a run only once it has ended.
    const narrowing = `or(gte(start_time, "${from}"), gte(end_time, "${from}"))`;
    for (const side of SIDES) await this.#read(project, side, { narrowing });
    const changed = await this.#newlyScored(project, from);
    for (const side of SIDES) {
      const running = [...this.traces[side].values()].filter(({ endedAt }) => endedAt === null).map(({ id }) => id);
      const otherSide = this.traces[side === "candidate" ? "baseline" : "candidate"];
      const ids = [...new Set([...changed, ...running])].filter((id) => !otherSide.has(id));
      for (const some of chunk(ids, LIMITS.runsPerPage)) await this.#read(project, side, { ids: some });
    }
  }

  /** The runs, however old, that have got a score which is not in the log. */
  async #newlyScored({ id: projectId }: ProjectRecord, from: string): Promise<string[]> {
    const runIds: string[] = [];
    for (const key of this.#keys) {
      const query = { projectId, key, created: { from } };
      for await (const page of offsetPages((offset) => this.#port.listProjectFeedback({ ...query, offset }))) {
        for (const { runId, score, source } of page) {
          if (runId === null || source === "app") continue;
          const known = this.traces.candidate.get(runId) ?? this.traces.baseline.get(runId);
          const isKnown = known?.scores[key] === score && !(isFromEvaluator({ source }) && known.posted.includes(key));
          if (!isKnown) runIds.push(runId);
        }
      }
    }
    return runIds;
  }

  async #read(project: ProjectRecord, side: Side, only: { narrowing?: string; ids?: string[] }): Promise<void> {
    const { metadataKey, until, filter, [side]: revision } = this.#comparison;
    const tests = [
      revisionFilter(metadataKey, revision),
      until && `lte(start_time, "${until}")`,
      filter,
      only.narrowing,
    ];
    const given = tests.filter(Boolean);
    const pages = runPages(this.#port, {
      projects: [project],
      rootsOnly: true,
      since: this.since,
      ids: only.ids,
      filter: given.length > 1 ? `and(${given.join(", ")})` : given[0],
      parts: ["loneScores"],
      pageSize: RUNS_PER_PAGE,
    });
    // Gathered over pages, so that one request serves many of them.
    const unclear: RunRecord[] = [];
    for await (const page of pages) {
      const clear: RunRecord[] = [];
      // LangSmith's index may match more loosely than this.
      for (const run of page.filter((each) => metadataText(each, metadataKey) === revision)) {
        (this.reader.needsListing(run) ? unclear : clear).push(run);
      }
      await this.#add(side, clear);
      if (unclear.length >= PAGE_SIZE / 2) await this.#add(side, unclear.splice(0));
    }
    await this.#add(side, unclear);
  }

  async #add(side: Side, runs: readonly RunRecord[]): Promise<void> {
    const answers = await this.reader.read(runs);
    for (const [index, run] of runs.entries())
      this.traces[side].set(run.id, this.#toTrace(run, answers[index] ?? new Map()));
    if (this.traces.candidate.size + this.traces.baseline.size <= MAX_TRACES) return;
    const limit = `the window holds over ${MAX_TRACES} traces of the two revisions`;
    throw new LangSmithError("too_large", `${limit}. Narrow it with since, until or filter.`);
  }

  #share(answers: ReadonlyMap<string, JudgeAnswer>): Scored {
    const scored = {
      scores: Object.fromEntries([...answers].map(([key, { score }]) => [key, score])),
      posted: [...answers].flatMap(([key, { isEvaluator }]) => (isEvaluator ? [] : key)),
    };
    const spelled = JSON.stringify(scored);
    const shared = this.#sharedScores.get(spelled);
    if (!shared && this.#sharedScores.size < MAX_SHARED) this.#sharedScores.set(spelled, scored);
    return shared ?? scored;
  }

  #toTrace(run: RunRecord, answers: ReadonlyMap<string, JudgeAnswer>): LoggedTrace {
    const { scores, posted } = this.#share(answers);
    return {
      id: run.id,
      time: Date.parse(run.startTime),
      endedAt: run.status === "pending" ? null : Date.parse(run.endTime ?? run.startTime),
      error: run.status === "error",
      scores,
      posted,
      conversation: this.#comparison.conversationKeys.map((key) => metadataText(run, key)).find(Boolean),
    };
  }
}
