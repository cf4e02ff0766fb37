import assert from "node:assert/strict";
import { langSmithEngineAdapter, signEngineWebhook } from "@render-lab/langsmith-webhooks";

const adapter = langSmithEngineAdapter({
  secret: "secret",
  onEvent: (event) => (event.type === "issue.created" ? { task: "triage", args: [event.data.object.name] } : null),
});
const body = { id: "e1", type: "issue.created", created: 0, request_id: "r1", data: { object: { name: "Loop" } } };
const rawBody = JSON.stringify(body);
const headers = { "x-langsmith-signature": signEngineWebhook(rawBody, "secret") };

assert.equal(adapter.verify({ headers, rawBody }), true);
assert.equal(adapter.verify({ headers, rawBody: `${rawBody} ` }), false);
assert.deepEqual(adapter.map({ headers, body }), { task: "triage", args: ["Loop"] });

// @ts-expect-error: the types must have arrived, and not as `any`.
export const wrong: string = adapter.verify({ headers, rawBody });
