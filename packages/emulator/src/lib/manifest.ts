import { isObject, type JsonObject, objectOrEmpty } from "./json.ts";

export interface ManifestParts {
  prompt: JsonObject;
  model?: JsonObject;
  provider?: string;
  /** The properties of the prompt's output schema. */
  properties: string[];
}

function idOf(node: unknown): unknown[] {
  const { id } = objectOrEmpty(node);
  return Array.isArray(id) ? id : [];
}

function kwargsOf(node: unknown): JsonObject {
  return objectOrEmpty(objectOrEmpty(node).kwargs);
}

/** Takes apart a serialized LangChain prompt, alone or piped into a model. */
export function manifestParts(manifest: JsonObject): ManifestParts {
  const piped = ["RunnableSequence", "PromptPlayground"].includes(String(idOf(manifest).at(-1)));
  const { first, last } = piped ? kwargsOf(manifest) : { first: manifest, last: undefined };
  const model = idOf(last).at(-1) === "RunnableBinding" ? kwargsOf(last).bound : last;
  const isModel = isObject(model) && idOf(model).includes("chat_models");
  // Python writes `schema_`; JavaScript writes `schema` or both.
  const schema = objectOrEmpty(kwargsOf(first).schema_ ?? kwargsOf(first).schema);
  return {
    prompt: objectOrEmpty(first),
    ...(isModel && { model, provider: String(idOf(model).at(-2)) }),
    properties: Object.keys(objectOrEmpty(schema.properties)),
  };
}
