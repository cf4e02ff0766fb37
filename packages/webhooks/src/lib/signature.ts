import { createHmac, timingSafeEqual } from "node:crypto";

export const SIGNATURE_HEADER = "x-langsmith-signature";

export type Secrets = string | readonly (string | undefined)[] | undefined;

/** The `X-LangSmith-Signature` value that LangSmith would send with this body. Use it to test your own receiver. */
export function signEngineWebhook(rawBody: string | Uint8Array, secret: string): string {
  if (!secret) throw new TypeError("signEngineWebhook needs a secret that is not empty.");
  return `sha256=${createHmac("sha256", secret).update(rawBody).digest("hex")}`;
}

export function hasValidSignature(rawBody: string | Uint8Array, signature: unknown, secret: Secrets): boolean {
  const secrets = resolveSecrets(secret);
  // The pattern fixes the length, which timingSafeEqual requires.
  if (typeof signature !== "string" || !/^sha256=[0-9a-fA-F]{64}$/.test(signature)) return false;
  const encoder = new TextEncoder();
  const received = encoder.encode(signature.toLowerCase());
  return secrets.some((one: string): boolean =>
    timingSafeEqual(received, encoder.encode(signEngineWebhook(rawBody, one))),
  );
}

function resolveSecrets(secret: Secrets): string[] {
  // A blank entry is an unset variable. As a key it would let anyone sign.
  const secrets = [secret ?? process.env.LANGSMITH_ENGINE_WEBHOOK_SECRET]
    .flat()
    .filter((one: string | undefined): one is string => Boolean(one?.trim()));
  // Throwing becomes a 500, which LangSmith retries. Returning false becomes a 401, which drops the event.
  if (secrets.length === 0) {
    throw new Error("No webhook secret: set LANGSMITH_ENGINE_WEBHOOK_SECRET or pass the `secret` option.");
  }
  return secrets;
}
