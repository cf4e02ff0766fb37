import type { LoggedRequest } from "@render-lab/langsmith-emulator";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { hasShared, needsShared, readShared } from "./shared.ts";

export interface OpenApiReport {
  /** One line for each way in which a request or reply breaks the document. Expect this to be empty. */
  problems: string[];
  /** Routes that were checked, as in "GET /api/v1/datasets/{dataset_id}". */
  checked: string[];
  /** Routes that were called and that the document lacks, with ids as `{id}`. */
  undocumented: string[];
  /** Those of `undocumented` that the document is not known to lack. */
  unexpected: string[];
  /** Names of the exceptions that were needed. */
  exceptions: string[];
}

/** A mismatch as "METHOD /route request|reply status /pointer message (got value)". */
const EXCEPTIONS = [
  {
    name: "subtree-usage",
    reason:
      "The run query has gained include_subtree_usage since the document was written; SDK 0.14.0 has it in its types.",
    matches: /^POST \/api\/v2\/runs\/query request body \/include_subtree_usage is not defined$/,
  },
  {
    name: "zoneless-timestamps",
    reason: "v1 replies often carry UTC times with no zone, which is not an RFC 3339 date-time.",
    matches: /^\w+ \/api\/v1\/\S+ reply .* format "date-time" \(got "[\d-]{10}T[\d:.]+"\)$/,
  },
  {
    name: "null-cursor",
    reason: "next_cursor is null on the last page; the document types it as a string.",
    matches: / reply 200 \/next_cursor .*\(got null\)$/,
  },
  {
    name: "string-validation-details",
    reason: "A 422 lists strings; the document shows objects.",
    matches: / reply 422 \/detail\/\d+ must be object \(got "/,
  },
  {
    name: "numeric-costs",
    reason: "Session costs have been numbers since November 2026; the document has decimal strings.",
    matches: /sessions\S* reply 200 \S*_cost .*\(got [\d.e-]+\)$/,
  },
  {
    name: "null-average",
    reason: "A key with comments and no scores has avg: null on a run.",
    matches: / reply 200 \S*\/feedback_stats\/.*\/avg .*\(got null\)$/,
  },
  {
    name: "commit-answers-200",
    reason: "Creating a commit answers 200; the document says 201.",
    matches: /^POST \/api\/v1\/commits\/\S+ reply 200 status is not listed$/,
  },
  {
    name: "unlisted-v1-errors",
    reason: "The document omits most 400, 404 and 409 replies of v1 routes.",
    matches: /^\w+ \/api\/v1\/\S+ reply (400|404|409) status is not listed$/,
  },
  {
    name: "unlisted-example-validation",
    reason: "Invalid input gives 422 on v1 routes; the JSON example creates list no error at all.",
    matches: /^POST \/api\/v1\/examples(\/bulk)? reply 422 status is not listed$/,
  },
  {
    name: "transport-errors",
    reason: "Any route can refuse a key or hit a rate limit; few list it.",
    matches: / reply (401|403|429) status is not listed$/,
  },
  {
    name: "problem-json-on-queue-items",
    reason: "Queue item errors are problem+json, whose status is a number; the count route shows a map of strings.",
    matches: /\/items\/count reply 4\d\d \/status must be string/,
  },
  {
    name: "evaluator-metadata",
    reason: "The document predates metadata on evaluators.",
    matches: /\/platform\/evaluators\S* request (query|body) \/metadata is not defined$/,
  },
  {
    name: "open-queue-items",
    reason: "The document predates the list of every open queue item; Python SDK 0.18.5 has it in its types.",
    matches: /^GET \S+\/items request query status .*\(got "(open|waiting_on_others)"\)$/,
  },
  {
    name: "feedback-extra",
    reason: "Creating feedback takes extra, which the document has only on the reply.",
    matches: /^POST \/api\/v1\/feedback request body \/extra is not defined$/,
  },
  {
    name: "reference-outputs",
    reason: "reference_outputs became a name for outputs in October 2026.",
    matches: /^POST \/api\/v1\/examples\S* request body \S*\/reference_outputs is not defined$/,
  },
];

const KNOWN_ABSENT = [
  / \/api\/v2\/sessions/,
  /^GET \/api\/v2\/(datasets|runs\/rules|workspaces\/current\/secrets)$/,
  /^PATCH .*\/examples\/metadata$/,
  /^GET \/api\/v1\/datasets\/\{id\}\/comparative$/,
];

let loaded: ReturnType<typeof load> | undefined;

function load() {
  const document = JSON.parse(readShared("langsmith/openapi.json"));
  const make = (options) => {
    const ajv = new Ajv2020({
      strict: false,
      allErrors: true,
      verbose: true,
      logger: false,
      inlineRefs: false,
      validateSchema: false,
      ...options,
    });
    addFormats.default(ajv);
    return ajv.addSchema({ components: document.components }, "openapi");
  };
  const templates = Object.keys(document.paths)
    .map((template) => ({
      template,
      pattern: new RegExp(`^${template.replace(/\/$/, "").replace(/\{[^}]+\}/g, "([^/]+)")}$`),
    }))
    // A literal segment wins over a parameter.
    .sort((a, b) => a.template.split("{").length - b.template.split("{").length);
  return { document, templates, json: make({}), text: make({ coerceTypes: "array" }), compiled: new WeakMap() };
}

function spec() {
  loaded ??= load();
  return loaded;
}

function mismatches(schema, value, mode: "json" | "text" = "json"): string[] {
  const { compiled } = spec();
  if (!compiled.has(schema)) {
    const linked = JSON.parse(JSON.stringify(schema).replaceAll('"#/components', '"openapi#/components'));
    compiled.set(schema, spec()[mode].compile({ type: "object", properties: { value: linked } }));
  }
  const validate = compiled.get(schema);
  if (validate({ value })) return [];
  // A failed anyOf also reports each branch. The "or null" branch and the summary only repeat the real cause.
  const causes = validate.errors.filter((error) => error.keyword !== "anyOf" && error.params.type !== "null");
  return (causes.length > 0 ? causes : validate.errors).map(
    (error) =>
      `${error.instancePath.slice("/value".length) || "/"} ${error.message} (got ${JSON.stringify(error.data)?.slice(0, 80)})`,
  );
}

/** The document allows extra properties, but the server ignores them, so in a request one is a silent mistake. */
function undefinedFields(schema, value, pointer = ""): string[] {
  if (!schema || typeof value !== "object" || value === null) return [];
  if (schema.$ref)
    return undefinedFields(spec().document.components.schemas[schema.$ref.split("/").at(-1)], value, pointer);
  const branches = (schema.anyOf ?? schema.allOf)?.filter((branch) => branch.type !== "null");
  if (branches)
    return branches.map((branch) => undefinedFields(branch, value, pointer)).sort((a, b) => a.length - b.length)[0];
  if (Array.isArray(value))
    return value.flatMap((item, index) => undefinedFields(schema.items, item, `${pointer}/${index}`));
  if (!schema.properties) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    key in schema.properties
      ? undefinedFields(schema.properties[key], item, `${pointer}/${key}`)
      : [`${pointer}/${key} is not defined`],
  );
}

function requestMismatches(request: LoggedRequest, operation, pathValues: Record<string, string>): string[] {
  const parameters = operation.parameters ?? [];
  const found = Object.keys(request.query)
    .filter((name) => !parameters.some((parameter) => parameter.in === "query" && parameter.name === name))
    .map((name) => `query /${name} is not defined`);
  for (const { name, in: place, required, schema } of parameters) {
    if (place !== "query" && place !== "path") continue;
    const values = place === "path" ? [pathValues[name]] : request.query[name];
    if (values) {
      const value = values.length === 1 ? values[0] : [...values];
      found.push(...mismatches(schema, value, "text").map((text) => `${place} ${name} ${text}`));
    } else if (required) found.push(`query /${name} is required`);
  }

  const content = operation.requestBody?.content;
  if (request.requestBody === undefined)
    return operation.requestBody?.required ? [...found, "body is required"] : found;
  const type = request.requestContentType?.split(";")[0] ?? "";
  if (!content?.[type]) return [...found, `body of type "${type}" is not accepted`];
  if (type !== "application/json") return found;
  const { schema } = content[type];
  const inBody = [...mismatches(schema, request.requestBody), ...undefinedFields(schema, request.requestBody)];
  return [...found, ...inBody.map((text) => `body ${text}`)];
}

function replyMismatches(request: LoggedRequest, operation): string[] {
  const listed = operation.responses[request.status];
  const response = listed ?? (request.status === 200 ? operation.responses[201] : undefined);
  const schema = Object.values<{ schema?: object }>(response?.content ?? {})[0]?.schema;
  return [...(listed ? [] : ["status is not listed"]), ...(schema ? mismatches(schema, request.responseBody) : [])];
}

/**
 * Checks the log of an emulator started with `recordBodies: true` against LangSmith's OpenAPI document.
 * Multipart bodies are checked for their content type only. Injected and HTML replies are not checked.
 */
export function checkAgainstOpenApi(
  log: readonly LoggedRequest[],
  { requests = true, replies = true } = {},
): OpenApiReport {
  if (!log.some((request) => "requestBody" in request)) {
    throw new Error("The log is empty or has no bodies. Start the emulator with recordBodies: true.");
  }
  const { document, templates } = spec();
  const [problems, checked, undocumented, exceptions] = [0, 1, 2, 3].map(() => new Set<string>());
  for (const request of log.filter((entry) => "requestBody" in entry)) {
    const method = request.method.toLowerCase();
    const plainRoute = `${request.method} ${request.path.replace(/[0-9a-f-]{36}/gi, "{id}")}`;
    const match = templates.find(
      ({ template, pattern }) => pattern.test(request.path) && document.paths[template][method],
    );
    if (!match || KNOWN_ABSENT.some((pattern) => pattern.test(plainRoute))) {
      undocumented.add(plainRoute);
      continue;
    }
    const route = `${request.method} ${match.template}`;
    const operation = document.paths[match.template][method];
    const values = match.pattern.exec(request.path).slice(1);
    const pathValues = Object.fromEntries(
      [...match.template.matchAll(/\{([^}]+)\}/g)].map(([, name], index) => [name, values[index]]),
    );
    const ownReply = (!request.fault || request.fault === "lose-reply") && request.responseContentType !== "text/html";
    checked.add(route);
    for (const mismatch of [
      ...(requests ? requestMismatches(request, operation, pathValues) : []).map((text) => `${route} request ${text}`),
      ...(replies && ownReply ? replyMismatches(request, operation) : []).map(
        (text) => `${route} reply ${request.status} ${text}`,
      ),
    ]) {
      const exception = EXCEPTIONS.find(({ matches }) => matches.test(mismatch));
      if (exception) exceptions.add(exception.name);
      else problems.add(mismatch);
    }
  }
  return {
    problems: [...problems],
    checked: [...checked].sort(),
    undocumented: [...undocumented].sort(),
    unexpected: [...undocumented].filter((route) => !KNOWN_ABSENT.some((pattern) => pattern.test(route))).sort(),
    exceptions: [...exceptions].sort(),
  };
}

/**
 * Gives the check that a test file makes of the emulator's replies after each test. Call it at the top of the file:
 * without the document, the check shows there as a skipped test, and the tests themselves still run.
 */
export function replyCheck(): (log: readonly LoggedRequest[]) => void {
  if (hasShared) return (log) => expect(checkAgainstOpenApi(log, { requests: false }).problems).toEqual([]);
  test("every reply in this file agrees with the OpenAPI document", needsShared);
  return () => {};
}
