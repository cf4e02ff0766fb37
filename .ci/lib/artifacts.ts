// What users install: the tarballs, and a git URL.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import {
  isOurs,
  PACK_DIR,
  ROOT,
  readManifest,
  type WorkspacePackage,
  workspacePackages,
} from "../../scripts/workspace.ts";
import { git, run, scratchFolder } from "./run.ts";

export function pnpm(cwd: string, args: readonly string[]): Promise<string> {
  return run("npx", ["--yes", "pnpm@10", ...args], { cwd });
}

/** Each package's tarball by its name, the root package's included. */
export async function packAll(): Promise<Map<string, string>> {
  const dir = scratchFolder();
  await pnpm(ROOT, ["-r", "pack", "--pack-destination", dir]);
  const manifests = [readManifest(ROOT), ...workspacePackages().map(({ manifest }) => manifest)];
  const fileOf = (name: string, version: string): string => `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
  return new Map(manifests.map(({ name, version }) => [name, join(dir, fileOf(name, version))]));
}

/** The package and those of ours that it needs. */
export function withDependencies(name: string): string[] {
  const { manifest } = workspacePackages().find((found) => found.manifest.name === name) as WorkspacePackage;
  const needed = Object.keys(manifest.dependencies ?? {}).filter(isOurs);
  return [...new Set([name, ...needed.flatMap(withDependencies)])];
}

/** A repository of the work tree as it is now, so that changes are checked before they are committed. */
export async function gitUrl(): Promise<string> {
  const dir = scratchFolder();
  const files = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
  }
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Work tree"]]) await git(dir, ...args);
  return `git+file://${dir}`;
}

/** The root package bundles our packages and leaves theirs outside, so it must depend on just those. */
export function assertRootDependencies(): void {
  const { catalog } = parse(readFileSync(join(ROOT, "pnpm-workspace.yaml"), "utf8"));
  const needed = workspacePackages()
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}))
    .filter(([name]) => !isOurs(name))
    .map(([name, range]) => [name, range === "catalog:" ? catalog[name] : range]);
  assert.deepEqual(readManifest(ROOT).dependencies, Object.fromEntries(needed));
}

/** npm reads the root's manifest before anything is built, so it has to repeat what the pack publishes. */
export function assertRootMirrorsPack(): void {
  const { bin, exports } = readManifest(ROOT);
  assert.deepEqual({ bin, exports }, readManifest(PACK_DIR).publishConfig);
}
