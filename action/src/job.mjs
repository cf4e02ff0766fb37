// The job that a step runs in. GitHub runs these files as they are, so they are JavaScript and import only Node's own.
import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";

/**
 * @typedef {object} Job
 * @property {Record<string, string>} inputs As action.yml names them.
 * @property {string} directory Where the command runs.
 * @property {string} config Relative to the workspace.
 * @property {string} label
 * @property {string} id Of the config and label. It names their comment, artifact and cache.
 * @property {string} store The emulator's folder.
 * @property {number | undefined} pullRequest
 * @property {boolean} isFork
 * @property {boolean} isPublic Anyone can download its artifacts.
 * @property {boolean} isMain
 * @property {string} commit
 * @property {string | undefined} before The main branch without this change.
 * @property {{ id: number, attempt: number, url: string }} run
 */

/** @param {string} name */
export function variable(name) {
  return process.env[name] ?? "";
}

/** @returns {Job} */
export function readJob() {
  const inputs = JSON.parse(variable("RELEASE_ACTION_INPUTS"));
  const { pull_request: pull, repository, before } = JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8"));
  const workspace = variable("GITHUB_WORKSPACE");
  const directory = resolve(workspace, inputs["working-directory"]);
  const config = relative(workspace, resolve(directory, inputs.config));
  // The default is JSON, and "null" in a job with no matrix.
  const label = inputs.label === "null" ? "" : inputs.label.replace(/\s+/g, " ");
  const id = createHash("sha256").update(`${config}\n${label}`).digest("hex").slice(0, 12);
  const isMain = pull === undefined && variable("GITHUB_REF") === `refs/heads/${repository?.default_branch}`;
  const runId = variable("GITHUB_RUN_ID");
  return {
    inputs,
    directory,
    config,
    label,
    id,
    store: resolve(variable("RUNNER_TEMP"), `langsmith-tasks-${id}`),
    pullRequest: pull?.number,
    isFork: pull !== undefined && pull.head.repo?.full_name !== variable("GITHUB_REPOSITORY"),
    isPublic: repository?.private === false,
    isMain,
    before: isMain ? before : repository?.default_branch,
    commit: pull?.head.sha ?? variable("GITHUB_SHA"),
    run: {
      id: Number(runId),
      attempt: Number(variable("GITHUB_RUN_ATTEMPT")),
      url: `${variable("GITHUB_SERVER_URL")}/${variable("GITHUB_REPOSITORY")}/actions/runs/${runId}`,
    },
  };
}

/**
 * Inputs are text. An empty one is what `inputs.x` of a workflow gives on any event but a manual run.
 * @param {Job} job
 * @param {string} name
 */
export function isOn({ inputs }, name) {
  const value = (inputs[name] ?? "").toLowerCase();
  if (["true", "false", ""].includes(value)) return value === "true";
  throw new Error(`The input ${name} must be true or false, but is ${JSON.stringify(inputs[name])}.`);
}

/** @param {Record<string, string | boolean>} outputs */
export function setOutputs(outputs) {
  const end = randomUUID();
  const entries = Object.entries(outputs).map(([name, value]) => `${name}<<${end}\n${value}\n${end}\n`);
  appendFileSync(variable("GITHUB_OUTPUT"), entries.join(""));
}

/**
 * @param {"notice" | "warning" | "error"} level
 * @param {string} message
 */
export function annotate(level, message) {
  console.log(`::${level}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}
