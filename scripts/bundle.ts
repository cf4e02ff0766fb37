import { rmSync } from "node:fs";
import { type BuildOptions, build, type Metafile } from "esbuild";

/** Empties `outdir` and bundles into it. Entries share one copy of common code. */
export async function bundle(outdir: string, options: BuildOptions): Promise<Metafile> {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // Less text to compile at the start of every Render attempt. Names stay, so that stack traces can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 120,
    logLevel: "warning",
    ...options,
    metafile: true,
  });
  return metafile;
}

/** Whatever is not in `dependencies` ends up in the bundle. That must be on purpose, and come with its licence. */
export function assertBundledAreCredited(metafile: Metafile, notices: string): void {
  const bundled = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? path.match(/^\.\.\/([^/]+)/)?.[1] ?? [],
  );
  const uncredited = [...new Set(bundled)].filter((name) => !notices.includes(name));
  if (uncredited.length === 0) return;
  const wayOut = 'Add it to "dependencies" in package.json or, to bundle it, put its licence in NOTICE';
  throw new Error(`The build would hold a copy of ${uncredited.join(", ")}. ${wayOut}.`);
}
