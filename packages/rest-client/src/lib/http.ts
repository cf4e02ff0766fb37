import type { IncomingMessage } from "node:http";

/** The part of `fetch` that the transport uses. The global `fetch` fits it. */
export type Fetch = (url: string, init: HttpRequest) => Promise<HttpResponse>;

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
  redirect: "manual";
  signal: AbortSignal;
}

export interface HttpResponse {
  status: number;
  headers: { get(name: string): string | null };
  body: AsyncIterable<Uint8Array> | null;
}

async function decompressed(response: IncomingMessage): Promise<AsyncIterable<Uint8Array>> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  // A failure of either stream reaches whoever reads the last.
  return pipeline(response, createGunzip(), () => {});
}

/**
 * Node's own `fetch` loads and compiles an HTTP client of its own, which doubles the life of a short process, and every
 * Render attempt is one. This uses Node's global agents, and never follows a redirect.
 */
export async function nodeFetch(url: string, { method, headers, body, signal }: HttpRequest): Promise<HttpResponse> {
  const { request } = (await (url.startsWith("https:") ? import("node:https") : import("node:http"))).default;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method, headers: { ...headers, "accept-encoding": "gzip" }, signal }, resolve)
      .on("error", reject)
      .end(body);
  });
  return {
    status: response.statusCode ?? 0,
    headers: { get: (name: string): string | null => response.headers[name]?.toString() ?? null },
    body: response.headers["content-encoding"] === "gzip" ? await decompressed(response) : response,
  };
}
