// Benchmarks time the packages as they are installed: built, one folder each, with no TypeScript loader.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundle } from "../../scripts/bundle.ts";
import { ROOT, workspacePackages } from "../../scripts/workspace.ts";

const STAGE = join(ROOT, "bench/dist");

export const COMMAND: string = join(STAGE, "node_modules/@render-lab/langsmith-cli/dist/bin.js");

export function workerPath(name: string): string {
  return join(STAGE, `${name}.js`);
}

export async function stage(): Promise<void> {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };
  execFileSync(join(ROOT, "node_modules/.bin/turbo"), ["run", "build", "--output-logs=errors-only"], {
    cwd: ROOT,
    env,
  });
  await bundle(STAGE, { entryPoints: [join(ROOT, "bench/workers/*.ts")], packages: "external", splitting: false });
  writeFileSync(join(STAGE, "package.json"), '{ "type": "module" }');
  // What a git URL installs: the same code in one package.
  execFileSync(process.execPath, [...process.execArgv, join(ROOT, "scripts/build-root.ts")], { cwd: ROOT, env });
  for (const name of ["dist", "package.json"])
    cpSync(join(ROOT, name), join(STAGE, "node_modules/git-install", name), { recursive: true });
  const others = new Map<string, string>();
  for (const { dir, manifest } of workspacePackages()) {
    const target = join(STAGE, "node_modules", manifest.name);
    cpSync(join(dir, "dist"), join(target, "dist"), { recursive: true });
    const { publishConfig } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
    writeFileSync(join(target, "package.json"), JSON.stringify({ ...manifest, ...publishConfig }));
    for (const name of Object.keys(manifest.dependencies ?? {})) {
      if (!name.startsWith("@render-lab/")) others.set(name, realpathSync(join(dir, "node_modules", name)));
    }
  }
  for (const [name, source] of others) {
    const link = join(STAGE, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(source, link);
  }
}
