// Whether the code under test is the main branch's, so that its release may change the dataset and become a baseline.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { quote, quoteSome } from "@render-lab/langsmith-port";
import type { ReleaseOptions } from "@render-lab/langsmith-release";
import { askGit } from "@render-lab/langsmith-release";
import type { CiBuild } from "../ci-build.ts";
import { readCodeContent } from "./code-content.ts";
import { readGitHistory } from "./git-history.ts";
import type { GitWorkTree } from "./work-tree.ts";

const LOCK_FILE = /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;

export interface Checkout {
  /** The config's folder. */
  folder: string;
  /** Undefined outside git. */
  workTree: GitWorkTree | undefined;
  ci: CiBuild | undefined;
  /** The config's. */
  mainBranch: string | undefined;
}

export interface Origin extends Pick<ReleaseOptions, "commit" | "branch" | "history"> {
  /** A fingerprint of the files, where git has them. */
  content?: string;
  /** Undefined for a mainline release. */
  whyNotMainline: string | undefined;
}

function whyNotBranch(branch: string | undefined, mainBranch: string): string | undefined {
  if (branch === undefined) return "the checkout is on no branch, and no CI variable names one for its commit";
  return branch === mainBranch ? undefined : `the branch is ${quote(branch)}, and the main one is ${quote(mainBranch)}`;
}

const usualMainBranch = (branch: string | undefined): string => (branch === "master" ? branch : "main");

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/** Git may be missing, or refuse a repository that another user owns, as it does in many containers. */
function whyNotWithoutGit({ folder, ci, mainBranch }: Checkout): string | undefined {
  if (isInRepository(folder)) return "git could not read the repository. `git status` there says why";
  return ci && whyNotBranch(ci.branch, mainBranch ?? ci.defaultBranch ?? usualMainBranch(ci.branch));
}

async function findMainBranch(folder: string, remote: string, branch: string | undefined): Promise<string> {
  const [remoteHead, main] = await Promise.all([
    askGit(folder, "symbolic-ref", "--quiet", `refs/remotes/${remote}/HEAD`),
    askGit(folder, "for-each-ref", "refs/heads/main", `refs/remotes/${remote}/main`),
  ]);
  if (remoteHead) return remoteHead.slice(`refs/remotes/${remote}/`.length);
  if (main) return "main";
  const master = await askGit(folder, "for-each-ref", "refs/heads/master", `refs/remotes/${remote}/master`);
  return master ? "master" : usualMainBranch(branch);
}

/** Such commits are not the team's yet, and may never be. */
async function whyUnpushed(folder: string, remote: string, branch: string): Promise<string | undefined> {
  const ahead = await askGit(folder, "rev-list", "--count", `refs/remotes/${remote}/${branch}..HEAD`, "--");
  return Number(ahead) > 0 ? `${quote(branch)} has commits that are not pushed to ${quote(remote)}` : undefined;
}

/** An install may write a lock file. In CI, whatever is new to git was made by an earlier step of the same job. */
export function editsOf({ uncommitted, untracked }: GitWorkTree, ci: CiBuild | undefined): string[] {
  return uncommitted.filter((name) => {
    const [isNew, isLock] = [untracked.has(name), LOCK_FILE.test(basename(name))];
    return ci ? !isNew && !isLock : !(isNew && isLock);
  });
}

async function placeInGit({ folder, ci, mainBranch }: Checkout, workTree: GitWorkTree): Promise<Origin> {
  const { commit } = workTree;
  const edits = editsOf(workTree, ci);
  const [content, head, history] = await Promise.all([
    readCodeContent(workTree, edits),
    askGit(folder, "symbolic-ref", "--quiet", "HEAD"),
    commit === undefined ? undefined : readGitHistory(folder, commit),
  ]);
  const local = head?.replace(/^refs\/heads\//, "");
  // The variables tell of the commit that the build was started for, and a job can check out another.
  const isCiCommit = ci !== undefined && commit?.startsWith(ci.commit ?? "") === true;
  const branch = (isCiCommit || ci?.isPullRequest ? ci.branch : undefined) ?? local;
  const tracked = local && (await askGit(folder, "config", `branch.${local}.remote`));
  const remote = tracked && tracked !== "." ? tracked : "origin";
  const main = mainBranch ?? ci?.defaultBranch ?? (await findMainBranch(folder, remote, branch));
  const whyNotMainline =
    (ci?.checksOutOthers && !isCiCommit ? "this job checked out another commit than its event's" : undefined) ??
    whyNotBranch(branch, main) ??
    (edits.length > 0 ? `the checkout has the uncommitted ${quoteSome(edits)}` : undefined) ??
    (isCiCommit && ci.branch === main ? undefined : await whyUnpushed(folder, remote, main));
  return { commit, branch, history, content, whyNotMainline };
}

export async function findOrigin(checkout: Checkout): Promise<Origin> {
  const { workTree, ci } = checkout;
  const origin = workTree
    ? await placeInGit(checkout, workTree)
    : { commit: ci?.commit, branch: ci?.branch, whyNotMainline: whyNotWithoutGit(checkout) };
  return ci?.isPullRequest ? { ...origin, whyNotMainline: "this build is for a pull request" } : origin;
}

/** What `runRelease` is to know of it. */
export function originOptions(
  { whyNotMainline, content, ...place }: Origin,
  workTree: GitWorkTree | undefined,
): Pick<ReleaseOptions, "mainline" | "commit" | "branch" | "history" | "workTree"> {
  return { ...place, mainline: whyNotMainline === undefined, workTree: workTree && { ...workTree, content } };
}

export function describeOrigin({ whyNotMainline }: Origin): string {
  return whyNotMainline === undefined
    ? "This is a mainline release: if it passes, it is the next baseline."
    : `This is not a mainline release, because ${whyNotMainline}.`;
}
