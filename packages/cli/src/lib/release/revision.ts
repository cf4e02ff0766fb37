import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { createReadStream, existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";

const SHOWN = 12;

async function git(folder: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)("git", ["--no-optional-locks", ...args], { cwd: folder, maxBuffer: 256_000_000 }))
    .stdout;
}

export function findRepository(folder: string): Promise<string | undefined> {
  return git(folder, "rev-parse", "--show-toplevel").then(
    (root) => root.trimEnd(),
    () => undefined,
  );
}

export function isIgnored(path: string): Promise<boolean> {
  return git(dirname(path), "check-ignore", "--quiet", "--", path).then(
    () => true,
    () => false,
  );
}

async function fingerprint(path: string): Promise<string> {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (entry?.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  // git lists a submodule, or a repository inside this one, as one entry.
  if (entry?.isDirectory()) return existsSync(join(path, ".git")) ? (await gitRevision(path, [])).revision : "folder";
  if (!entry?.isFile()) return "absent";
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** The commit, followed by a digest of whatever differs from it: edited, deleted and new files, but for ignored ones. */
export async function gitRevision(
  root: string,
  ownOutputs: readonly string[],
): Promise<{ revision: string; changed: string[] }> {
  const [commit, status] = await Promise.all([
    git(root, "rev-parse", "--verify", "HEAD").then(
      (id) => id.slice(0, SHOWN),
      () => "uncommitted",
    ),
    git(
      root,
      "status",
      "--porcelain",
      "-z",
      "--untracked-files=all",
      "--no-renames",
      "--ignore-submodules=none",
      "--",
      ":(exclude,glob)**/node_modules/**",
    ),
  ]);
  const excluded = ownOutputs
    .filter((path) => existsSync(path))
    .map((path) => join(realpathSync(dirname(path)), basename(path)));
  const isOwn = (name: string): boolean => [...ownOutputs, ...excluded].includes(join(root, name));
  const changed = [...new Set(status.split("\0").map((line) => line.slice(3)))].filter((name) => name && !isOwn(name));
  if (changed.length === 0) return { revision: commit, changed };
  const digest = createHash("sha256");
  for (const name of changed.sort()) digest.update(`${name}\0${await fingerprint(join(root, name))}\0`);
  return { revision: `${commit}+${digest.digest("hex").slice(0, SHOWN)}`, changed };
}
