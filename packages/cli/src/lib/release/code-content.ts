// A fingerprint of the code that does not depend on how it was committed, or on whether it was.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "@render-lab/langsmith-port";
import { git } from "@render-lab/langsmith-release";
import { chunk } from "@render-lab/langsmith-store";
import type { GitWorkTree } from "./work-tree.ts";

/** Keeps a command line within what Windows allows. */
const FILES_PER_CALL = 100;

/** Git's id of each file's content, by path. */
async function committedFiles({ root, commit }: GitWorkTree): Promise<Map<string, string>> {
  const listing = commit === undefined ? "" : await git(root, "ls-tree", "-r", "-z", commit);
  const entries = listing.matchAll(/\d+ \w+ (\w+)\t([^\0]+)\0/g);
  return new Map(Array.from(entries, ([, id, name]) => [name as string, id as string]));
}

/** The commit's files with `edits` as they are now, so an empty, amended or first commit of the same files is equal. */
export async function readCodeContent(workTree: GitWorkTree, edits: readonly string[]): Promise<string> {
  const { root, fingerprints } = workTree;
  const files = await committedFiles(workTree);
  const plain: string[] = [];
  for (const name of edits) {
    const entry = lstatSync(join(root, name), { throwIfNoEntry: false });
    if (entry === undefined) files.delete(name);
    else if (entry.isFile()) plain.push(name);
    else files.set(name, fingerprints.get(name) ?? "");
  }
  for (const names of chunk(plain, FILES_PER_CALL)) {
    const ids = (await git(root, "hash-object", "--", ...names)).split("\n");
    for (const [index, name] of names.entries()) files.set(name, ids[index] ?? "");
  }
  return digestOf(Array.from(files, ([name, id]) => `${id} ${name}`).sort());
}
