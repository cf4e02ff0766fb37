import { bySeverity, type GateReport } from "./gate-report.ts";
import { type ExampleContent, mergeDetails, type ReportDetails } from "./report-details.ts";
import { shortenContent } from "./shorten-content.ts";
import { byteLength, forLog } from "./text.ts";

export const MAX_REPORT_BYTES = 2_900_000;

type Listed = { id: string; content?: ExampleContent };
type Cut = (report: GateReport, keep: number) => GateReport;

/** Changes every list of examples. */
function mapExamples(
  report: GateReport,
  change: <Example extends Listed>(examples: Example[]) => Example[],
): GateReport {
  const inGroups = <Group extends { examples: Listed[] }>(groups: Group[]): Group[] =>
    groups.map((group) => ({ ...group, examples: change(group.examples) }));
  const { worsened, exampleLists, failures, changes } = report;
  return {
    ...report,
    worsened: change(worsened),
    ...(exampleLists && { exampleLists: inGroups(exampleLists) }),
    ...(failures && { failures: inGroups(failures) }),
    ...(changes && { changes: inGroups(changes) }),
  };
}

function bare<Holder extends { content?: unknown }>({ content: _, ...rest }: Holder): Holder {
  return rest as Holder;
}

const keepContent: Cut = (report, keep) =>
  mapExamples(report, (examples) => examples.map((example, index) => (index < keep ? example : bare(example))));

/** An example that stands in several lists has one number. */
function withIdsHidden(report: GateReport): GateReport {
  const numbers = new Map<string, number>();
  function hide<Example extends Listed>(example: Example): Example {
    if (!numbers.has(example.id)) numbers.set(example.id, numbers.size + 1);
    return { ...example, id: `hidden id ${numbers.get(example.id)}` };
  }
  return mapExamples(report, (examples) => examples.map(hide));
}

export function withoutContent(report: GateReport): GateReport {
  return bare(keepContent(report.idsAreContent ? withIdsHidden(report) : report, 0));
}

const keepCharacters: Cut = (report, room) =>
  mapExamples(report, (examples) =>
    examples.map((example) =>
      example.content ? { ...example, content: shortenContent(example.content, room) } : example,
    ),
  );

const keepExamples: Cut = (report, keep) => mapExamples(report, (examples) => examples.slice(0, keep));

const keepChecks: Cut = (report, keep) => {
  const kept = new Set(bySeverity(report.checks).slice(0, keep));
  return { ...report, checks: report.checks.filter((check) => kept.has(check)) };
};

/** At even steps, with the first and the last. */
export function thinned<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))] as Item);
}

const keepPoints: Cut = (report, keep) => {
  const plots = report.plots?.map((plot) => ({
    ...plot,
    series: plot.series.map((series) => ({ ...series, points: thinned(series.points, keep) })),
  }));
  return plots ? { ...report, plots } : report;
};

const keepSections: Cut = (report, keep) => {
  const names = ["plots", "tables", "figures", "changes", "failures", "exampleLists", "notes"] as const;
  const lists = names.flatMap((name) => (report[name] ? [[name, report[name].slice(0, keep)]] : []));
  return { ...report, ...Object.fromEntries(lists) };
};

/** What is least missed goes first. The gravest check stays, so that `assertPassed` can still name it. */
const CUTS: [Cut, keep: number[]][] = [
  [keepPoints, [200]],
  [keepCharacters, [20_000]],
  [keepContent, [200, 100]],
  [keepExamples, [500, 200]],
  [keepChecks, [1000]],
  [keepContent, [50, 25]],
  [keepExamples, [100, 25]],
  [keepChecks, [300, 100]],
  [keepCharacters, [2000]],
  [keepContent, [10, 3]],
  [keepExamples, [10]],
  [keepChecks, [30, 10]],
  [withoutContent, [0]],
  [keepSections, [20, 5, 1]],
  [keepExamples, [3, 0]],
  [keepSections, [0]],
  [keepChecks, [3, 1]],
];

/** The longest form of the report that `fits`, or else the shortest. */
export function cutUntil(report: GateReport, fits: (report: GateReport) => boolean): GateReport {
  if (fits(report)) return report;
  let [shorter, length] = [report, JSON.stringify(report).length];
  for (const [cut, keep] of CUTS.flatMap(([each, keeps]) => keeps.map((count) => [each, count] as const))) {
    shorter = cut(shorter, keep);
    const before = length;
    length = JSON.stringify(shorter).length;
    // Most cuts find nothing to take, and `fits` may render the whole report.
    if (length !== before && fits(shorter)) break;
  }
  return shorter;
}

/**
 * Shortens a report's lists until its JSON takes at most `maxBytes`. The verdict, its sentence and the counts stay,
 * and for nearly every report they take under 3,000 bytes. Throws a RangeError where they do not fit.
 */
export function fitReport(report: GateReport, maxBytes: number = MAX_REPORT_BYTES): GateReport {
  // As the JSON format writes it, which spells out more characters than `JSON.stringify` does.
  const bytesOf = (each: GateReport): number => byteLength(forLog(JSON.stringify(each)));
  const fitted = cutUntil(report, (each) => bytesOf(each) <= maxBytes);
  if (fitted === report || bytesOf(fitted) <= maxBytes) return fitted;
  throw new RangeError(`This report takes ${bytesOf(fitted)} bytes at the least, and ${maxBytes} are allowed.`);
}

/** The report with more to show, still under its size limit. Lists are added to, and the verdict stays as it is. */
export function addDetails(report: GateReport, details: ReportDetails): GateReport {
  return fitReport({ ...report, formatVersion: 2, ...mergeDetails([report, details]) });
}
