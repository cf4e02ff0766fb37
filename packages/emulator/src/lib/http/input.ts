import type * as v from "valibot";
import { InvalidRequest } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import { parse, parseJson, uuid } from "../schemas.ts";
import type { Call } from "./route.ts";

export function readBody<S extends v.GenericSchema>(call: Call, schema: S): v.InferOutput<S> {
  if (!call.contentType.startsWith("application/json")) {
    throw new InvalidRequest("body: Content-Type should be application/json");
  }
  return parse(schema, parseJson(call.body.toString(), "body"), "body");
}

/** An array schema takes every value of a repeated key; any other takes the last. */
export function readQuery<S extends v.ObjectSchema<v.ObjectEntries, undefined>>(
  call: Call,
  schema: S,
): v.InferOutput<S> {
  const input: JsonObject = {};
  for (const [name, entry] of Object.entries(schema.entries)) {
    const values = call.query[name];
    const { type } = "wrapped" in entry ? (entry.wrapped as v.GenericSchema) : entry;
    if (values) input[name] = type === "array" ? values : values.at(-1);
  }
  return parse(schema, input, "query");
}

export function pathId(call: Call): string {
  return parse(uuid, call.params.id, "path.id");
}
