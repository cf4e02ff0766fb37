import { execFile } from "node:child_process";
import { promisify } from "node:util";

export async function git(folder: string, ...args: string[]): Promise<string> {
  const options = { cwd: folder, maxBuffer: 256_000_000 };
  return (await promisify(execFile)("git", ["--no-optional-locks", ...args], options)).stdout;
}

/** For questions to which git says no by failing. */
export function askGit(folder: string, ...args: string[]): Promise<string | undefined> {
  return git(folder, ...args).then(
    (answer) => answer.trimEnd(),
    () => undefined,
  );
}
