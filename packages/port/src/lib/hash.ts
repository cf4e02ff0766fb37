let crypto: typeof import("node:crypto") | undefined;

/** In hex. An `import` of node:crypto would add a tenth to the time that the whole pack takes to load. */
export function hash(algorithm: "sha1" | "sha256", data: string | Uint8Array): string {
  crypto ??= process.getBuiltinModule("node:crypto");
  return crypto.hash(algorithm, data);
}
