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

// Built-in modules are loaded on first use, and without the cost of an `import`, which evaluates all their getters.
const { getBuiltinModule } = process;

function decompressed(response: IncomingMessage): AsyncIterable<Uint8Array> {
  // A failure of either stream reaches whoever reads the last.
  return getBuiltinModule("node:stream").pipeline(response, getBuiltinModule("node:zlib").createGunzip(), () => {});
}

/**
 * Node's own `fetch` loads and compiles an HTTP client of its own, which doubles the life of a short process, and every
 * Render attempt is one. This uses Node's global agents, and never follows a redirect.
 */
export async function nodeFetch(url: string, { method, headers, body, signal }: HttpRequest): Promise<HttpResponse> {
  const { request } = url.startsWith("https:") ? getBuiltinModule("node:https") : getBuiltinModule("node:http");
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method, headers: { ...headers, "accept-encoding": "gzip" }, signal }, resolve)
      .on("error", reject)
      .end(body);
  });
  return {
    status: response.statusCode ?? 0,
    headers: { get: (name: string): string | null => response.headers[name]?.toString() ?? null },
    body: response.headers["content-encoding"] === "gzip" ? decompressed(response) : response,
  };
}
