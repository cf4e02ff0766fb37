import { execFileSync, spawnSync } from "node:child_process";
import { createHmac } from "node:crypto";

export const secret = "test-secret";

export const event = {
  id: "7d1f0c52-3b7e-4a55-8a0e-5f1d2c3b4a69",
  type: "issue.created",
  created: 1_790_000_000,
  request_id: "52a7b0de-9c14-4e0b-b6a3-0c8d7e6f5a41",
  data: { object: { id: "issue-1", name: "Réponse vide 空 🙂", severity: 1 } },
};

export const signatureOf = (body, key = secret) => `sha256=${createHmac("sha256", key).update(body).digest("hex")}`;

export const NO_OPENSSL = spawnSync("openssl", ["version"]).status !== 0 && "openssl is not installed";

export function opensslSignature(body, key = secret) {
  const digest = execFileSync("openssl", ["dgst", "-sha256", "-hmac", key, "-binary"], { input: body });
  return `sha256=${digest.toString("hex")}`;
}

export const nested = (levels) => JSON.parse(`${"[".repeat(levels)}${"]".repeat(levels)}`);
