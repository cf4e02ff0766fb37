import {
  jsonObjectSchema,
  type LangSmithPort,
  type RunPart,
  type RunRecord,
  splitMetadata,
} from "@render-lab/langsmith-port";
import {
  fromDottedOrder,
  orNull,
  pageReply,
  projectUrl,
  type Reply,
  timeReply,
} from "@render-lab/langsmith-rest-client";
import type { RunSelectField } from "langsmith/resources/runs/runs";
import * as v from "valibot";
import type { SdkCall } from "./sdk.ts";

const SELECTS: Record<RunPart | "always", RunSelectField[]> = {
  always: [
    "ID",
    "PROJECT_ID",
    "TRACE_ID",
    "START_TIME",
    "STATUS",
    "REFERENCE_EXAMPLE_ID",
    "METADATA",
    "FEEDBACK_STATS",
  ],
  content: ["NAME", "RUN_TYPE", "INPUTS", "OUTPUTS", "ERROR"],
  figures: ["END_TIME", "LATENCY_SECONDS", "PROMPT_TOKENS", "COMPLETION_TOKENS", "TOTAL_TOKENS", "TOTAL_COST"],
  lineage: ["DOTTED_ORDER"],
};

const STATUS = { SUCCESS: "success", ERROR: "error", PENDING: "pending" } as const;

const figure = orNull(v.number());
// Servers before November 2026 send costs as decimal strings.
const cost = orNull(v.union([v.number(), v.pipe(v.string(), v.transform(Number), v.number())]));

const scoresReply: Reply<Map<string, number | null>> = v.pipe(
  v.nullish(jsonObjectSchema, {}),
  v.transform(Object.entries),
  v.array(v.tuple([v.string(), v.nullable(v.object({ avg: figure }))])),
  v.transform((entries) => new Map(entries.map(([key, stats]) => [key, stats?.avg ?? null]))),
);

const wireRun = v.object({
  id: v.string(),
  project_id: v.string(),
  trace_id: v.string(),
  start_time: timeReply,
  status: v.picklist(["SUCCESS", "ERROR", "PENDING"]),
  reference_example_id: orNull(v.string()),
  metadata: orNull(jsonObjectSchema),
  feedback_stats: v.optional(scoresReply, {}),
  name: orNull(v.string()),
  run_type: orNull(v.pipe(v.string(), v.toLowerCase())),
  inputs: orNull(jsonObjectSchema),
  outputs: orNull(jsonObjectSchema),
  error: orNull(v.string()),
  end_time: orNull(timeReply),
  latency_seconds: figure,
  prompt_tokens: figure,
  completion_tokens: figure,
  total_tokens: figure,
  total_cost: cost,
  dotted_order: orNull(v.string()),
});

function toRecord(run: v.InferOutput<typeof wireRun>, webUrl: string, workspaceId: string): RunRecord {
  const { metadata, marks } = splitMetadata(run.metadata);
  return {
    id: run.id,
    projectId: run.project_id,
    traceId: run.trace_id,
    startTime: run.start_time,
    status: STATUS[run.status],
    exampleId: run.reference_example_id,
    metadata,
    marks,
    scores: run.feedback_stats,
    url: `${projectUrl(webUrl, workspaceId, run.project_id)}/r/${run.id}?poll=true`,
    name: run.name,
    runType: run.run_type,
    inputs: run.inputs,
    outputs: run.outputs,
    error: run.error || null,
    endTime: run.end_time,
    latencySeconds: run.latency_seconds,
    promptTokens: run.prompt_tokens,
    completionTokens: run.completion_tokens,
    totalTokens: run.total_tokens,
    costUsd: run.total_cost,
    lineage: run.dotted_order ? fromDottedOrder(run.dotted_order) : [],
  };
}

export function runCalls(call: SdkCall, webUrl: string): Pick<LangSmithPort, "queryRuns"> {
  const runs = pageReply(wireRun);
  return {
    queryRuns: async ({ projects, window, ids, rootsOnly, filter, parts = [], pageSize, cursor }, signal) => {
      const body = {
        project_ids: projects.map((project) => project.id),
        min_start_time: window.from,
        max_start_time: window.to,
        ids: ids && [...ids],
        is_root: rootsOnly || undefined,
        filter,
        selects: [...SELECTS.always, ...parts.flatMap((part) => SELECTS[part])],
        // Otherwise a root's tokens and cost may leave out its children's, and slip under a ceiling.
        include_subtree_usage: parts.includes("figures") || undefined,
        page_size: pageSize,
        cursor,
      };
      const page = await call((sdk, options) => sdk.runs.queryV2(body, options), runs, signal);
      const workspaceId = projects[0]?.workspaceId ?? "";
      return { items: page.items.map((run) => toRecord(run, webUrl, workspaceId)), nextCursor: page.nextCursor };
    },
  };
}
