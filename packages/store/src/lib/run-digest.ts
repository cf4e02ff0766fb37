// What makes two runs with one id the same run. A stored format: see docs/identity.md.
import { createHmac } from "node:crypto";
import { canonicalJson, digestOf, type JsonObject, type RunRecord } from "@render-lab/langsmith-port";
import { hiddenParts } from "./protect-run.ts";
import { portKeys } from "./secret-variables.ts";
import { type Masker, secretMasker } from "./secrets.ts";

export type RunContent = { [Field in "inputs" | "outputs" | "error" | "exampleId"]?: RunRecord[Field] | undefined };

/** Makes and compares the marks that stand for a run's content, without giving away what is hidden or masked. */
export interface RunFingerprints {
  /** The `digest` mark. */
  digest(content: RunContent): string;
  /** The `inputs` mark. */
  inputs(inputs: JsonObject): string | undefined;
  /** Whether a stored `digest` mark was made from this content, perhaps under other settings or another API key. */
  matches(stored: string, content: RunContent): boolean;
}

function listed({ inputs, outputs, error, exampleId }: RunContent): unknown[] {
  return [inputs ?? {}, outputs ?? {}, error ?? null, exampleId ?? null];
}

/** Of the content with its secrets masked, since a weak password could be guessed from a digest. */
export function runDigest(content: RunContent, masker: Masker): string {
  return digestOf(masker.mask(listed(content)));
}

/** Anyone could try likely answers against a plain digest. Against this one, only who has the API key can. */
function keyedDigest(key: string, value: unknown): string {
  return createHmac("sha256", key).update(canonicalJson(value)).digest("hex").slice(0, 32);
}

const keyId = (key: string): string => keyedDigest(key, "key id").slice(0, 8);

/** Reads the environment once. Take one for a batch of runs. */
export function runFingerprints(): RunFingerprints {
  const [masker, hidden, keys] = [secretMasker(), hiddenParts(), portKeys()];
  const key = keys.at(-1);
  const keysById = new Map(keys.map((each) => [keyId(each), each]));
  const id = key && keyId(key);
  const visibleDigest = ({ inputs, outputs, error, exampleId }: RunContent): string =>
    runDigest(
      { inputs: hidden.inputs ? {} : inputs, outputs: hidden.outputs ? {} : outputs, error, exampleId },
      masker,
    );

  return {
    digest(content) {
      if (!hidden.inputs && !hidden.outputs) return runDigest(content, masker);
      return `${visibleDigest(content)}.${key ? `${id}.${keyedDigest(key, listed(content))}` : "unkeyed"}`;
    },
    inputs(inputs) {
      if (!hidden.inputs) return digestOf(masker.mask(inputs));
      return key && keyedDigest(key, inputs);
    },
    matches(stored, content) {
      const [visible, storedId, keyed] = stored.split(".");
      // A process that did not know the secret, or an earlier version, took the digest unmasked.
      if (storedId === undefined) return stored === runDigest(content, masker) || stored === digestOf(listed(content));
      const storedKey = keysById.get(storedId);
      return storedKey ? keyed === keyedDigest(storedKey, listed(content)) : visible === visibleDigest(content);
    },
  };
}
