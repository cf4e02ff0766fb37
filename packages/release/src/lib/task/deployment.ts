// Which code this process runs, and whether a request may be answered with it.
import { LangSmithError, quote } from "@render-lab/langsmith-port";
import type { Job } from "@render-lab/langsmith-task-kit";
import { listReleases } from "../config-releases.ts";
import { askGit } from "../git.ts";
import type { Settings } from "../settings.ts";
import type { ReleaseTaskInput } from "./interface.ts";

const SHORTEST_COMMIT = 7;

export interface Deployment {
  /** The config's. */
  folder: string;
  /** Undefined where nothing tells, and where files differ from it. */
  commit: string | undefined;
  branch: string | undefined;
  /** A pull request's preview, or a checkout that is edited or on no branch. */
  isUnmerged: boolean;
}

/** Render's variables say so where they are set. Its local server sets none, and runs a checkout. */
export async function readDeployment(folder: string): Promise<Deployment> {
  const { RENDER_GIT_COMMIT, RENDER_GIT_BRANCH, IS_PULL_REQUEST } = process.env;
  const stated = {
    folder,
    commit: RENDER_GIT_COMMIT || undefined,
    branch: RENDER_GIT_BRANCH || undefined,
    isUnmerged: IS_PULL_REQUEST === "true",
  };
  const head = stated.commit ? undefined : await askGit(folder, "rev-parse", "--verify", "HEAD");
  if (!head) return stated;
  const [edits, branch] = await Promise.all([
    askGit(folder, "status", "--porcelain", "--untracked-files=no"),
    stated.branch ?? askGit(folder, "symbolic-ref", "--quiet", "--short", "HEAD"),
  ]);
  const isClean = edits === "";
  return { folder, commit: isClean ? head : undefined, branch, isUnmerged: stated.isUnmerged || !isClean || !branch };
}

export function assertDeployed(wanted: string | undefined, { commit }: Deployment): void {
  if (wanted === undefined) return;
  if (commit === undefined) {
    const problem = `it cannot tell whether commit ${quote(wanted)} is deployed: RENDER_GIT_COMMIT is not set, and the service does not run from a git checkout without edits`;
    const wayOut = "Commit the edits, or have the build record its commit and the start command set the variable";
    throw new LangSmithError("invalid_config", `${problem}. ${wayOut}.`);
  }
  if (wanted === commit || (wanted.length >= SHORTEST_COMMIT && commit.startsWith(wanted.toLowerCase()))) return;
  const problem = `the release is asked for commit ${quote(wanted)}, and the deployed one is ${quote(commit)}`;
  const wayOut = "Deploy it first: render workflows versions release <workflow id> --commit <commit> --wait --confirm";
  throw new LangSmithError("conflict", `${problem}. ${wayOut}`);
}

/** Each shard is a new process, and the local server starts it on whatever the checkout holds by then. */
export async function assertStillDeployed({ folder, commit }: Deployment): Promise<void> {
  if (commit === undefined || (await readDeployment(folder)).commit === commit) return;
  const problem = `There is no verdict, because the code changed from commit ${quote(commit)} while the release ran`;
  throw new LangSmithError("conflict", `${problem}. Release again.`);
}

/** Any commit can be deployed to the main branch's service. One that was released there as another branch's stays so. */
async function wasAnotherBranch(job: Job, settings: Settings, commit: string | undefined): Promise<boolean> {
  const earlier = commit === undefined ? [] : await listReleases(job, settings, { commit });
  return earlier.length > 0 && !earlier.some(({ marks }) => marks.mainline);
}

export async function isMainline(
  job: Job,
  settings: Settings,
  { commit, branch, isUnmerged }: Deployment,
  { command }: ReleaseTaskInput,
): Promise<boolean> {
  if (isUnmerged || command?.mainline === false) return false;
  // Only the command can ask git which branch is the main one.
  const main = settings.mainBranch ?? command?.branch;
  const isMain = branch === undefined || (main === undefined ? ["main", "master"].includes(branch) : branch === main);
  return isMain && (command !== undefined || !(await wasAnotherBranch(job, settings, commit)));
}
