import {
  type FeedbackPort,
  type FeedbackRecord,
  type FeedbackWrite,
  type JsonObject,
  joinMetadata,
  jsonObjectSchema,
  PAGE_SIZE,
  splitMetadata,
} from "@render-lab/langsmith-port";
import * as v from "valibot";
import type { Reply } from "./replies.ts";
import { jsonRequest, multipartRequest, path } from "./requests.ts";
import type { Transport } from "./transport.ts";

const feedbackReply: Reply<FeedbackRecord> = v.pipe(
  v.object({
    id: v.string(),
    run_id: v.nullish(v.string()),
    key: v.string(),
    score: v.nullish(v.union([v.number(), v.boolean()])),
    // Whatever another tool stored here must not break the read.
    value: v.optional(v.any()),
    comment: v.nullish(v.string()),
    feedback_source: v.nullish(v.object({ type: v.nullish(v.string()), metadata: v.nullish(jsonObjectSchema) })),
  }),
  v.transform(({ id, run_id: runId = null, key, score, value = null, comment = null, feedback_source: source }) => {
    return {
      id,
      runId,
      key,
      score: score == null ? null : Number(score),
      value,
      comment,
      source: source?.type ?? null,
      marks: splitMetadata(source?.metadata).marks,
    };
  }),
);

function feedbackBody({ id, run, key, score, value, comment, source, marks }: FeedbackWrite): JsonObject {
  return {
    id,
    run_id: run.id,
    trace_id: run.traceId,
    session_id: run.projectId,
    start_time: run.startTime,
    key,
    score,
    value,
    comment,
    feedback_source: { type: source, metadata: joinMetadata({}, marks) },
    // LangSmith's default would move the trace to the dearer retention tier.
    extend_trace_retention: false,
  };
}

export function feedbackCalls(transport: Transport): FeedbackPort {
  return {
    listFeedback: ({ runIds, keys, sources, offset }, signal) => {
      const query = { run: runIds, key: keys, source: sources, offset, limit: PAGE_SIZE };
      return transport.send(
        jsonRequest(transport, "GET", "/api/v1/feedback", { query }),
        v.array(feedbackReply),
        signal,
      );
    },

    readFeedback: ({ id }, signal) =>
      transport.send(jsonRequest(transport, "GET", path`/api/v1/feedback/${id}`), feedbackReply, signal),

    createFeedback: (feedback, signal) =>
      transport.send(
        jsonRequest(transport, "POST", "/api/v1/feedback", { body: feedbackBody(feedback) }),
        undefined,
        signal,
      ),

    updateFeedback: ({ id, score, value, comment }, signal) => {
      const request = jsonRequest(transport, "PATCH", path`/api/v1/feedback/${id}`, {
        body: { score, value, comment },
      });
      return transport.send(request, undefined, signal);
    },

    ingestFeedback: ({ feedback }, signal) => {
      const parts = feedback.map((record) => [`feedback.${record.id}`, feedbackBody(record)] as const);
      return transport.send(multipartRequest(transport, "POST", "/api/v1/runs/multipart", parts), undefined, signal);
    },
  };
}
