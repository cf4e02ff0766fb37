import {
  batchBySize,
  type ExampleDTO,
  integerSchema,
  jsonBytes,
  LIMITS,
  nameSchema,
  PAGE_SIZE,
  pinVersion,
  setSchema,
  uuidSchema,
} from "@render-lab/langsmith-port";
import { type Attempt, defineTask, GENERAL_RETRY, type Task } from "@render-lab/langsmith-task-kit";
import * as v from "valibot";

const inputSchema = v.strictObject({
  datasetId: uuidSchema,
  /** Default: 100, or as many of those as fit in 3,000,000 bytes. */
  limit: v.optional(integerSchema(1, LIMITS.objectsPerCall)),
  offset: v.optional(integerSchema(0), 0),
  splits: v.optional(setSchema(nameSchema)),
  /** A version's time or tag. Default: the latest. */
  asOf: v.optional(nameSchema),
});

export type ListExamplesInput = v.InferInput<typeof inputSchema>;

export interface ListExamplesResult {
  /** In the order of their UUIDs. */
  examples: ExampleDTO[];
  /** Null after the last page. */
  nextOffset: number | null;
  /** The version that was read. Pass it with the next page, so that writes in between cannot shift the pages. */
  asOf?: string;
}

/** Leaves room for the result's other fields. */
const EXAMPLE_BYTES = LIMITS.pageBytes - 1000;

async function run(input: v.InferOutput<typeof inputSchema>, { port }: Attempt): Promise<ListExamplesResult> {
  const { datasetId, limit = PAGE_SIZE, offset, splits } = input;
  const asOf = await pinVersion(port, datasetId, input.asOf);
  if (asOf === undefined) return { examples: [], nextOffset: null };

  // One more than was asked for tells whether another page follows.
  const end = offset + limit + 1;
  const starts = Array.from({ length: Math.ceil((limit + 1) / PAGE_SIZE) }, (_, page) => offset + page * PAGE_SIZE);
  const pages = starts.map((start) =>
    port.listExamples({ datasetId, asOf, splits, offset: start, limit: Math.min(PAGE_SIZE, end - start) }),
  );
  const listed = (await Promise.all(pages)).flat().map(({ marks: _, ...example }) => example);
  const examples =
    input.limit === undefined
      ? (batchBySize(listed, (example) => jsonBytes(example) + 1, limit, EXAMPLE_BYTES)[0] ?? [])
      : listed.slice(0, limit);
  return { examples, nextOffset: listed.length > examples.length ? offset + examples.length : null, asOf };
}

export const listExamples: Task<ListExamplesInput, ListExamplesResult> = defineTask({
  name: "listExamples",
  input: inputSchema,
  retry: GENERAL_RETRY,
  run,
});
