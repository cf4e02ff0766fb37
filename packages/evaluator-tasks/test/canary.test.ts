import { judge, promptSaying } from "@render-lab/langsmith-test-support/evaluators";
import { NOON, seededRuns, traffic } from "@render-lab/langsmith-test-support/traffic";
import { openWorkspace } from "@render-lab/langsmith-test-support/workspace";
import { describe, expect, it, vi } from "vitest";
import {
  attachEvaluator,
  compareRevisions,
  ensureEvaluator,
  pushPrompt,
  updateEvaluator,
  watchCanary,
} from "../src/operations.ts";

const MINUTE = 60_000;
const input = { projectName: "prod", candidate: "v2", baseline: "v1", policy: { maximumDrop: { good: 0.1 } } };
const runsOf = (options = {}) => seededRuns(traffic({ conversations: 240, share: 0.5, base: 1, ...options }));
const isCanary = (run) => run.metadata.revision_id === "v2";
const at = (minutes) => new Date(NOON + minutes * MINUTE).toISOString();

/** The server's clock stands `minutes` after noon, when the traffic begins. */
async function openCanary(runs, minutes = 60) {
  const clock = { minutes };
  const workspace = await openWorkspace({ now: () => new Date(at(clock.minutes)), secrets: ["OPENAI_API_KEY"] });
  const { emulator, options, port } = workspace;
  const seed = (more) => emulator.seedTraces({ projectName: "prod", runs: more });
  const read = { runs: 0 };
  const queryRuns = async (query, signal) => {
    const page = await port.queryRuns(query, signal);
    read.runs += page.items.length;
    return page;
  };
  const counting = new Proxy(port, { get: (_, name) => (name === "queryRuns" ? queryRuns : port[name]) });
  return {
    ...workspace,
    ...seed(runs),
    clock,
    seed,
    read,
    compare: (more = {}) => compareRevisions({ ...input, ...more }, options),
    /** Takes one step after each look that does not end the watch. */
    watch: (steps, more = {}) =>
      watchCanary(
        { ...input, intervalSeconds: 0.001, ...more },
        { ...options, port: counting, onLook: (report) => steps.shift()(report) },
      ),
  };
}

describe("compareRevisions", () => {
  it("tells the revisions apart, and shows the worst traces with the judge's reason and no secret", async () => {
    vi.stubEnv("SERVICE_TOKEN", "very-secret-value-123");
    const runs = runsOf({ drop: 0.4 }).map((run) => ({ ...run, outputs: { answer: "very-secret-value-123" } }));
    const noise = runs.map((run) => ({ ...run, metadata: { revision_id: "v3" }, scores: { good: 1 } }));
    const { compare } = await openCanary([...runs, ...noise]);
    const report = await compare();
    expect(report).toMatchObject({
      verdict: "fail",
      candidate: { label: "v2", runCount: runs.filter(isCanary).length },
    });
    expect(report.exampleLists[0].examples[0]).toMatchObject({
      url: expect.stringContaining("/r/"),
      content: { input: { question: expect.any(String) }, comments: [{ key: "good", text: "Off topic." }] },
    });
    expect(JSON.stringify(report)).not.toContain("very-secret");
    vi.unstubAllEnvs();
  });

  it("passes although the judge sampled only some runs, and through failing requests", async () => {
    const { compare, emulator } = await openCanary(runsOf({ conversations: 700, sampled: 0.3 }));
    const report = await compare();
    expect(report.verdict).toBe("pass");
    let requests = 0;
    emulator.inject({ kind: "status", status: 503, times: Infinity, match: () => requests++ % 3 === 0 });
    expect(await compare()).toEqual(report);
  });

  it("waits for scores and runs that are on their way, and counts a run that never ends as failed", async () => {
    const withBad = (bad) =>
      runsOf().map((run, index) => (isCanary(run) && index % 3 === 0 ? { ...run, ...bad } : run));
    const late = await openCanary(withBad({ scores: { good: { score: 0, delayMs: 1e6 } } }), 5);
    expect(await late.compare()).toMatchObject({ verdict: "inconclusive", notes: [expect.stringMatching(/^Waiting/)] });
    late.emulator.settle();
    expect((await late.compare()).verdict).toBe("fail");

    const hung = await openCanary(withBad({ scores: {}, status: "pending" }), 5);
    expect((await hung.compare()).verdict).toBe("inconclusive");
    hung.clock.minutes = 30;
    expect((await hung.compare()).verdict).toBe("fail");
  });

  it("withholds a pass from a canary whose runs have begun to hang, before they time out", async () => {
    const hanging = runsOf({ seed: 2, conversations: 60, start: NOON + 20 * MINUTE }).map((run) =>
      isCanary(run) ? { ...run, scores: {}, status: "pending" } : run,
    );
    const { compare, clock } = await openCanary([...runsOf(), ...hanging], 21.5);
    expect((await compare()).verdict).toBe("pass");
    clock.minutes = 24;
    expect((await compare()).summary).toMatch(/^Inconclusive.*not if its runs hang/);
  });

  it("is held up by a judge that fails on the canary, and leaves people's scores out", async () => {
    const edited = (scores) =>
      runsOf().map((run, index) => (isCanary(run) && index % 4 === 0 ? { ...run, scores } : run));
    const failing = await openCanary(edited({ good: { error: "Context too long" } }));
    expect((await failing.compare()).summary).toMatch(/^Inconclusive.*failed more often on one side/);
    const reviewed = await openCanary(edited({ good: [{ score: 1 }, { score: 0, source: "app" }] }));
    expect(await reviewed.compare()).toMatchObject({ verdict: "pass", checks: [{ candidateMean: 1 }] });
  });

  it("leaves out users' thumbs beside a judge, and takes a program's scores where they are all that a key has", async () => {
    const thumb = (score) => ({ score, source: "api" });
    const compareWith = async (options, scoreOf) => {
      const runs = runsOf(options).map((run, index) => ({ ...run, scores: { good: scoreOf(run, index) } }));
      return (await openCanary(runs)).compare();
    };
    const worse = await compareWith({ drop: 0.6 }, (run, index) => (index % 3 === 0 ? run.scores.good : thumb(1)));
    expect(worse).toMatchObject({ verdict: "fail", notes: [expect.stringContaining("programs posted")] });
    expect((await compareWith({}, (run) => (isCanary(run) ? [1, thumb(0)] : 1))).verdict).toBe("pass");
    const crashes = (run, index) => (isCanary(run) && index % 3 === 0 ? [{ error: "Crash" }, thumb(1)] : 1);
    expect((await compareWith({}, crashes)).summary).toMatch(/^Inconclusive.*failed more often on one side/);
    expect((await compareWith({}, () => thumb(1))).verdict).toBe("pass");
  });

  it.each(["thread_id", "session_id", "conversation_id"])(
    "takes one score from a conversation named by %s",
    async (key) => {
      const runs = runsOf({ conversations: 60, drop: 1 }).map((run, index) =>
        isCanary(run) ? { ...run, metadata: { ...run.metadata, [key]: index % 2 } } : run,
      );
      const { compare } = await openCanary(runs);
      expect(await compare()).toMatchObject({ verdict: "inconclusive", candidate: { exampleCount: 2 } });
      expect((await compare({ conversationKeys: [] })).verdict).toBe("fail");
    },
  );

  it("takes a revision and its key as text, whatever they hold, and finds one stored as a number", async () => {
    const [metadataKey, candidate] = ['re"v\\', 'x")), eq(is_root, true), and(eq(name, "\n'];
    const runs = runsOf({ conversations: 60, drop: 1 }).map((run) => ({
      ...run,
      metadata: { [metadataKey]: isCanary(run) ? candidate : 41 },
    }));
    const report = await (await openCanary(runs)).compare({ metadataKey, candidate, baseline: "41" });
    expect(report.verdict).toBe("fail");
    expect(report.candidate.runCount + report.baseline.runCount).toBe(60);
  });

  it("keeps to its window and its filter", async () => {
    const early = runsOf({ conversations: 60, drop: 1 }).map((run) => ({ ...run, name: "batch" }));
    const { compare } = await openCanary([...early, ...runsOf({ seed: 2, start: NOON + 20 * MINUTE })]);
    const verdicts = [{}, { since: at(15) }, { filter: 'neq(name, "batch")' }, { since: at(15), until: at(20.5) }];
    const reports = await Promise.all(verdicts.map(compare));
    expect(reports.map(({ verdict }) => verdict)).toEqual(["fail", "pass", "pass", "inconclusive"]);
  });

  it("lists the revisions that it found beside one that it did not", async () => {
    const { compare } = await openCanary(runsOf({ conversations: 20 }));
    const report = await compare({ candidate: "v22" });
    expect(report).toMatchObject({
      verdict: "inconclusive",
      notes: [expect.stringMatching(/"v22".*have "v\d", "v\d"/)],
    });
  });

  it("refuses bad input before any request", async () => {
    const { compare, emulator } = await openCanary([]);
    await expect(compare({ baseline: "v2" })).rejects.toThrow("the same revision");
    await expect(compare({ policy: { minimumScores: { good: 1 } } })).rejects.toThrow(
      /compareRevisions.*cannot honour/,
    );
    await expect(compare({ filter: 'eq(name, "a")), or(eq(name, "b")' })).rejects.toThrow("brackets closed");
    expect(emulator.requests).toEqual([]);
  });
});

describe("the project's judge", () => {
  const policy = { maximumDrop: { helpful: 0.1 } };
  const scored = (minutes) =>
    runsOf({ seed: minutes, start: NOON + minutes * MINUTE }).map((run) => ({ ...run, scores: { helpful: 1 } }));
  async function attach({ options }, definition) {
    const evaluator = await ensureEvaluator(definition, options);
    await attachEvaluator({ evaluatorId: evaluator.id, projectName: "prod", samplingRate: 1 }, options);
    return evaluator.id;
  }
  const openEmpty = (minutes) => openCanary(runsOf({ conversations: 1, share: 0, start: NOON - 90 * MINUTE }), minutes);

  it("gives no verdict on a window in which it was edited, and one on a window after that", async () => {
    const canary = await openEmpty(-1);
    const evaluatorId = await attach(canary, judge);
    canary.clock.minutes = 10;
    canary.seed(scored(0));
    expect((await canary.compare({ policy })).verdict).toBe("pass");
    canary.clock.minutes = 11;
    await updateEvaluator({ evaluatorId, prompt: promptSaying("Be kind.") }, canary.options);
    canary.clock.minutes = 40;
    canary.seed(scored(20));
    expect((await canary.watch([], { policy })).summary).toMatch(
      /^Inconclusive.*"helpful" changed at "2027-01-04T12:11/,
    );
    expect((await canary.compare({ policy, since: at(12) })).verdict).toBe("pass");
  });

  it("gives no verdict where a later edit, or detaching it, may hide an edit in the window", async () => {
    const canary = await openEmpty(-30);
    const evaluatorId = await attach(canary, judge);
    canary.clock.minutes = 10;
    canary.seed(scored(0));
    const window = { policy, until: at(10) };
    canary.clock.minutes = 60;
    expect((await canary.compare(window)).verdict).toBe("pass");
    await updateEvaluator({ evaluatorId, prompt: promptSaying("Be kind.") }, canary.options);
    expect((await canary.compare(window)).summary).toMatch(/^Inconclusive.*last changed at "2027-01-04T13:00/);
    const { items } = await canary.port.listRules({ evaluatorId });
    await canary.port.deleteRule({ ruleId: items[0].id });
    expect((await canary.compare({ policy })).summary).toMatch(/^Inconclusive.*nothing shows that scores/);
  });

  it("is not stood in for by users' thumbs when it has scored nothing", async () => {
    const canary = await openEmpty(-30);
    await attach(canary, judge);
    canary.clock.minutes = 60;
    canary.seed(runsOf().map((run) => ({ ...run, scores: { helpful: { score: 1, source: "api" } } })));
    expect((await canary.compare({ policy })).verdict).toBe("inconclusive");
  });

  it("takes a missing score for a failure where the judge was to score every run", async () => {
    const canary = await openEmpty(-30);
    await attach(canary, judge);
    canary.clock.minutes = 60;
    const onlyGood = (run) => ({ ...run, scores: run.scores.good.score === 1 ? { helpful: 1 } : {} });
    canary.seed(runsOf({ base: 0.8, drop: 0.12 }).map(onlyGood));
    expect((await canary.compare({ policy })).summary).toMatch(
      /^Inconclusive.*on which the judge failed have the worst/,
    );
  });

  it("notices one that took over from another", async () => {
    const canary = await openCanary(scored(0), 10);
    canary.clock.minutes = 11;
    await attach(canary, judge);
    canary.clock.minutes = 40;
    canary.seed(scored(20));
    expect((await canary.compare({ policy })).checks).toMatchObject([{ metric: "evaluators" }]);
  });

  it("notices a new commit of a prompt that it follows", async () => {
    const canary = await openEmpty(-60);
    const evaluatorId = await attach(canary, judge);
    const { source } = await canary.port.readEvaluator({ evaluatorId });
    await canary.port.updateEvaluator({ evaluatorId, source: { ...source, commitHash: "latest" } as never });
    canary.clock.minutes = 10;
    canary.seed(scored(0));
    expect((await canary.compare({ policy })).verdict).toBe("pass");
    await pushPrompt({ name: source.promptHandle, ...promptSaying("Be kind.") }, canary.options);
    expect((await canary.compare({ policy })).checks).toMatchObject([{ metric: "evaluators" }]);
  });
});

describe("watchCanary", () => {
  it("waits for the canary to begin, reads only what is new, and ends as a single look would", async () => {
    const canary = await openCanary([], 0);
    const later = (minutes, runs) => () => {
      canary.clock.minutes = minutes;
      canary.seed(runs);
      canary.read.runs = 0;
    };
    const report = await canary.watch([
      later(20, runsOf({ conversations: 500, sampled: 0.05 })),
      later(40, []),
      () => {
        expect(canary.read.runs).toBe(0);
        later(60, runsOf({ seed: 2, start: NOON + 45 * MINUTE }))();
      },
    ]);
    // The new runs, and then the whole window to confirm the pass.
    expect(canary.read.runs).toBe(240 + 740);
    expect(report.verdict).toBe("pass");
    expect(report).toEqual(await canary.compare());
  });

  it("does not pass without the failed runs that were uploaded late", async () => {
    const canary = await openCanary(runsOf({ conversations: 20 }), 20);
    const catchUp = () => {
      canary.clock.minutes = 60;
      canary.seed(runsOf({ seed: 2, start: NOON + 5 * MINUTE, errors: { candidate: 1, baseline: 0 } }));
      canary.seed(runsOf({ seed: 3, conversations: 400, start: NOON + 30 * MINUTE }));
    };
    const policy = { maximumErrorRate: 0.1 };
    expect((await canary.watch([catchUp], { policy })).verdict).toBe("fail");
  });

  it("notices a judge's score that equals the thumb which a run already had", async () => {
    const runs = runsOf().map((run, index) => ({
      ...run,
      scores: { good: { score: 1, ...(index > 0 && { source: "api" }) } },
    }));
    const canary = await openCanary(runs);
    const backfill = () =>
      canary.emulator.seedFeedback({ runs: canary.runIds.map((runId) => ({ runId, scores: { good: 1 } })) });
    expect((await canary.watch([backfill])).verdict).toBe("pass");
  });

  it("picks up scores that come long after their runs, and outlasts an outage", async () => {
    const runs = runsOf({ conversations: 80, drop: 1 });
    const canary = await openCanary(runs.map((run) => ({ ...run, scores: {} })));
    const backfill = () => {
      canary.clock.minutes = 90;
      canary.emulator.seedFeedback({ runs: runs.map(({ scores }, at) => ({ runId: canary.runIds[at], scores })) });
      canary.emulator.inject({ kind: "status", status: 503, skip: 3, times: 9 });
    };
    expect((await canary.watch([backfill])).verdict).toBe("fail");
  });

  it("ends inconclusive when its time or its window is over, and throws if its last look fails", async () => {
    const canary = await openCanary(runsOf({ conversations: 30 }));
    expect((await canary.watch([], { timeoutSeconds: 0 })).verdict).toBe("inconclusive");
    expect((await canary.watch([], { until: at(10) })).verdict).toBe("inconclusive");
    canary.emulator.inject({ kind: "status", status: 503, times: Infinity });
    await expect(canary.watch([], { timeoutSeconds: 0.05 })).rejects.toThrow("503");
  });
});
