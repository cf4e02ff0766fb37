import type { FaultKind } from "./faults.ts";
import type { Call, Reply } from "./route.ts";

export interface LoggedRequest {
  method: string;
  /** The canonical `/api/...` spelling, without the query. */
  path: string;
  /** Every value of each query key. */
  query: Record<string, string[]>;
  /** 0 while in flight, and after a reset or stall. For a lost reply, the status that was lost. */
  status: number;
  deprecated: boolean;
  fault?: FaultKind;
  /** With `recordBodies`: parsed if it is JSON, otherwise text. */
  requestBody?: unknown;
  requestContentType?: string;
  responseBody?: unknown;
  responseContentType?: string;
}

function decoded(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

export function recordRequestBody(entry: LoggedRequest, call: Call): void {
  entry.requestBody = decoded(call.body.toString());
  entry.requestContentType = call.contentType || undefined;
}

export function recordReplyBody(entry: LoggedRequest, reply: Reply): void {
  entry.responseBody = decoded(reply.text);
  entry.responseContentType = reply.type || undefined;
}

/** Requests in all, those answered with 429, and per route, with ids replaced by `{id}`. */
export function countRequests(log: readonly LoggedRequest[]): {
  total: number;
  limited: number;
  routes: Record<string, number>;
} {
  const routes: Record<string, number> = {};
  for (const { method, path } of log) {
    const route = `${method} ${path.replace(/[0-9a-f-]{36}/gi, "{id}")}`;
    routes[route] = (routes[route] ?? 0) + 1;
  }
  return { total: log.length, limited: log.filter(({ status }) => status === 429).length, routes };
}
