// What differs between the two sides' examples, and what took more than one try.
import { type PlannedExample, plannedStanding } from "../early/plan.ts";
import type { GateReport } from "../gate-report.ts";
import type { Example } from "../pairing.ts";
import { countOf } from "../text.ts";

export interface MeantToRun extends PlannedExample {
  /** It pairs, although its reference or metadata are not those that the baseline ran with. */
  corrected?: boolean | undefined;
}

export interface Change {
  title: string;
  examples: Example[];
}

/** An example that was planned and did not run is not removed, so its standing is taken from the plan. */
export function asPlanned(examples: readonly Example[], planned: readonly MeantToRun[]): Example[] {
  const byId = new Map(examples.map((example) => [example.id, example]));
  for (const example of planned) {
    const { id } = example;
    const { candidate = [], baseline = [] } = byId.get(id) ?? {};
    if (candidate.length > 0) continue;
    byId.set(id, { id, candidate, baseline, standing: plannedStanding(example, baseline) });
  }
  return [...byId.values()];
}

/** The report's own counts say whether a standing was looked at: a trial of a few examples removes none. */
export function findChanges(
  examples: readonly Example[],
  planned: readonly MeantToRun[],
  { pairing }: GateReport,
): Change[] {
  const standing = (wanted: Example["standing"]): Example[] =>
    pairing?.[wanted] ? examples.filter((example) => example.standing === wanted) : [];
  const corrected = new Set(planned.filter((example) => example.corrected).map(({ id }) => id));
  const kinds: [Example[], string][] = [
    [standing("added"), "added"],
    [standing("dropped"), "removed"],
    [standing("changed"), "changed, and not compared"],
    [
      corrected.size > 0 ? standing("shared").filter(({ id }) => corrected.has(id)) : [],
      "with a corrected reference or metadata",
    ],
    [examples.filter(({ candidate }) => candidate.some((row) => row.retries)), "retried"],
  ];
  return kinds
    .filter(([found]) => found.length > 0)
    .map(([found, how]) => ({ title: `${countOf(found.length, "example")} ${how}`, examples: found }));
}
