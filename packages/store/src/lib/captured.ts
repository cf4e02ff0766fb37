import { digestOf, type ExampleRecord, isUuid, type LangSmithPort, PAGE_SIZE } from "@render-lab/langsmith-port";
import { offsetPages } from "./pages.ts";
import { findExamples } from "./read-examples.ts";

/** A stored format: see docs/capture.md. */
export function capturedName(runId: string): string {
  return `run:${runId}`;
}

/**
 * Whether `captureRuns` made the example. One that was stored before the mark existed, or that came to another dataset
 * through a file, has only the name or the metadata that it was given.
 */
export function isCaptured({ id, marks, metadata }: Pick<ExampleRecord, "id" | "marks" | "metadata">): boolean {
  if (marks.captured !== undefined) return marks.captured;
  if (id.startsWith(capturedName("")) && isUuid(id.slice(capturedName("").length))) return true;
  return typeof metadata.sourceRunId === "string" && typeof metadata.sourceProjectId === "string";
}

/** The id that a row without one gets where it has a captured example's inputs. Undefined for other examples. */
export function capturedRowId({ marks, inputs }: Pick<ExampleRecord, "marks" | "inputs">): string | undefined {
  return marks.captured ? `inputs-${digestOf(inputs)}` : undefined;
}

/** For those of the rows that have no example of their own, the id of the captured example that a sync takes them for. */
export async function findCapturedRows(
  port: LangSmithPort,
  version: { datasetId: string; asOf: string },
  rowIds: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  if (rowIds.size === 0) return names;
  const query = { ...version, marks: { captured: true }, limit: PAGE_SIZE };
  for await (const page of offsetPages((offset) => port.listExamples({ ...query, offset }))) {
    for (const example of page) {
      const rowId = capturedRowId(example) ?? "";
      if (rowIds.has(rowId) && !names.has(rowId)) names.set(rowId, example.id);
    }
  }
  if (names.size === 0) return names;
  for (const own of (await findExamples(port, { ...version, withoutContent: true }, [...names.keys()])).keys())
    names.delete(own);
  return names;
}
