// A run shows one mean per key, over whoever scored it. The judge's own score is told from the others by its source.
import { nearestName } from "@render-lab/langsmith-gate";
import {
  type FeedbackRecord,
  type FeedbackScale,
  type FeedbackSource,
  LangSmithError,
  type LangSmithPort,
  type ProjectRecord,
  quote,
  quoteSome,
  type RunRecord,
} from "@render-lab/langsmith-port";
import { groupBy } from "./collections.ts";
import { endsOf } from "./feedback-scales.ts";
import { readFeedbackOfRuns } from "./read-feedback.ts";
import { type RunSearch, runPages } from "./read-runs.ts";
import { isBefore } from "./review-answers.ts";

const MAX_RUNS = 1_000_000;
const MAX_KEYS = 200;
export const EVALUATOR_SOURCES: readonly FeedbackSource[] = ["auto_eval", "model"];

export interface Judge {
  key: string;
  /** The sources that are people under this key, besides LangSmith's UI. */
  humanSources?: readonly string[] | undefined;
}

export interface JudgeAnswer {
  /** Null where the judge left a record without a score, as it does when it fails. */
  score: number | null;
  comment: string | null;
  /** From an evaluator, and not from some other program. */
  isEvaluator: boolean;
}

type Said = Pick<FeedbackRecord, "source" | "score" | "comment" | "modifiedAt" | "marks">;

/** From one run's records under the judge's key. Undefined where none is the judge's, or the key does not apply. */
export function judgeAnswerOf(records: readonly Said[], { humanSources = [] }: Judge): JudgeAnswer | undefined {
  const automated = records.filter(({ source }) => source !== "app" && !humanSources.includes(source ?? ""));
  const ofRunner = automated.filter(({ marks }) => marks.evaluator !== undefined);
  const ofEvaluators = ofRunner.length > 0 ? ofRunner : automated.filter(isFromEvaluator);
  const own = ofEvaluators.length > 0 ? ofEvaluators : automated;
  const scored = own.filter(({ score }) => score !== null);
  if (scored.length === 0 && own.every(({ marks }) => marks.inapplicable)) return undefined;
  // Our runner's records are the parts of one answer. Any other judge that scores a run again has changed its mind.
  const latest = (scored.length > 0 ? scored : own).reduce((a, b) => (isBefore(a, b.modifiedAt) ? b : a));
  const mean = scored.reduce((sum, { score }) => sum + (score as number), 0) / scored.length;
  const score = ofRunner.length > 0 && scored.length > 0 ? mean : latest.score;
  return { score, comment: latest.comment, isEvaluator: ofEvaluators.length > 0 };
}

export function isFromEvaluator({ source }: Pick<Said, "source">): boolean {
  return EVALUATOR_SOURCES.includes(source as FeedbackSource);
}

/** Reads judges' scores for both the canary and agreement, so that the one checks what the other decides on. */
export class JudgeReader {
  readonly #port: LangSmithPort;
  readonly #judges: readonly Judge[];
  readonly #keysOfEvaluators = new Set<string>();

  constructor(port: LangSmithPort, judges: readonly Judge[]) {
    this.#port = port;
    this.#judges = judges;
  }

  /** Most runs show their one score themselves, and only the rest need a request. */
  needsListing(run: RunRecord): boolean {
    return this.#judges.some(({ key }) => run.scores.has(key) && !run.loneScores?.has(key));
  }

  /** For each of the runs, in order, the answers by key. Once all runs are read, `countsPrograms` tells which stand. */
  async read(runs: readonly RunRecord[]): Promise<Map<string, JudgeAnswer>[]> {
    const runIds = runs.filter((run) => this.needsListing(run)).map(({ id }) => id);
    const records = await readFeedbackOfRuns(this.#port, { runIds, keys: this.#judges.map(({ key }) => key) });
    const listed = groupBy(records, ({ runId, key }) => `${runId} ${key}`);
    return runs.map(({ id, loneScores }) => {
      const answers = new Map<string, JudgeAnswer>();
      for (const judge of this.#judges) {
        const lone = loneScores?.get(judge.key);
        const said = lone ? [{ ...lone, modifiedAt: null, marks: {} }] : listed.get(`${id} ${judge.key}`);
        const answer = said && judgeAnswerOf(said, judge);
        if (answer) answers.set(judge.key, answer);
        if (answer?.isEvaluator) this.#keysOfEvaluators.add(judge.key);
      }
      return answers;
    });
  }

  /** Beside an evaluator, what a program writes under its key is something else, such as users' thumbs. */
  countsPrograms(key: string): boolean {
    return !this.#keysOfEvaluators.has(key);
  }
}

export interface JudgedRun {
  id: string;
  score: JudgeAnswer["score"];
}

export interface JudgedRuns {
  /** The root runs that the judge scored or failed on, newest first. */
  judged: JudgedRun[];
  /** How many root runs it never saw. */
  unseen: number;
  /** The feedback keys on those runs, to tell a misspelt one. */
  keys: Set<string>;
}

export async function readJudgedRuns(
  port: LangSmithPort,
  project: ProjectRecord,
  judge: Judge,
  { filter, since, onRun }: Pick<RunSearch, "filter" | "since"> & { onRun?: (run: RunRecord) => void },
): Promise<JudgedRuns> {
  const [ofEvaluators, ofPrograms]: [JudgedRun[], JudgedRun[]] = [[], []];
  const [replaced, keys] = [new Set<string>(), new Set<string>()];
  const reader = new JudgeReader(port, [judge]);
  let count = 0;
  const search = { projects: [project], rootsOnly: true, parts: ["loneScores"] as const, filter, since };
  for await (const page of runPages(port, search)) {
    const answers = await reader.read(page);
    for (const [index, run] of page.entries()) {
      const answer = answers[index]?.get(judge.key);
      if (answer) (answer.isEvaluator ? ofEvaluators : ofPrograms).push({ id: run.id, score: answer.score });
      if (run.marks.supersedes) replaced.add(run.marks.supersedes);
      for (const key of run.scores.keys()) if (keys.size < MAX_KEYS || key === judge.key) keys.add(key);
      onRun?.(run);
    }
    count += page.length;
    if (count > MAX_RUNS) {
      const problem = `over ${MAX_RUNS} traces of ${quote(project.name)} match`;
      throw new LangSmithError("too_large", `${problem}. Narrow them with since or filter.`);
    }
  }
  const judged = (reader.countsPrograms(judge.key) ? ofPrograms : ofEvaluators).filter(({ id }) => !replaced.has(id));
  return { judged, unseen: Math.max(0, count - replaced.size - judged.length), keys };
}

export function refuseUnjudged({ name }: ProjectRecord, key: string, { judged, unseen, keys }: JudgedRuns): never {
  function wayOut(): string {
    if (judged.length + unseen === 0) return "No root run matches at all.";
    if (keys.has(key)) return "What is stored under it is people's, or has no number.";
    const nearest = nearestName(key, keys);
    return nearest ? `Did you mean ${quote(nearest)}?` : `The keys there are: ${quoteSome([...keys]) || "none"}.`;
  }
  const problem = `no root run of ${quote(name)} has a judge's score under ${quote(key)}`;
  throw new LangSmithError("not_found", `${problem}. ${wayOut()}`);
}

/** The middle of the key's scale, which is 0 to 1 without a feedback config. `option` is how the caller sets another. */
export function defaultPassMark(
  key: string,
  scales: readonly FeedbackScale[],
  scores: readonly { score: number | null }[],
  option: string,
): number {
  const [min, max] = endsOf(scales.find((scale) => scale.key === key) ?? { key, min: 0, max: 1 });
  const stray = scores.find(({ score }) => score !== null && (score < min || score > max));
  if (!stray) return (min + max) / 2;
  const problem = `a run has the score ${stray.score} under ${quote(key)}, which is not from ${min} to ${max}`;
  throw new LangSmithError("invalid_input", `${problem}. Set ${option} to the lowest score that passes.`);
}
