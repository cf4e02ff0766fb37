import type { Interval } from "./checks.ts";
import { type Agreement, type AgreementOptions, type AgreementRate, MIN_LABELS } from "./evaluate-agreement.ts";
import { fitReport } from "./fit-report.ts";
import type { GateReport } from "./gate-report.ts";
import { timeText } from "./report/wording.ts";
import type { ExampleList, ReportExample, ReportTable } from "./report-details.ts";
import { countOf, formatCount, quote } from "./text.ts";

interface DrawnSample {
  /** How many runs were drawn. */
  size: number;
  /** The seed of the draw. */
  seed: string;
  /** When it was drawn, in ISO 8601. */
  drawnAt: string;
  /** The annotation queue that holds it. */
  queueName: string;
  /** An http(s) link to that queue. */
  url: string;
}

export interface AgreementContext
  extends Pick<AgreementOptions, "judgeKey" | "humanKey" | "judgePassAt" | "humanPassAt"> {
  /** What the rows are, such as a project's name. */
  label?: string | undefined;
  /** An http(s) link to them. */
  url?: string | undefined;
  /** How many further runs the judge never saw. Default: 0. */
  unseen?: number | undefined;
  /** The random sample that people were asked to review. Until it has `size` labels, the report waits for them. */
  sample?: DrawnSample | undefined;
  /** Links and content for the rows on which they disagree, by id. */
  examples?: readonly ReportExample[] | undefined;
  /** Further sentences for the reader. */
  notes?: readonly string[] | undefined;
}

const MAX_LISTED = 1000;
const ROUGH_BELOW = 30;

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const span = ({ low, high }: Interval): string => `${percent(low)} to ${percent(high)}`;

function summaryOf(agreement: Agreement, { judgeKey, sample }: AgreementContext, isWaiting: boolean): string {
  const { estimate, interval, noEstimate, rowCount, labelCount, judgeRate, agreed } = agreement;
  if (isWaiting)
    return `Waiting for people: ${labelCount} of the ${countOf(sample?.size ?? 0, "sampled run")} have a label.`;
  const matches = `agrees with people on ${formatCount(agreed.count)} of ${countOf(agreed.of, "run")}`;
  if (estimate === null || !interval) {
    const reason =
      noEstimate === "not_random" ? "the labelled runs are not a random sample" : `it takes ${MIN_LABELS} labels`;
    return `No estimate, since ${reason}. The judge ${quote(judgeKey)} ${matches}.`;
  }
  const people = `People would pass ${percent(estimate)} of the ${countOf(rowCount, "run")} (95% interval ${span(interval)})`;
  return `${people}. The judge ${quote(judgeKey)} passes ${percent(judgeRate ?? 0)}, and ${matches}.`;
}

function notesOf(agreement: Agreement, context: AgreementContext, isWaiting: boolean): string[] {
  const { estimate, labelCount, unscored, noEstimate } = agreement;
  const { judgeKey, humanKey, judgePassAt = 0.5, humanPassAt = 0.5, sample, unseen = 0, notes = [] } = context;
  const place = unscored.included ? "They count in the estimate, but not in the table" : "They are left out";
  return [
    sample &&
      `The sample of seed ${quote(sample.seed)} was drawn at ${timeText(sample.drawnAt)}, into the queue ${quote(sample.queueName)}. Later runs and scores do not count.`,
    isWaiting &&
      labelCount > 0 &&
      "There is no estimate until all have one, since the runs that people leave for last may be the hard ones.",
    !isWaiting &&
      noEstimate === "not_random" &&
      "The figures are about the labelled runs alone, and say nothing of the others.",
    estimate !== null &&
      labelCount < ROUGH_BELOW &&
      `With under ${ROUGH_BELOW} labels the estimate is rough. Go by its interval.`,
    `A pass is ${judgePassAt} or more from the judge under ${quote(judgeKey)}, and ${humanPassAt} or more from people under ${quote(humanKey)}.`,
    unscored.count > 0 && `The judge gave no score to ${countOf(unscored.count, "run")}. ${place}.`,
    unseen > 0 && `The judge never saw ${countOf(unseen, "further run")}, which no figure is about.`,
    ...notes,
  ].filter((note) => typeof note === "string");
}

function tablesOf({ table, kappa, agreed, falsePassRate, falseFailRate }: Agreement): ReportTable[] {
  if (agreed.of === 0) return [];
  const row = (name: string, { count, of, rate, interval }: AgreementRate): (string | null)[] => [
    name,
    `${formatCount(count)} of ${formatCount(of)}`,
    rate === null ? null : percent(rate),
    interval && span(interval),
  ];
  return [
    {
      title: "What each said",
      note:
        kappa === null
          ? "Cohen's kappa is undefined, since every answer is the same."
          : `Cohen's kappa is ${kappa.toFixed(2)}: 1 is full agreement, and 0 is that of chance.`,
      columns: ["Runs", "People pass", "People fail"],
      rows: [
        ["The judge passes", table.bothPass, table.falsePasses],
        ["The judge fails", table.falseFails, table.bothFail],
      ],
    },
    {
      title: "How often",
      columns: ["The judge", "Runs", "Share", "95% interval"],
      rows: [
        row("Agrees with people", agreed),
        row("Passes what people fail", falsePassRate),
        row("Fails what people pass", falseFailRate),
      ],
    },
  ];
}

function listsOf({ disagreements }: Agreement, { examples = [] }: AgreementContext): ExampleList[] {
  const known = new Map(examples.map((example) => [example.id, example]));
  const kinds = [
    ["falsePass", "passed", "failed"],
    ["falseFail", "failed", "passed"],
  ] as const;
  return kinds.flatMap(([kind, byJudge, byPeople]) => {
    const all = disagreements.filter((each) => each.kind === kind);
    const listed = all.slice(0, MAX_LISTED).map(({ id, judge, human }) => ({
      ...known.get(id),
      id,
      scores: [
        { key: "judge", value: judge },
        { key: "people", value: human },
      ],
    }));
    const title = `The judge ${byJudge} ${countOf(all.length, "run")} that people ${byPeople}`;
    return all.length > 0 ? { title, count: all.length, examples: listed } : [];
  });
}

/** An agreement as a report. It has no checks: `pass` says that the measurement is finished, whatever it found. */
export function agreementReport(agreement: Agreement, context: AgreementContext): GateReport {
  const { label, url, sample } = context;
  const { rowCount, labelCount, agreed } = agreement;
  const isWaiting = sample !== undefined && labelCount < sample.size;
  const passed = !isWaiting && agreed.of > 0;
  return fitReport({
    formatVersion: 2,
    title: "Judge agreement",
    verdict: passed ? "pass" : "inconclusive",
    passed,
    isMeasurement: true,
    outcome: passed ? "a measurement, and no verdict on the judge" : "not measured yet",
    summary: summaryOf(agreement, context, isWaiting),
    candidate: {
      ...(label && { label }),
      ...(url && { url }),
      runCount: rowCount,
      exampleCount: rowCount,
      errorCount: 0,
    },
    checks: [],
    checkCounts: { pass: 0, fail: 0, inconclusive: 0 },
    worsened: [],
    worsenedCount: 0,
    notes: notesOf(agreement, context, isWaiting),
    ...(isWaiting && { awaitedReview: { url: sample.url, reviewedRuns: labelCount, totalRuns: sample.size } }),
    tables: tablesOf(agreement),
    exampleLists: listsOf(agreement, context),
  });
}
