// The name-to-UUID mapping is a stored format: docs/identity.md describes it and ids.test.ts pins it.
import { hash } from "./hash.ts";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export function isUuid(id: string): boolean {
  return UUID.test(id);
}

/** The name to keep in metadata: none when the caller's id is a UUID already. */
export function nameOf(id: string): string | undefined {
  return isUuid(id) ? undefined : id;
}

/** The UUIDv5 whose namespace is the owner and whose name is the JSON array of the parts. */
function derive(owner: string, ...parts: (string | number)[]): string {
  const namespace = Buffer.from(owner.replaceAll("-", ""), "hex");
  const hex = hash("sha1", Buffer.concat([namespace, Buffer.from(JSON.stringify(parts))]));
  const variant = ((Number.parseInt(hex.charAt(16), 16) & 3) | 8).toString(16);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-5${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** LangSmith may refuse a deleted example's id for good; its name then moves on to the next generation. */
export function exampleUuid(datasetId: string, id: string, generation: number = 0): string {
  return isUuid(id) && generation === 0 ? id.toLowerCase() : derive(datasetId, "example", id, generation);
}

export function runUuid(experimentId: string, id: string): string {
  return isUuid(id) ? id.toLowerCase() : derive(experimentId, "run", id);
}

/** Without an id, this is the one record that a run has under the key. */
export function feedbackUuid(runId: string, key: string, id?: string): string {
  if (id === undefined) return derive(runId, "feedback", key);
  return isUuid(id) ? id.toLowerCase() : derive(runId, "feedback", key, id);
}

export function comparisonUuid(datasetId: string, experimentIds: readonly string[], id: string): string {
  return isUuid(id) ? id.toLowerCase() : derive(datasetId, "comparison", id, ...experimentIds.toSorted());
}

export function queueUuid(workspaceId: string, name: string, generation: number): string {
  return derive(workspaceId, "queue", name, generation);
}
