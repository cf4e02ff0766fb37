import { rmSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";

/** Empties `outdir` and bundles into it. Entries share one copy of common code, and other packages stay outside. */
export async function bundle(outdir: string, options: BuildOptions): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    logLevel: "warning",
    ...options,
  });
}
