// Which examples an experiment runs.
import { LangSmithError, type LangSmithPort, quoteSome } from "@render-lab/langsmith-port";
import { pinVersion } from "@render-lab/langsmith-store";

/** A list of examples that cannot change, since its dataset version is fixed. */
export interface Listing {
  datasetId: string;
  asOf: string;
  splits?: string[] | undefined;
}

export interface Selection {
  listing: Listing;
  /** How long the listing is. */
  listed: number;
  /** How many examples run. */
  count: number;
}

type Wanted = Omit<Listing, "asOf"> & { asOf?: string | undefined };

/** Fixes the dataset version and counts the examples. */
export async function selectExamples(port: LangSmithPort, wanted: Wanted): Promise<Selection> {
  return selectAtVersion(port, { ...wanted, asOf: await pinVersion(port, wanted.datasetId, wanted.asOf) });
}

/** `asOf` is from `pinVersion`, so undefined stands for a dataset that has never held an example. */
export async function selectAtVersion(port: LangSmithPort, wanted: Wanted): Promise<Selection> {
  const { datasetId, asOf } = wanted;
  const refuseEmpty = (where: string): LangSmithError =>
    new LangSmithError("invalid_input", `dataset ${datasetId} has no examples${where}, so there is nothing to run.`);
  if (asOf === undefined) throw refuseEmpty("");
  const listing = { datasetId, asOf, splits: wanted.splits?.toSorted() };
  const listed = await port.countExamples(listing);
  if (listed === 0 && listing.splits === undefined) throw refuseEmpty("");

  // A mistyped split would otherwise leave its examples out unnoticed.
  const splits = listing.splits ?? [];
  const counts = await Promise.all(splits.map((split) => port.countExamples({ ...listing, splits: [split] })));
  const empty = splits.filter((_, index) => counts[index] === 0);
  if (empty.length > 0) throw refuseEmpty(` in the split ${quoteSome(empty)}`);
  return { listing, listed, count: listed };
}
