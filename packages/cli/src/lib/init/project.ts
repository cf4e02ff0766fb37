// What the starter workflow must know about the project that it is written for.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { askGit } from "@render-lab/langsmith-release";
import { PACK } from "./starter.ts";

/** By lockfile. */
const INSTALL_COMMANDS: Readonly<Record<string, string>> = {
  "pnpm-lock.yaml": "npx --yes pnpm@10 install --frozen-lockfile",
  "yarn.lock": "corepack enable && yarn install --frozen-lockfile",
  "package-lock.json": "npm ci",
};

/** All paths but `root` are relative to it, with forward slashes, and `.` for the root itself. */
export interface Project {
  /** The repository's top folder. Outside git, the project's own. */
  root: string;
  folder: string;
  mainBranches: string[];
  install: { command: string; folder: string };
  /** Where the pack is installed, or will be. */
  pack: string;
  /** What keeps the starter from running, here or on GitHub. */
  warnings: string[];
}

function foldersUpTo(root: string, folder: string): string[] {
  return folder === root || folder === dirname(folder) ? [folder] : [folder, ...foldersUpTo(root, dirname(folder))];
}

function installWarnings(home: string | undefined): string[] {
  if (home === undefined) return [`${PACK} is not installed in this project. The config imports it, so install it.`];
  const manifest = join(home, "package.json");
  const isFromDisk = existsSync(manifest) && readFileSync(manifest, "utf8").includes(`"${PACK}": "git+file:`);
  return isFromDisk ? ["For the workflow, install from a git+https: address: GitHub cannot reach your clone."] : [];
}

export async function readProject(folder: string): Promise<Project> {
  const root = (await askGit(folder, "rev-parse", "--show-toplevel")) ?? folder;
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, "/") || ".";
  // In a workspace, the lockfile and the packages are further up.
  const folders = foldersUpTo(root, folder);
  const [install] = folders.flatMap((each) =>
    Object.entries(INSTALL_COMMANDS)
      .filter(([lockfile]) => existsSync(join(each, lockfile)))
      .map(([, command]) => ({ command, folder: fromRoot(each) })),
  );
  const home = folders.find((each) => existsSync(join(each, "node_modules", PACK)));
  const remoteMain = await askGit(folder, "symbolic-ref", "--short", "refs/remotes/origin/HEAD");
  return {
    root,
    folder: fromRoot(folder),
    mainBranches: remoteMain ? [remoteMain.replace("origin/", "")] : ["main", "master"],
    install: install ?? { command: "npm install", folder: fromRoot(home ?? folder) },
    pack: fromRoot(join(home ?? folder, "node_modules", PACK)),
    warnings: installWarnings(home),
  };
}
