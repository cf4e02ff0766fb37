// What git can tell about the code under test.
import { createHash } from "node:crypto";
import { createReadStream, existsSync, lstatSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { WorkTree } from "@render-lab/langsmith-release";
import { askGit, git } from "@render-lab/langsmith-release";
import { findOwnOutput, receivesOurOutput, stampOf } from "./own-output.ts";

const SHOWN = 12;
const NO_COMMIT = "uncommitted";
const NOT_DEPENDENCIES = ":(exclude,glob)**/node_modules/**";

export interface GitWorkTree extends WorkTree {
  /** The files that differ from the commit: edited, deleted and new ones, but for those that git ignores. */
  uncommitted: string[];
  /** Those that git does not track. */
  untracked: ReadonlySet<string>;
  /** Undefined before the first. */
  commit: string | undefined;
  /** The repository's top folder, to which the names are relative. */
  root: string;
  /** Of the uncommitted files' content. */
  fingerprints: ReadonlyMap<string, string>;
  /** Call it when the command has written all its output, which is then no code to the next one. */
  rememberOutput(): void;
}

async function gitPaths(root: string, command: string, ...flags: string[]): Promise<string[]> {
  return (await git(root, command, "-z", ...flags, "--", NOT_DEPENDENCIES)).split("\0").filter(Boolean);
}

export function findRepository(folder: string): Promise<string | undefined> {
  return askGit(folder, "rev-parse", "--show-toplevel");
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
  if (entry?.isDirectory()) return existsSync(join(path, ".git")) ? (await readWorkTree(path))([]).state : "folder";
  if (!entry?.isFile()) return "absent";
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/**
 * Reads the work tree as it is now, which must be before the app is loaded. Only then is it known which files are the
 * command's own output, so the result takes their real paths. `state` is the commit, and a digest of what differs from it.
 */
export async function readWorkTree(root: string): Promise<(ownOutputs: readonly string[]) => GitWorkTree> {
  const allTracked = await gitPaths(root, "ls-files", "--recurse-submodules");
  const stamps = new Map(allTracked.map((name) => [name, stampOf(join(root, name))]));
  const commit = await git(root, "rev-parse", "--verify", "HEAD").then(
    (id) => id.trim(),
    () => NO_COMMIT,
  );
  /** The tracked files that differ from the commit that the release began on, wherever HEAD is by now. */
  const edited = async (): Promise<string[]> =>
    commit === NO_COMMIT
      ? gitPaths(root, "ls-files")
      : gitPaths(root, "diff", "--name-only", "--no-renames", "--no-ext-diff", "--ignore-submodules=none", commit);
  const [tracked, untracked] = await Promise.all([
    edited(),
    gitPaths(root, "ls-files", "--others", "--exclude-standard"),
  ]);
  const output = await findOwnOutput(root, untracked);
  const contents = new Map<string, string>();
  for (const name of [...tracked, ...untracked.filter((each) => !output.names.has(each))].sort())
    contents.set(name, await fingerprint(join(root, name)));

  return (ownOutputs: readonly string[]): GitWorkTree => {
    const isCode = (name: string): boolean =>
      !ownOutputs.includes(join(root, name)) && !receivesOurOutput(join(root, name));
    async function changedFiles(): Promise<string[]> {
      const changed: string[] = [];
      for (const name of [...new Set([...tracked, ...(await edited())])].filter(isCode)) {
        if (contents.get(name) !== (await fingerprint(join(root, name)))) changed.push(name);
      }
      return changed;
    }
    // Batches go out together, and one look serves all that were ready before it.
    let look: Promise<string[]> | undefined;
    function touchedFiles(): Promise<string[]> {
      look ??= setImmediate().then(() => {
        look = undefined;
        return allTracked.filter((name) => stamps.get(name) !== stampOf(join(root, name))).filter(isCode);
      });
      return look;
    }

    const uncommitted = [...contents.keys()].filter(isCode);
    const digest = createHash("sha256");
    for (const name of uncommitted) digest.update(`${name}\0${contents.get(name)}\0`);
    const state = commit.slice(0, SHOWN) + (uncommitted.length > 0 ? `+${digest.digest("hex").slice(0, SHOWN)}` : "");
    return {
      state,
      commit: commit === NO_COMMIT ? undefined : commit,
      root,
      fingerprints: contents,
      rememberOutput: () => output.remember(ownOutputs),
      uncommitted,
      untracked: new Set(untracked),
      changedFiles,
      touchedFiles,
    };
  };
}
