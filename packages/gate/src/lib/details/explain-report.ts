import { isCutShort } from "../experiment-state.ts";
import { addDetails, thinned } from "../fit-report.ts";
import { type GateReport, MAX_WORSENED } from "../gate-report.ts";
import { type Example, pairRows } from "../pairing.ts";
import { type GatePolicy, parsePolicy } from "../policy.ts";
import type { PolicyInput } from "../policy-input.ts";
import type { ExampleList, FailureCause } from "../report-details.ts";
import { withoutSpareRounds } from "../rounds.ts";
import { type GateRow, hasFailed } from "../rows.ts";
import { shortenContent } from "../shorten-content.ts";
import { describeLoss, findLosses, type Loss, type WorsenedExample } from "../worsened.ts";
import { asPlanned, findChanges, type MeantToRun } from "./changes.ts";
import { groupFailures } from "./failure-causes.ts";
import { figuresOf, scoreKeys } from "./figures.ts";
import { fillContent, type ReadContent } from "./fill-content.ts";
import { byId, isBehind, type Listed, listedFor, named, type WantedContent } from "./listing.ts";
import { findMisses, missesTitle } from "./misses.ts";

const WORSENED_WITH_CONTENT = 250;
const MAX_MISSES = 100;
const MAX_NAMED = 20;
const RUNS_PER_CAUSE = 5;
const ERRORS_READ = 1000;
const ERROR_CHARACTERS = 4000;

export interface ExplainOptions<Row extends GateRow = GateRow> {
  /** The examples that were meant to run, in their order, where not all may have. Default: those that ran. */
  planned?: readonly MeantToRun[] | undefined;
  /** Gives the error of each of up to 1,000 failed runs. Default: a row's `error`, where that is text. */
  readErrors?: ((rows: readonly Row[]) => Promise<readonly (string | undefined)[]>) | undefined;
  /** Gives the content of each listed example, the most needed first. It may leave any out. Default: none is shown. */
  readContent?: ((wanted: readonly WantedContent<Row>[]) => Promise<readonly (ReadContent | undefined)[]>) | undefined;
}

/** Rows past an early stop played no part in the verdict, so they play none in what explains it. */
function judgedRows(
  { stoppedEarly }: GateReport,
  rows: readonly GateRow[],
  planned: readonly MeantToRun[],
): readonly GateRow[] {
  if (!stoppedEarly || planned.length === 0) return rows;
  const finished = new Set(planned.slice(0, stoppedEarly.examples).map(({ id }) => id));
  return rows.filter(({ id }) => finished.has(id));
}

async function failuresOf(
  rows: readonly GateRow[],
  { readErrors }: ExplainOptions,
): Promise<{ causes: FailureCause[]; listed: Listed[][] }> {
  const failed = rows.filter(hasFailed);
  const asked = readErrors && failed.length > 0 ? thinned(failed, ERRORS_READ) : [];
  const errors = asked.length > 0 ? await readErrors?.(asked) : [];
  const errorOfRow = new Map(asked.map((row, index) => [row, errors?.[index]]));
  const groups = groupFailures(failed, (row) => (typeof row.error === "string" ? row.error : errorOfRow.get(row)));
  const listed = groups.map((group) => group.rows.slice(0, RUNS_PER_CAUSE).map((row) => named(row.id, row)));
  const causes = groups.map(({ kind, rows: { length }, error }, index): FailureCause => {
    const examples = (listed[index] ?? []).map(({ described }) => described);
    if (error && examples[0]) examples[0].content = shortenContent({ error }, ERROR_CHARACTERS);
    return { kind, count: length, examples };
  });
  return { causes, listed };
}

/** Those behind a failed check, then the largest loss, and of equal ones those with an output to look at. */
function mostTellingFirst(losses: readonly Loss[], { checks }: GateReport): Loss[] {
  const failed = checks.filter(({ verdict, key }) => verdict === "fail" && key !== undefined).slice(0, MAX_NAMED);
  const ranked = losses.map((loss) => ({
    ...loss,
    isToBlame: Number(failed.some((check) => check.key === loss.direction.key && isBehind(check, loss.example))),
    hasCrashed: Number(loss.example.candidate.every(hasFailed)),
  }));
  return ranked.sort(
    (a, b) => b.isToBlame - a.isToBlame || b.size - a.size || a.hasCrashed - b.hasCrashed || byId(a, b),
  );
}

function listOf(title: string, count: number, listed: readonly Listed[]): ExampleList {
  return { title, count, examples: listed.map(({ described }) => described) };
}

/**
 * Adds what explains a verdict: every score beside the baseline's, the examples that missed a floor, failed runs by
 * cause, and what was added, removed or retried. Give it the evidence and the policy that the report was made from.
 */
export async function explainReport<Row extends GateRow>(
  report: GateReport,
  input: PolicyInput & { candidate: readonly Row[] },
  uncheckedPolicy: GatePolicy,
  given: ExplainOptions<Row> = {},
): Promise<GateReport> {
  // The readers are only ever handed the caller's own rows.
  const options = given as ExplainOptions;
  const { planned = [], readContent } = options;
  const policy = parsePolicy(uncheckedPolicy);
  const candidate = judgedRows(report, input.candidate, planned);
  const examples = withoutSpareRounds(pairRows({ candidate, baseline: input.baseline }), policy);
  const keys = scoreKeys([candidate, input.baseline ?? []], policy);
  const { figures, notes } = figuresOf(examples, keys, policy);

  const losses = mostTellingFirst(findLosses(examples, policy), report);
  const worsened = losses.slice(0, WORSENED_WITH_CONTENT).map((loss): Listed<WorsenedExample> => {
    const listed = listedFor(loss.example, loss.direction, keys);
    return { ...listed, described: { ...describeLoss(loss), ...listed.described } };
  });
  const lost = new Set<Example>(losses.map(({ example }) => example));
  const allMisses = findMisses(examples, policy, report.checks);
  const misses = allMisses.filter(({ example }) => !lost.has(example));
  const missed = misses.slice(0, MAX_MISSES).map(({ example, limit }) => listedFor(example, limit, keys));

  const lacksUnreached = planned.length === 0 && isCutShort(input.candidateState);
  const standings = planned.length > 0 ? asPlanned(examples, planned) : examples;
  const changes = findChanges(
    lacksUnreached ? standings.filter((each) => each.standing !== "dropped") : standings,
    planned,
    report,
  );
  const changed = changes.map((change) =>
    change.examples.slice(0, MAX_NAMED).map((each) => named(each.id, each.candidate[0], each.baseline[0])),
  );
  const failures = await failuresOf(candidate, options);

  const contentNotes = readContent
    ? await fillContent([worsened, missed, ...failures.listed, ...changed], readContent)
    : [];
  const explained = {
    ...report,
    worsened: [
      ...worsened.map(({ described }) => described),
      ...losses.slice(worsened.length, MAX_WORSENED).map(describeLoss),
    ],
  };
  return addDetails(explained, {
    notes: [...notes, ...contentNotes],
    figures,
    exampleLists:
      misses.length > 0 ? [listOf(missesTitle(misses, misses.length < allMisses.length), misses.length, missed)] : [],
    failures: failures.causes,
    changes: changes.map(({ title, examples: { length } }, index) => listOf(title, length, changed[index] ?? [])),
  });
}
