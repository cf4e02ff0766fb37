import { describeError, LangSmithError } from "@render-lab/langsmith-port";
import type { Reply, Transport } from "@render-lab/langsmith-rest-client";
import type { Langsmith } from "langsmith";

type RequestOptions = NonNullable<Parameters<Langsmith["sessions"]["createV2"]>[1]>;
type Exchange = (url: string, init: RequestInit) => Promise<Response>;

/** Calls one typed method of the generated client, which must be handed `options`, and checks the reply. */
export type SdkCall = <Output>(
  method: (client: Langsmith, options: RequestOptions) => { asResponse(): Promise<Response> },
  schema: Reply<Output> | undefined,
  signal: AbortSignal | undefined,
) => Promise<Output>;

async function loadClient(transport: Transport): Promise<Langsmith> {
  const { Langsmith } = await import("langsmith");
  return new Langsmith({
    baseURL: transport.apiUrl,
    // The transport adds the real credentials, so the SDK has none to log.
    apiKey: "unused",
    tenantID: null,
    maxRetries: 0,
    logLevel: "off",
    fetch: (url, init) => (init as { exchange: Exchange }).exchange(String(url), init as RequestInit),
  });
}

/**
 * The SDK words the request and the shared transport sends it. The outcome is taken from the transport, because
 * the SDK would read a malformed page as an empty one and drops the cause of a timeout.
 */
export function createSdkCall(transport: Transport): SdkCall {
  let client: Promise<Langsmith> | undefined;
  return async <Output>(
    method: Parameters<SdkCall>[0],
    schema: Reply<Output> | undefined,
    signal: AbortSignal | undefined,
  ): Promise<Output> => {
    let outcome: Promise<Output> | undefined;
    const exchange: Exchange = async (url: string, init: RequestInit): Promise<Response> => {
      outcome = transport.send(
        { method: init.method ?? "GET", url, body: init.body as string | undefined },
        schema,
        signal,
      );
      await outcome;
      return new Response(null, { status: 204 });
    };
    try {
      client ??= loadClient(transport);
      await method(await client, { fetchOptions: { exchange } as RequestOptions["fetchOptions"] }).asResponse();
    } catch (error) {
      if (!outcome)
        throw new LangSmithError(
          "invalid_input",
          `The LangSmith SDK could not make the request: ${describeError(error)}`,
        );
    }
    return outcome as Promise<Output>;
  };
}
