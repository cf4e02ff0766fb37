// What a team meets on GitHub with the starter workflow. `installed` is a project that has the pack.
import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Emulator, startEmulator } from "../../packages/emulator/src/index.ts";
import type { JobResult } from "./github-runner.ts";
import { Team, type Trigger } from "./github-team.ts";
import { git } from "./run.ts";

const [APP, CONFIG] = ["release.app.ts", "release.config.ts"];
const BREAK = [APP, "refund|pay", "refund|pay|order"] as const;
const REWORD = [APP, "stand-in", "placeholder"] as const;
const BY_HAND = { contexts: { inputs: { "no-baseline": true } } };

async function ends(job: Promise<JobResult>, exitCode: number, verdict: string, summary = /./): Promise<JobResult> {
  const result = await job;
  const found = [result.exitCode, result.outputs.verdict];
  assert.deepEqual(found, [exitCode, verdict], `Got ${found}, not ${[exitCode, verdict]}.\n${result.log}`);
  assert.match(result.summary, summary);
  return result;
}

async function onLangSmith(
  installed: string,
  story: (team: Team, keyed: Trigger, emulator: Emulator) => Promise<void>,
): Promise<void> {
  const [emulator, team] = await Promise.all([startEmulator(), new Team(installed).init()]);
  const env = { LANGSMITH_ENDPOINT: emulator.url, LANGSMITH_API_KEY: emulator.apiKey };
  await story(team, { with: { emulator: false }, env }, emulator).finally(() => emulator.close());
}

export async function withoutKey(installed: string): Promise<void> {
  const team = await new Team(installed).init();
  await ends(team.job({ before: "0".repeat(40) }), 0, "pass");
  assert.deepEqual(team.github.read().comments, []);

  await team.commit("work", ...REWORD);
  await ends(team.job({ branch: "work" }), 0, "pass");
  assert.match(team.comment(), /✅ \*\*Pass/);

  await team.commit("work", ...BREAK);
  const { artifact = "", summary } = await ends(team.job({ branch: "work" }), 1, "fail", /Download the HTML report/);
  assert(team.comment().endsWith(summary));
  assert(readFileSync(join(artifact, "report.html"), "utf8").includes("How do I track my order"));
  assert.doesNotMatch(summary, /How do I track my order/);
  assert.match(team.github.read().written.at(-2) ?? "", /No verdict yet/);
  assert.equal((await ends(team.job({ branch: "work", isPublic: true }), 1, "fail")).artifact, undefined);

  // GitHub drops the cache. The broken branch still meets the floor, and must not pass as a first release.
  team.github.caches = [];
  await ends(team.job({ branch: "work" }), 3, "none", /run this workflow on the main branch/);
  const rerun = { id: team.lastRunId, attempt: 2 };
  await ends(team.job({ before: "earlier" }), 3, "none");
  await ends(team.job(BY_HAND), 0, "pass");
  await ends(team.job({ branch: "work", rerun }), 1, "fail");
}

export function withKey(installed: string): Promise<void> {
  return onLangSmith(installed, async (team, keyed) => {
    await ends(team.job({ ...keyed, before: "earlier" }), 3, "none", /input `no-baseline`/);
    await ends(team.job({ ...keyed, ...BY_HAND }), 0, "pass");
    await team.commit("work", ...BREAK);
    await ends(team.job({ ...keyed, branch: "work" }), 1, "fail");

    // The team merges it all the same, and accepts the drop.
    await git(team.dir, "switch", "main");
    await git(team.dir, "merge", "work");
    await ends(team.job({ ...keyed, before: "earlier" }), 1, "fail");
    await ends(team.job({ ...keyed, ...BY_HAND }), 0, "pass");
    await team.commit("work", ...REWORD);
    await ends(team.job({ ...keyed, branch: "work" }), 0, "pass");

    await team.commit("work", CONFIG, "export default", 'import "./absent.js";\nexport default');
    await ends(team.job({ ...keyed, branch: "work" }), 3, "none", /Could not load/);
    assert.doesNotMatch(team.comment(), /Pass/);
  });
}

export function withReview(installed: string): Promise<void> {
  return onLangSmith(installed, async (team, keyed, emulator) => {
    const review = "review: { sample: 3, pollSeconds: 1, policy: { minimumScores: { approved: 1 } } },";
    await team.commit("work", CONFIG, "policy: {", `${review} policy: {`);
    const trigger = { ...keyed, ...BY_HAND, branch: "work" };
    async function cancelOnceWaiting(child: ChildProcess): Promise<void> {
      const deadline = Date.now() + 60_000;
      while (Date.now() < deadline && child.exitCode === null && team.github.read().written.length < 2)
        await sleep(200);
      child.kill("SIGINT");
    }
    const waiting = await ends(team.job({ ...trigger, onRelease: cancelOnceWaiting }), 3, "waiting", /Re-run this job/);
    assert(waiting.artifact);
    assert.match(team.github.read().written[1] ?? "", /The job is waiting/);
    assert.match(team.comment(), /0 of 3/);

    const { runs, queues } = emulator.snapshot();
    emulator.review({ queueId: queues[0]?.id ?? "", scores: () => ({ approved: 1 }) });
    await ends(team.job({ ...trigger, rerun: { id: team.lastRunId, attempt: 2 } }), 0, "pass");
    assert.equal(emulator.snapshot().runs.length, runs.length);
  });
}

export async function withTrouble(installed: string): Promise<void> {
  const team = await new Team(installed).init();
  await team.commit("work", APP, "const RULES", 'console.log("::error::x", JSON.stringify(process.env));\nconst RULES');
  const work = { ...BY_HAND, branch: "work" };
  const { log } = await ends(team.job({ ...work, isFork: true, token: "read-only" }), 0, "pass", /Pass/);
  assert.match(log, /^::notice::The comment was not updated/m);
  assert.match(log, /^::stop-commands::(.+)\n[\s\S]*^::error::x[\s\S]*^::\1::$/m);
  assert.doesNotMatch(log, /^::error::x.*read-only/m);
  await ends(
    team.job({ ...work, isFork: true, token: "read-only", with: { emulator: false } }),
    3,
    "none",
    /no secrets/,
  );
  assert.deepEqual(team.github.read().comments, []);

  const trace = join(team.dir, "ran");
  const baseline = `--help $(touch ${trace})"; touch ${trace} #\n'`;
  await ends(team.job({ branch: "work", with: { baseline } }), 3, "none");
  assert(!existsSync(trace));
  await ends(team.job({ ...work, with: { artifact: "no" } }), 3, "none", /artifact must be true or false/);
  await ends(team.job({ ...work, with: { "on-render": "app/release" } }), 3, "none", /--on-render.*--emulator/);

  await team.commit("work", APP, "const RULES", 'process.kill(process.pid, "SIGKILL");\nconst RULES');
  await ends(team.job(work), 3, "none", /ended without a report/);
  assert.match(team.comment(), /No verdict, so/);

  // One job of a matrix must not put its verdict over another's.
  await ends(team.job({ branch: "work", contexts: { matrix: { model: "small" } } }), 3, "none", /model.*small/);
  assert.equal(team.github.read().comments.length, 2);
}
