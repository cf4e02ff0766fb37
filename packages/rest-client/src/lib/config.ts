import { isUuid, LangSmithError } from "@render-lab/langsmith-port";
import type { Fetch } from "./http.ts";

export interface ClientOptions {
  /** Default: `LANGSMITH_API_KEY`. */
  apiKey?: string | undefined;
  /** A cloud region's API host, or a self-hosted `https://host/api/v1`. Default: `LANGSMITH_ENDPOINT`, then the US cloud. */
  endpoint?: string | undefined;
  /** For a key that reaches several workspaces. Default: `LANGSMITH_WORKSPACE_ID`. */
  workspaceId?: string | undefined;
  /** How long one request may take, reply included, before it fails with `timeout`. Default: 60,000. */
  timeoutMs?: number | undefined;
  /** Requests in flight at once. Default: 32. */
  concurrency?: number | undefined;
  /** Hold requests back so that this port stays inside LangSmith's per-key rate limits. Default: true. */
  paced?: boolean | undefined;
  /** Sends the requests, for a proxy or a test double. Default: `node:http` and `node:https`, with their global agents. */
  fetch?: Fetch | undefined;
}

export interface Connection {
  apiKey: string;
  workspaceId: string | undefined;
  /** Ends before `/api`. */
  apiUrl: string;
  webUrl: string;
}

function refuse(message: string): never {
  throw new LangSmithError("invalid_config", message);
}

function locate(endpoint: string): Pick<Connection, "apiUrl" | "webUrl"> {
  const url = URL.parse(endpoint);
  // The value is not repeated, in case a secret was pasted into it.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    refuse(
      "LANGSMITH_ENDPOINT must be an http(s) URL without credentials or query, such as https://eu.api.smith.langchain.com.",
    );
  }
  const apiUrl = url.origin + url.pathname.replace(/\/+$/, "").replace(/\/api(\/v1)?$/, "");
  return { apiUrl, webUrl: apiUrl.replace(/(?<=[/.])api\.(?=smith\.langchain\.com$)/, "") };
}

export function resolveConnection(options: ClientOptions, env: NodeJS.ProcessEnv): Connection {
  const apiKey = (options.apiKey ?? env.LANGSMITH_API_KEY)?.trim();
  if (!apiKey)
    refuse("LANGSMITH_API_KEY is not set. Create a key in LangSmith's settings and put it in that variable.");
  // fetch would put a malformed header's value in its error.
  if (!/^[!-~]+$/.test(apiKey))
    refuse("LANGSMITH_API_KEY holds a space or a character that no key has. Copy it again.");
  const workspaceId = (options.workspaceId ?? env.LANGSMITH_WORKSPACE_ID)?.trim() || undefined;
  if (workspaceId && !isUuid(workspaceId)) refuse("LANGSMITH_WORKSPACE_ID must be the workspace's UUID.");
  const endpoint = (options.endpoint ?? env.LANGSMITH_ENDPOINT)?.trim() || "https://api.smith.langchain.com";
  return { apiKey, workspaceId, ...locate(endpoint) };
}
