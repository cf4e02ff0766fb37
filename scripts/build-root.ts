// Builds the root package: the whole workspace in one, for installs from a git URL. npm runs this in a fresh clone
// that has only the root's dependencies, so nothing here may need pnpm or its links.
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix, relative, sep } from "node:path";
import type { Plugin } from "esbuild";
import { assertBundledAreCredited, bundle } from "./bundle.ts";
import { ROOT, ROOT_ENTRIES, readManifest, readNotice, TSC, workspacePackages, workspaceSources } from "./workspace.ts";

// pnpm runs `prepare` on every install in a clone, where nobody needs the build. To install or pack it runs `prepack`.
if (process.env.npm_lifecycle_event === "prepare" && basename(process.env.npm_execpath ?? "").startsWith("pnpm")) {
  process.exit();
}

const PACKAGES = join(ROOT, "packages");
const DIST = join(ROOT, "dist");
const TYPES = join(DIST, "types");
const sources = workspaceSources();

function sourceOf(specifier: string): string {
  const source = sources.get(specifier);
  if (!source) throw new Error(`No package of the workspace exports ${specifier}.`);
  return source;
}

const fromSource: Plugin = {
  name: "workspace",
  setup(build): void {
    build.onResolve({ filter: /^@render-lab\// }, ({ path, kind }) =>
      build.resolve(sourceOf(path), { kind, resolveDir: ROOT }),
    );
  },
};

/** How a declaration file reaches the declarations of one of our packages. */
function typesPath(file: string, specifier: string): string {
  const target = join(TYPES, relative(PACKAGES, sourceOf(specifier))).replace(/\.ts$/, ".js");
  return `./${relative(dirname(file), target).replaceAll(sep, posix.sep)}`;
}

function emitTypes(): void {
  const project = join(DIST, "tsconfig.json");
  const paths = Object.fromEntries([...sources].map(([specifier, source]) => [specifier, [source]]));
  const config = {
    extends: "../tsconfig.base.json",
    // The packages' own `@types` are not installed here; `pnpm typecheck` does the checking.
    compilerOptions: { rootDir: PACKAGES, outDir: TYPES, noCheck: true, paths },
    files: Object.values(ROOT_ENTRIES).map(sourceOf),
  };
  writeFileSync(project, JSON.stringify(config));
  execFileSync(process.execPath, [TSC, "-p", project], { stdio: "inherit" });
  rmSync(project);

  for (const name of readdirSync(TYPES, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".d.ts")) continue;
    const file = join(TYPES, name);
    const ours = /(?<=(?:from |import |import\()")@render-lab\/[^"]+/g;
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace(ours, (specifier) => typesPath(file, specifier)),
    );
  }
  for (const [entry, specifier] of Object.entries(ROOT_ENTRIES)) {
    const file = join(DIST, `${entry}.d.ts`);
    writeFileSync(file, `export * from "${typesPath(file, specifier)}";\n`);
  }
}

const entries = Object.entries(ROOT_ENTRIES).map(([entry, specifier]) => [entry, sourceOf(specifier)]);
const metafile = await bundle(DIST, {
  entryPoints: { ...Object.fromEntries(entries), bin: join(PACKAGES, "cli/src/bin.ts") },
  plugins: [fromSource],
  external: Object.keys(readManifest(ROOT).dependencies ?? {}),
});
const notices = workspacePackages()
  .map(({ dir }) => readNotice(dir))
  .join("");
assertBundledAreCredited(metafile, notices);
writeFileSync(join(DIST, "NOTICE"), notices);
emitTypes();
copyFileSync(sourceOf("@render-lab/langsmith-gate/policy.schema.json"), join(DIST, "policy.schema.json"));
