import { type DatasetDTO, LangSmithError, type LangSmithPort, quote, type RuleLink } from "@render-lab/langsmith-port";
import { requireProject } from "@render-lab/langsmith-store";
import { nameSchema, uuidSchema } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";

export const placeFields = {
  /** A tracing project. Give exactly one of `projectName`, `datasetId` and `datasetName`. */
  projectName: v.optional(nameSchema),
  /** A dataset, for the runs of its experiments. */
  datasetId: v.optional(uuidSchema),
  /** The same, by name. */
  datasetName: v.optional(nameSchema),
};
export type PlaceFields = v.InferOutput<v.ObjectSchema<typeof placeFields, undefined>>;

/** What a rule watches: a project's traces, or the experiments on a dataset. */
export interface Place {
  kind: "project" | "dataset";
  id: string;
  name: string;
}

export function assertOneOf<Fields extends object>(fields: Fields, ...names: (keyof Fields & string)[]): void {
  if (names.filter((name) => fields[name] !== undefined).length === 1) return;
  throw new LangSmithError("invalid_input", `give exactly one of ${names.join(", ")}.`);
}

async function requireDataset(port: LangSmithPort, { datasetId, datasetName = "" }: PlaceFields): Promise<DatasetDTO> {
  if (datasetId) return port.readDataset({ datasetId });
  const dataset = await port.findDataset({ name: datasetName });
  if (dataset) return dataset;
  throw new LangSmithError("not_found", `no dataset is named ${quote(datasetName)}. Check the name and the workspace.`);
}

export async function resolvePlace(port: LangSmithPort, fields: PlaceFields): Promise<Place> {
  assertOneOf(fields, "projectName", "datasetId", "datasetName");
  const { id, name } = await (fields.projectName ? requireProject(port, fields) : requireDataset(port, fields));
  return { kind: fields.projectName ? "project" : "dataset", id, name };
}

export function placeOf(rule: RuleLink): Place {
  const id = rule.projectId ?? rule.datasetId ?? "";
  return { kind: rule.projectId ? "project" : "dataset", id, name: rule.projectName ?? rule.datasetName ?? id };
}

export function describePlace({ kind, name }: Place): string {
  return `${kind} ${quote(name)}`;
}
