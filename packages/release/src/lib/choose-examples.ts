// Which of a dataset version's examples a release runs, with the little that planning needs of each.
import { type GateRow, labelsNeeded, orderExamples } from "@render-lab/langsmith-gate";
import { type ExampleRecord, LangSmithError, quote, quoteSome } from "@render-lab/langsmith-port";
import { type Selection, selectAtVersion } from "@render-lab/langsmith-runner";
import {
  type ExampleDigests,
  exampleDigests,
  exampleLabels,
  examplePages,
  isCaptured,
} from "@render-lab/langsmith-store";
import type { Job } from "@render-lab/langsmith-task-kit";
import type { StoredRows } from "./rows.ts";
import type { Settings } from "./settings.ts";

/** Fixed, so that each try under `limit` is of the same examples. */
const LIMIT_SEED = "limit";

export interface ChosenExample {
  id: string;
  uuid: string;
  slices: NonNullable<GateRow["slices"]>;
  digests: ExampleDigests;
}

export interface ChosenExamples {
  selection: Selection;
  examples: ChosenExample[];
  /** How many there would be without a limit. */
  available: number;
  /** Captured examples that are left out until someone gives them a reference. */
  waiting: number;
}

function waitsForReference(example: ExampleRecord): boolean {
  return isCaptured(example) && Object.values(example.outputs ?? {}).every((value) => value === null || value === "");
}

function refuseEmpty({ dataset }: Settings, where: string, waiting: number): never {
  const why = waiting > 0 ? `: its ${waiting} captured examples wait for a reference` : "";
  throw new LangSmithError("invalid_input", `Dataset ${quote(dataset.name)} has no examples${where} to run${why}.`);
}

export async function chooseExamples(
  { port }: Job,
  settings: Settings,
  { datasetId, asOf, ids }: Pick<StoredRows, "datasetId" | "asOf" | "ids">,
  limit: number | undefined,
): Promise<ChosenExamples> {
  const selection = await selectAtVersion(port, { datasetId, asOf, splits: settings.splits });
  const own = ids && new Set(ids);
  const labels = labelsNeeded(settings.policy);
  const emptySplits = new Set(settings.splits);
  let examples: ChosenExample[] = [];
  let waiting = 0;
  for await (const page of examplePages(port, selection.listing, { start: 0, end: selection.listed })) {
    const listed = page.filter(({ id, uuid }) => !own || own.has(id) || own.has(uuid));
    const ready = listed.filter((example) => !waitsForReference(example));
    waiting += listed.length - ready.length;
    for (const example of ready) {
      const { id, uuid, splits } = example;
      for (const split of splits) emptySplits.delete(split);
      examples.push({ id, uuid, slices: exampleLabels(example, labels), digests: exampleDigests(example) });
    }
  }
  // A mistyped split would otherwise leave its examples out unnoticed.
  if (emptySplits.size > 0) refuseEmpty(settings, ` in the split ${quoteSome([...emptySplits])}`, waiting);
  if (examples.length === 0) refuseEmpty(settings, "", waiting);
  if (own && !settings.splits && examples.length + waiting < own.size) {
    const problem = `Dataset ${quote(settings.dataset.name)} lists ${examples.length + waiting} of the release's ${own.size} rows`;
    throw new LangSmithError("conflict", `${problem}. Release again.`);
  }

  const available = examples.length;
  if (limit !== undefined) {
    const unpaired = examples.map((example) => ({ ...example, paired: false }));
    examples = orderExamples(unpaired, settings.policy, LIMIT_SEED).slice(0, limit);
  }
  return { selection: { ...selection, count: examples.length }, examples, available, waiting };
}
