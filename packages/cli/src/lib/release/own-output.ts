// The files that the command itself leaves in a checkout: its reports, and what its output is saved to. They are no code.
import { fstatSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { git } from "@render-lab/langsmith-release";

const TEXT_FILE = /\.(md|txt|log|json|xml|html)$/;

/** Changes with every write, also one that restores the content. */
export function stampOf(path: string): string {
  const file = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return file?.isDirectory() ? "folder" : `${file?.ino} ${file?.mtimeNs} ${file?.size}`;
}

/** As in `release > comment.md`. */
export function receivesOurOutput(path: string): boolean {
  const file = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return [1, 2]
    .map((fd) => fstatSync(fd, { bigint: true }))
    .some(({ dev, ino }) => dev === file?.dev && ino === file.ino);
}

/** As in `release | tee comment.md`, which shows only in that the file has just been emptied. */
function awaitsPipedOutput(path: string): boolean {
  const output = fstatSync(1);
  const isPiped = output.isFIFO() || output.isSocket();
  return isPiped && TEXT_FILE.test(path) && lstatSync(path, { throwIfNoEntry: false })?.size === 0;
}

function readStamps(record: string): [path: string, stamp: string][] {
  try {
    return Object.entries(JSON.parse(readFileSync(record, "utf8")));
  } catch {
    return [];
  }
}

export interface OwnOutput {
  /** The untracked files that this run writes to, or that an earlier one wrote and nobody has touched since. */
  names: ReadonlySet<string>;
  /** Call it once they and the `reports` are written, so that the next run knows them. */
  remember(reports: readonly string[]): void;
}

export async function findOwnOutput(root: string, untracked: readonly string[]): Promise<OwnOutput> {
  // In git's own folder, which every config of the repository shares. A stored format: see docs/baselines.md.
  const record = resolve(root, (await git(root, "rev-parse", "--git-path", "langsmith-tasks-output.json")).trimEnd());
  const untouched = (): [string, string][] => readStamps(record).filter(([path, stamp]) => stampOf(path) === stamp);
  const current = untracked
    .map((name) => join(root, name))
    .filter((path) => receivesOurOutput(path) || awaitsPipedOutput(path));
  const paths = new Set([...current, ...untouched().map(([path]) => path)]);

  function remember(reports: readonly string[]): void {
    const written = [...current, ...reports].map((path) => [path, stampOf(path)]);
    try {
      writeFileSync(record, JSON.stringify(Object.fromEntries([...untouched(), ...written])));
    } catch {
      // A read-only repository can still release. The files then count as uncommitted next time, which is said.
    }
  }
  return { names: new Set(untracked.filter((name) => paths.has(join(root, name)))), remember };
}
