// A repository that `init` has set up, and the jobs that GitHub would start for it.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { type Job, type JobResult, StandInGitHub, type Step } from "./github-runner.ts";
import { git, run, scratchFolder, write } from "./run.ts";

export interface Trigger extends Partial<Pick<Job, "token" | "contexts" | "onRelease">> {
  /** Any but main is built as a pull request. Default: main. */
  branch?: string;
  /** Of a push. Without it, a job on main was started by hand. */
  before?: string;
  isFork?: boolean;
  isPublic?: boolean;
  /** Runs that run again. */
  rerun?: { id: number; attempt: number };
  with?: Step["with"];
  env?: Step["env"];
}

export class Team {
  readonly github = new StandInGitHub(["main", "earlier"]);
  readonly dir = scratchFolder();
  readonly #packages: string;
  lastRunId = 0;

  /** `installed` is a project that has the pack. */
  constructor(installed: string) {
    this.#packages = join(installed, "node_modules");
  }

  async init(): Promise<this> {
    await git(this.dir, "init", "--initial-branch=main");
    write(join(this.dir, ".gitignore"), "node_modules\n");
    symlinkSync(this.#packages, join(this.dir, "node_modules"));
    await run("node_modules/.bin/langsmith-tasks", ["init"], { cwd: this.dir });
    await git(this.dir, "add", ".");
    await git(this.dir, "commit", "-m", "Start");
    return this;
  }

  async commit(branch: string, file: string, from: string, to: string): Promise<void> {
    await git(this.dir, "switch", branch).catch(() => git(this.dir, "switch", "--create", branch, "main"));
    const before = readFileSync(join(this.dir, file), "utf8");
    assert(before.includes(from), `${file} does not hold ${from}`);
    write(join(this.dir, file), before.replace(from, to));
    await git(this.dir, "commit", "-am", "Edit");
  }

  /** Runs the starter workflow's last step, in a fresh checkout of one commit that is on no branch. */
  async job(trigger: Trigger): Promise<JobResult> {
    const { branch = "main", before, isFork, rerun, token = "write", contexts = {}, onRelease } = trigger;
    const workspace = scratchFolder();
    await git(workspace, "init");
    await git(workspace, "fetch", "--depth=1", `file://${this.dir}`, branch);
    await git(workspace, "checkout", "--detach", "FETCH_HEAD");
    symlinkSync(this.#packages, join(workspace, "node_modules"));
    const sha = await git(workspace, "rev-parse", "HEAD");
    const workflow = parse(readFileSync(join(workspace, ".github/workflows/release-check.yml"), "utf8"));
    const own: Step = workflow.jobs.release.steps.at(-1);
    const step = { ...own, with: { ...own.with, ...trigger.with }, env: { ...own.env, ...trigger.env } };

    const isPull = branch !== "main";
    const pull = { number: 7, head: { sha, repo: { full_name: isFork ? "visitor/app" : "acme/app" } } };
    const event = {
      repository: { default_branch: "main", private: !trigger.isPublic },
      before,
      ...(isPull && { pull_request: pull }),
    };
    const variables = {
      GITHUB_EVENT_NAME: isPull ? "pull_request" : before ? "push" : "workflow_dispatch",
      GITHUB_REF: isPull ? "refs/pull/7/merge" : "refs/heads/main",
      GITHUB_HEAD_REF: isPull ? branch : "",
      GITHUB_SHA: sha,
      GITHUB_RUN_ID: String(rerun?.id ?? ++this.lastRunId),
      GITHUB_RUN_ATTEMPT: String(rerun?.attempt ?? 1),
    };
    return this.github.run({ workspace, step, variables, event, token, contexts, onRelease });
  }

  /** The pull request's only comment. */
  comment(): string {
    const { comments } = this.github.read();
    assert.equal(comments.length, 1);
    return comments[0]?.body ?? "";
  }
}
