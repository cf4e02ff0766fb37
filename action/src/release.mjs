// The step that runs the release, and exits with its code.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { runCommand } from "./command.mjs";
import { updateComment } from "./comment.mjs";
import { isWorkflowNew } from "./github.mjs";
import { annotate, isOn, readJob, setOutputs, variable } from "./job.mjs";
import { lacksBaseline, NO_VERDICT, readOutcome, reportsIn, writeEnding } from "./outcome.mjs";
import { describeWait, framed } from "./wording.mjs";

const LOOK_MS = 2000;

const job = readJob();
const folder = variable("RELEASE_ACTION_FOLDER");

/** An empty emulator takes any release for the first one, but it is also empty when GitHub has dropped the cache. */
async function emulatorArguments() {
  return [
    "--emulator",
    `--emulator-folder=${job.store}`,
    ...((await isWorkflowNew(job)) ? [] : ["--require-baseline"]),
  ];
}

async function releaseArguments() {
  const { config, baseline, "on-render": task } = job.inputs;
  return [
    "release",
    // With `=`, a value that begins with a dash stays a value.
    `--config=${config}`,
    `--reports=${reportsIn(folder)}`,
    baseline ? `--baseline=${baseline}` : [],
    task ? `--on-render=${task}` : [],
    isOn(job, "no-baseline") ? "--no-baseline" : [],
    isOn(job, "emulator") ? await emulatorArguments() : [],
    // Not on a first attempt: a variable or a service may have changed since another run of this commit.
    job.run.attempt > 1 ? "--resume" : [],
  ].flat();
}

/**
 * A review can take longer than the job may, so the comment follows it meanwhile.
 * @param {AbortSignal} signal
 */
async function followReview(signal) {
  let shown;
  while (await sleep(LOOK_MS, true, { signal }).catch(() => false)) {
    const { verdict, markdown } = readOutcome(folder);
    if (verdict !== "waiting" || !markdown || markdown === shown) continue;
    shown = markdown;
    await updateComment(job, framed(job, describeWait(markdown)));
  }
}

const ended = new AbortController();
const following = followReview(ended.signal);
try {
  const args = await releaseArguments();
  const keepsReport = job.inputs.artifact ? isOn(job, "artifact") : !job.isPublic;
  writeEnding(folder, await runCommand(job.directory, args));
  const { markdown, exitCode, problem } = readOutcome(folder);
  // On a rerun, a branch's pass would be its own baseline, and records with no baseline would hide main's new one.
  const helpsRerun = exitCode !== 0 && !lacksBaseline(problem);
  setOutputs({
    upload: keepsReport && markdown !== undefined,
    "save-store": existsSync(job.store) && (job.isMain || helpsRerun),
  });
} catch (error) {
  const problem = /** @type {Error} */ (error).message;
  annotate("error", problem);
  writeEnding(folder, { exitCode: NO_VERDICT, problem });
}
ended.abort();
await following;
process.exitCode = readOutcome(folder).exitCode;
