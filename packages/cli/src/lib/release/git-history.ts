// Which commits came before the one that is checked out, as far as git can be sure.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { GitHistory } from "@render-lab/langsmith-release";
import { git } from "@render-lab/langsmith-release";

const MAX_COMMITS = 10_000;

const linesOf = (text: string): string[] => text.split("\n").filter(Boolean);

export async function readGitHistory(root: string, commit: string): Promise<GitHistory> {
  const [listed, shallowFile, object] = await Promise.all([
    git(root, "rev-list", "--date-order", `--max-count=${MAX_COMMITS}`, commit, "--").then(linesOf),
    git(root, "rev-parse", "--git-path", "shallow").then((path) => resolve(root, path.trimEnd())),
    git(root, "cat-file", "commit", commit),
  ]);
  const header = object.slice(0, object.indexOf("\n\n"));
  const seconds = /^committer .* (\d{1,11}) \S+$/m.exec(header)?.[1];
  const committedAt = seconds && new Date(Number(seconds) * 1000).toISOString();

  const ends = new Set(existsSync(shallowFile) ? linesOf(readFileSync(shallowFile, "utf8")) : []);
  const cut = listed.findIndex((each) => ends.has(each));
  if (cut === -1) return { ancestors: listed, complete: listed.length < MAX_COMMITS, committedAt };
  // Past the first cut, a nearer commit may be missing. A commit names its parents even where they were not fetched.
  const parents = Array.from(header.matchAll(/^parent (\w+)$/gm), ([, parent]) => parent as string);
  return { ancestors: [...new Set([...listed.slice(0, cut + 1), ...parents])], complete: false, committedAt };
}
