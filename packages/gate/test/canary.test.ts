import { NOON, traffic } from "@render-lab/langsmith-test-support/traffic";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluateCanary } from "../src/index.ts";
import { REPORT_FORMATS, renderReport } from "../src/report.ts";

const policy = { maximumDrop: { good: 0.05 } };
const verdictOf = (input, rules: object = policy) => evaluateCanary(input, rules).verdict;
const change = (sides, side, edit) => ({
  ...sides,
  [side]: sides[side].map((row, at) => ({ ...row, ...edit(row, at) })),
});
const onBoth = (sides, edit) => change(change(sides, "candidate", edit), "baseline", edit);
const join = (a, b) => ({ candidate: [...a.candidate, ...b.candidate], baseline: [...a.baseline, ...b.baseline] });
const upTo = ({ candidate, baseline }, now) => ({
  candidate: candidate.filter(({ time }) => time <= now),
  baseline: baseline.filter(({ time }) => time <= now),
  now,
});
const even = { share: 0.5, conversations: 1200 };
const flawless = traffic({ ...even, base: 1 });

describe("verdicts", () => {
  it("fails a canary at 0.75 beside a baseline at 0.90, and passes an unchanged one", () => {
    const report = evaluateCanary(traffic({ drop: 0.15 }), policy);
    expect(report).toMatchObject({ verdict: "fail", passed: false, title: "Canary", outcome: "roll back" });
    expect(report.summary).toMatch(
      /^Fail: in \d+ pairs up to .*, "good" is 0\.\d+ on the canary and 0\.\d+ on the baseline/,
    );
    expect(evaluateCanary(traffic({ conversations: 8000 }), policy)).toMatchObject({ verdict: "pass", passed: true });
  });

  it("is inconclusive on little traffic or none", () => {
    expect(evaluateCanary(traffic({ conversations: 300 }), policy).summary).toContain("of the evidence needed to pass");
    expect(evaluateCanary({ candidate: [], baseline: [] }, policy)).toMatchObject({
      verdict: "inconclusive",
      passed: false,
    });
  });

  it("takes 7 total losses to fail, and more when checks share the allowance for false alarms", () => {
    const broken = traffic({ ...even, base: 1, drop: 1 });
    expect(evaluateCanary(broken, policy).summary).toContain("in 7 pairs");
    const several = { maximumDrop: { good: 0.05, a: 0.1, b: 0.1 }, maximumErrorRate: 0.1 };
    expect(evaluateCanary(broken, several).summary).toContain("in 9 pairs");
    expect(evaluateCanary(broken, { ...policy, confidence: 0.99 }).summary).toContain("in 10 pairs");
  });

  it("reads a rise on a declared scale as it reads a drop", () => {
    const rudeness = (sides) => onBoth(sides, ({ scores }) => ({ scores: { rude: 5 - 4 * scores.good } }));
    const rules = { maximumRise: { rude: 0.2 }, ranges: { rude: [1, 5] } } as const;
    for (const drop of [0.2, -0.1]) {
      const sides = traffic({ ...even, drop });
      const [rise, fall] = [evaluateCanary(rudeness(sides), rules), evaluateCanary(sides, policy)];
      expect(rise.verdict).toBe(drop > 0 ? "fail" : "pass");
      expect(rise.checks[0].actual).toBeCloseTo(-4 * fall.checks[0].actual);
    }
    const offScale = evaluateCanary(rudeness(traffic({ ...even, drop: 0.2 })), { maximumRise: { rude: 0.2 } });
    expect(offScale).toMatchObject({ verdict: "inconclusive", checks: [{ metric: "scoreRange" }] });
  });

  it.each([
    [0.2, "fail"],
    [0.005, "pass"],
  ])("holds an error rate of %s to a ceiling of 0.05", (candidate, verdict) => {
    const sides = traffic({ ...even, errors: { candidate, baseline: 0 } });
    expect(verdictOf(sides, { maximumErrorRate: 0.05 })).toBe(verdict);
  });

  it("counts every failure of a burst against the ceiling", () => {
    const burst = Array.from({ length: 150 }, (_, at) => ({
      id: `retry-${at}`,
      time: NOON + 60_000,
      scores: {},
      error: true,
    }));
    expect(verdictOf(join(flawless, { candidate: burst, baseline: [] }), { maximumErrorRate: 0.1 })).toBe("fail");
  });

  it.each([
    [{ minimumScores: { good: 0.8 } }, "cannot honour minimumScores"],
    [
      { slices: ["language"], maximumCostRatio: 1.1 },
      /cannot honour (slices, maximumCostRatio|maximumCostRatio, slices)/,
    ],
    [{ onInconclusive: "pass" }, "promoted at the first look"],
    [{ maximumErrorRate: 0 }, "above 0"],
  ])("refuses the rule %j", (rule, message) => {
    expect(() => verdictOf(flawless, { ...policy, ...rule })).toThrow(message);
  });

  it("refuses a row without a time", () => {
    expect(() => verdictOf(change(flawless, "baseline", () => ({ time: undefined })))).toThrow("needs a time");
  });
});

describe("looking again", () => {
  it("finds the same first crossing at every later look, in any order of rows", () => {
    const shapes = fc.record({
      seed: fc.nat(),
      share: fc.constantFrom(0.2, 0.5, 0.8),
      turns: fc.constantFrom(1, 3),
      routesEachTurn: fc.boolean(),
      sampled: fc.constantFrom(0.7, 1),
    });
    const property = fc.property(shapes, (shape) => {
      const sides = traffic({
        ...shape,
        conversations: 600,
        gapMs: 6000,
        drop: 0.5,
        errors: { candidate: 0.05, baseline: 0.05 },
      });
      const looks = [20, 30, 45, 90].map((minutes) => evaluateCanary(upTo(sides, NOON + minutes * 60_000), policy));
      const shuffled = { ...upTo(sides, NOON + 5_400_000), candidate: sides.candidate.toReversed() };
      const decided = [
        ...looks.slice(looks.findIndex(({ verdict }) => verdict === "fail")),
        evaluateCanary(shuffled, policy),
      ];
      for (const { checks } of decided) expect(checks.at(-1)).toEqual({ ...decided[0].checks.at(-1), verdict: "fail" });
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it("keeps a fail although the canary has recovered, and gives up a pass once the canary has broken", () => {
    const later = { ...even, seed: 2, start: NOON + 3_600_000 };
    expect(verdictOf(join(traffic({ ...even, drop: 0.3 }), traffic({ ...later, drop: -0.1 })))).toBe("fail");
    expect(verdictOf(join(flawless, traffic({ ...later, base: 1, drop: 0.03 })))).toBe("pass");
    expect(evaluateCanary(join(flawless, traffic({ ...later, drop: 0.5 })), policy).summary).toMatch(
      /^Fail.*had passed/,
    );
  });

  it("does not pass on the scores that came first while earlier ones are on their way", () => {
    const slowWhenBad = ({ scores }) => (scores.good === 0 ? { scores: {}, pending: true } : {});
    const report = evaluateCanary(change(traffic({ ...even, drop: 0.2 }), "candidate", slowWhenBad), policy);
    expect(report.verdict).toBe("inconclusive");
    expect(report.notes[0]).toMatch(/^Waiting for 1,\d+ traces since 2027-01-04 12:00 UTC/);
  });
});

describe("traffic after a pass", () => {
  const healthy = traffic({ ...even, conversations: 4000, base: 0.97, gapMs: 1000 });
  const later = (options) =>
    traffic({ ...even, seed: 2, start: NOON + 4_100_000, gapMs: 1000, base: 0.97, ...options });
  const outage = (conversations) => later({ conversations, errors: { candidate: 1, baseline: 0 } });
  const ceiling = { maximumErrorRate: 0.03 };

  it("fails a canary whose latest runs all fail, and withholds the pass while they are few", () => {
    expect(evaluateCanary(join(healthy, outage(160)), ceiling).summary).toMatch(/^Fail.* is 0\.03.*had passed/);
    for (const rules of [ceiling, policy]) {
      const { summary } = evaluateCanary(join(healthy, outage(40)), rules);
      expect(summary).toMatch(/^Inconclusive.*but since 2027-01-04 13:0\d UTC it is [\d.]+ in \d+ conversations/);
    }
  });

  it("sees a break behind a run that is still waited for", () => {
    const slow = { candidate: [], baseline: [{ id: "slow", time: NOON + 4_050_000, scores: {}, pending: true }] };
    for (const rules of [ceiling, policy]) {
      expect(verdictOf(join(healthy, slow), rules)).toBe("pass");
      expect(verdictOf(join(join(healthy, slow), outage(100)), rules)).toBe("inconclusive");
    }
  });

  it("passes again after a short outage, with the error rate of all the traffic", () => {
    const sides = join(join(healthy, outage(20)), later({ seed: 3, start: NOON + 4_200_000 }));
    const { verdict, checks, candidate } = evaluateCanary(sides, ceiling);
    expect(verdict).toBe("pass");
    expect(checks[0].actual).toBeCloseTo(candidate.errorCount / candidate.runCount, 6);
  });

  it.each([
    ["look unsampled", { scores: {} }],
    ["are the judge's failures", { scores: { good: null } }],
    ["share a placeholder id", { scores: {}, conversation: "anonymous" }],
  ])("withholds the pass once scores have stopped, where the later runs %s", (_, edit) => {
    const slow = { candidate: [{ id: "slow", time: NOON + 4_050_000, scores: {}, pending: true }], baseline: [] };
    const unscored = onBoth(later({ conversations: 200 }), () => edit);
    expect(evaluateCanary(join(join(healthy, slow), unscored), policy).summary).toMatch(
      /^Inconclusive.*but scores have stopped since 2027-01-04 13:08 UTC/,
    );
  });

  it("needs the pass to be won again after scores had stopped", () => {
    const silent = join(
      healthy,
      onBoth(later({ conversations: 200 }), () => ({ scores: {} })),
    );
    const resumed = (conversations) => join(silent, later({ seed: 3, conversations, start: NOON + 4_400_000 }));
    expect(evaluateCanary(resumed(10), policy).summary).toMatch(/^Inconclusive.*scores stopped from .* 13:08 UTC to/);
    expect(verdictOf(resumed(1200))).toBe("pass");
  });

  it.each([ceiling, policy])("withholds the pass from a canary whose traces have stopped, under %j", (rules) => {
    const down = (conversations) => join(healthy, later({ conversations, share: 0 }));
    const resumed = (conversations) => join(down(600), later({ seed: 3, conversations, start: NOON + 4_800_000 }));
    expect(evaluateCanary(down(600), rules).summary).toMatch(/^Inconclusive.*the canary's traces have stopped since/);
    expect([down(100), resumed(10), resumed(1200)].map((sides) => verdictOf(sides, rules))).toEqual([
      "pass",
      "inconclusive",
      "pass",
    ]);
  });

  it.each([ceiling, policy])("withholds the pass while many runs are stalled, under %j", (rules) => {
    const stalling = (every) =>
      join(
        healthy,
        change(
          later({ conversations: 200 }),
          "candidate",
          (_, at) => at % every === 0 && { scores: {}, pending: true, stalled: true },
        ),
      );
    expect(evaluateCanary(stalling(2), rules).summary).toMatch(/^Inconclusive.*not if its runs hang: \d+ runs/);
    expect(verdictOf(stalling(1000), rules)).toBe("pass");
  });

  it("keeps the pass while scores are on their way, or the sampling rate explains their absence", () => {
    const unscored = (conversations, pending) => onBoth(later({ conversations }), () => ({ scores: {}, pending }));
    expect(verdictOf(join(healthy, unscored(400, true)))).toBe("pass");
    const sampled = traffic({ ...even, conversations: 4000, base: 1, gapMs: 1000, sampled: 0.1 });
    expect(verdictOf(join(sampled, unscored(100, false)))).toBe("pass");
    expect(evaluateCanary(join(sampled, unscored(1200, false)), policy).summary).toContain("scores have stopped");
    const lowered = later({ seed: 3, conversations: 4000, start: NOON + 4_000_000, gapMs: 20, base: 1, sampled: 0.1 });
    expect(verdictOf(join(join(healthy, lowered), unscored(100, false)))).toBe("pass");
  });

  it("withholds the pass from a canary that got worse after the baseline stopped", () => {
    const alone = (drop) => join(healthy, { ...later({ drop }), baseline: [] });
    expect(evaluateCanary(alone(0.3), policy).summary).toMatch(/^Inconclusive.*but since .* it is 0\.[67]/);
    expect(verdictOf(alone(0))).toBe("pass");
    const resumed = later({ seed: 3, conversations: 40, start: NOON + 9_000_000 });
    expect(verdictOf(join(alone(0.3), resumed))).toBe("inconclusive");
  });
});

describe("conversations", () => {
  it("does not pass on bad traffic that a placeholder id makes one conversation of", () => {
    const sides = traffic({ ...even, conversations: 2400, base: 1, gapMs: 60_000 });
    const shared = onBoth(sides, (_, at) => at % 3 === 0 && { conversation: "anonymous" });
    const bad = change(shared, "candidate", (_, at) => at % 6 === 3 && { scores: { good: 0 } });
    expect(evaluateCanary(bad, policy).summary).toMatch(/^Inconclusive.*id "anonymous" count singly.*conversationKeys/);
    expect(verdictOf(shared)).toBe("pass");
    const onlyOne = onBoth(sides, () => ({ conversation: "anonymous" }));
    expect(evaluateCanary(onlyOne, policy).notes[0]).toContain('2,400 traces with the conversation id "anonymous"');
  });

  it("counts the traces of one conversation, or of one id, once", () => {
    const broken = traffic({ ...even, drop: 0.9 });
    const fewIds = change(broken, "candidate", (_, at) => ({ id: `c${at % 3}` }));
    const fewChats = change(broken, "candidate", (_, at) => ({ conversation: `c${at % 3}` }));
    expect([broken, fewIds, fewChats].map((sides) => verdictOf(sides))).toEqual([
      "fail",
      "inconclusive",
      "inconclusive",
    ]);
  });

  it("waits for a conversation to go on, and sees a canary that only gets later turns wrong", () => {
    const chats = traffic({ ...even, conversations: 400, gapMs: 10, base: 1, turns: 3 });
    const sides = change(chats, "candidate", ({ id }) => ({ scores: { good: Number(id.endsWith("-0")) } }));
    expect(verdictOf(upTo(sides, NOON + 10_000))).toBe("inconclusive");
    expect(verdictOf(upTo(sides, NOON + 700_000))).toBe("fail");
    const cutShort = evaluateCanary({ ...upTo(sides, NOON + 700_000), conversationSeconds: 5 }, policy);
    expect(cutShort.summary).toMatch(/^Inconclusive.*not if conversations count whole/);
  });
});

describe("what never passes", () => {
  it("gives no verdict on sides that ran one after the other", () => {
    const shapes = fc.record({
      before: fc.integer({ min: 1, max: 300 }),
      drop: fc.constantFrom(0, 1),
      swap: fc.boolean(),
    });
    const property = fc.property(shapes, ({ before, drop, swap }) => {
      const { candidate, baseline } = traffic({ ...even, base: 1, drop, errors: { candidate: drop, baseline: 0 } });
      const cut = NOON + before * 2000;
      const sides = {
        candidate: candidate.filter(({ time }) => time >= cut !== swap),
        baseline: baseline.filter(({ time }) => time < cut !== swap),
      };
      expect(verdictOf(sides, { maximumDrop: { good: 1 }, maximumErrorRate: 0.01 })).toBe("inconclusive");
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
    const nextDay = change(flawless, "candidate", ({ time }) => ({ time: time + 86_400_000 }));
    expect(evaluateCanary(nextDay, policy).summary).toContain("did not run at the same time");
    for (const baseline of [[], flawless.baseline.slice(0, 5)]) {
      expect(evaluateCanary({ ...nextDay, baseline }, policy).summary).toContain("did not run at the same time");
    }
  });

  it("counts failed runs as the worst score, although the judge never saw them", () => {
    const crashing = traffic({ share: 0.5, sampled: 0.2, errors: { candidate: 0.3, baseline: 0 } });
    expect(verdictOf(crashing)).toBe("fail");
  });

  it("does not let fewer failures hide worse answers from a judge that samples", () => {
    const errors = { candidate: 0, baseline: 0.06 };
    expect(verdictOf(traffic({ conversations: 12_000, share: 0.5, sampled: 0.1, drop: 0.2, errors }))).toBe("fail");
  });

  it("does not pass two sides that both crash", () => {
    expect(
      evaluateCanary(
        onBoth(flawless, () => ({ error: true })),
        policy,
      ).summary,
    ).toMatch(/^Inconclusive.*most runs/);
  });

  it.each([
    ["candidate", { good: null }, "failed more often on one side"],
    ["baseline", { good: null }, "failed more often on one side"],
    ["candidate", {}, "reached less of the canary"],
  ])("is held up by a judge that leaves the %s with %j", (side, scores, reason) => {
    const report = evaluateCanary(
      change(flawless, side, (_, at) => at % 8 === 0 && { scores }),
      policy,
    );
    expect(report.verdict).toBe("inconclusive");
    expect(report.summary).toContain(reason);
  });

  it("passes beside a judge that fails alike on both sides", () => {
    expect(verdictOf(onBoth(flawless, (_, at) => at % 30 === 0 && { scores: { good: null } }))).toBe("pass");
  });

  it("names a misspelt key", () => {
    expect(evaluateCanary(flawless, { maximumDrop: { god: 0.05 } }).summary).toContain('did you mean "good"');
  });

  it.each([0, 0.5])("gives no verdict on a drop of %s when the judge changed", (drop) => {
    const judgeChanges = [{ key: "good", judge: "strict", time: "2027-01-04T12:05:00Z" }];
    expect(verdictOf({ ...traffic({ ...even, base: 1, drop }), judgeChanges })).toBe("inconclusive");
  });
});

it("plots both sides, links the worst traces and renders in every format", () => {
  const sides = traffic({ ...even, drop: 0.2, errors: { candidate: 0.01, baseline: 0 } });
  const linked = change(sides, "candidate", ({ id }) => ({ url: `https://smith.example/r/${id}` }));
  const report = evaluateCanary(linked, { ...policy, maximumErrorRate: 0.05 });
  expect(report.plots.map(({ series }) => series.map(({ points }) => points.length))).toEqual([
    [24, 24],
    [24, 24],
  ]);
  const newestBad = sides.candidate.findLast(({ scores }) => scores.good === 0);
  expect(report.exampleLists[0].examples[0]).toMatchObject({
    url: `https://smith.example/r/${newestBad.id}`,
    scores: [{ key: "good", value: 0 }],
  });
  expect(report.exampleLists[1].count).toBe(report.candidate.errorCount);
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  for (const format of REPORT_FORMATS) expect(renderReport(report, format)).toMatch(/on the canary/);
});
