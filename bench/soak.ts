// Whole releases under seeded faults, each compared with a clean run. Exits with 1 unless every figure is 0.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type Emulator, SWITCHES, startEmulator } from "@render-lab/langsmith-emulator";
import { WorkPool } from "@render-lab/langsmith-task-kit";
import { createLangSmithPort, type LangSmithPort, type TaskOptions } from "@render-lab/tasks-langsmith";
import fc from "fast-check";
import { recordsOf, surplus } from "./lib/soak-records.ts";
import { gatePasses, type Outcome, release, type Scenario, signOff } from "./lib/soak-release.ts";

const { values: flags } = parseArgs({
  options: {
    releases: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    /** Breaks replay safety on purpose, to show that the soak notices. */
    sabotage: { type: "boolean", default: false },
  },
});

const trialArbitrary = fc.noBias(
  fc.record({
    scenario: fc.constantFrom<Scenario>(
      { examples: 12, wrongFrom: 12 },
      { examples: 12, wrongFrom: 8 },
      { examples: 40, wrongFrom: 30 },
      { examples: 40, wrongFrom: 29 },
      { examples: 101, wrongFrom: 50 },
    ),
    callers: fc.integer({ min: 1, max: 3 }),
    rate: fc.constantFrom<number>(0.03, 0.08, 0.15),
    lagMs: fc.constantFrom(0, 30, 150),
    seed: fc.nat(),
    switches: fc.record(
      Object.fromEntries(Object.entries(SWITCHES).map(([name, values]) => [name, fc.constantFrom<string>(...values)])),
    ),
  }),
);
type Trial = typeof trialArbitrary extends fc.Arbitrary<infer Value> ? Value : never;

interface Result {
  records: string[];
  /** One line per caller. */
  verdicts: string[];
  passedEarly: boolean;
  faults: number;
  requests: number;
}

/** What a naive client does: after a failure, it sends the scores again under new ids. */
function sabotaged(port: LangSmithPort): LangSmithPort {
  const ingestFeedback: LangSmithPort["ingestFeedback"] = ({ feedback }, signal) =>
    port
      .ingestFeedback({ feedback }, signal)
      .catch(() =>
        port.ingestFeedback({ feedback: feedback.map((each) => ({ ...each, id: crypto.randomUUID() })) }, signal),
      );
  return { ...port, ingestFeedback };
}

function optionsFor({ url, apiKey }: Emulator): TaskOptions {
  const port = createLangSmithPort({ endpoint: url, apiKey, workspaceId: "", paced: false });
  return { port: flags.sabotage ? sabotaged(port) : port, retry: { waitDurationMs: 1, backoffScaling: 1 } };
}

/** Gates the candidate again and again while it fills. */
async function gateEarly(emulator: Emulator, isOver: () => boolean): Promise<boolean> {
  const options = optionsFor(emulator);
  for (; !isOver(); await sleep(60)) {
    const candidate = await options.port?.findProject({ name: "candidate" }).catch(() => undefined);
    if (candidate && (await gatePasses(candidate.id, options))) return true;
  }
  return false;
}

async function play({ scenario, callers, rate, lagMs, seed, switches }: Trial): Promise<Result> {
  const emulator = await startEmulator({ ingestLagMs: lagMs, switches });
  let isOver = false;
  try {
    emulator.chaos({ seed, rate, stallMs: 40 });
    const startTime = new Date().toISOString();
    const releases = Promise.all(
      Array.from({ length: callers }, () => release(scenario, optionsFor(emulator), startTime)),
    );
    const [outcomes, passedEarly] = await Promise.all([
      releases.finally(() => (isOver = true)),
      gateEarly(emulator, () => isOver),
    ]);
    emulator.review({ queueName: "sign-off", scores: { approved: scenario.wrongFrom % 2 } });
    const verdictOf = async ({ gate, policy, review }: Outcome): Promise<string> =>
      `${gate} ${policy} ${await signOff(review, optionsFor(emulator))}`;
    const verdicts = await Promise.all(outcomes.map(verdictOf));
    const { requests } = emulator;
    return {
      records: recordsOf(emulator.snapshot()),
      verdicts,
      passedEarly,
      requests: requests.length,
      faults: requests.filter(({ fault }) => fault).length,
    };
  } finally {
    await emulator.close();
  }
}

const cleanRuns = new Map<Scenario, Promise<Result>>();
const totals = { releases: 0, requests: 0, faults: 0, lost: 0, doubled: 0, wrongVerdicts: 0, unfinished: 0 };

async function check(trial: Trial): Promise<void> {
  const { scenario } = trial;
  if (!cleanRuns.has(scenario))
    cleanRuns.set(scenario, play({ scenario, callers: 1, rate: 0, lagMs: 0, seed: 0, switches: {} }));
  const clean = await (cleanRuns.get(scenario) as Promise<Result>);
  const expected = clean.verdicts[0] as string;
  totals.releases++;
  let problems: Partial<Record<keyof typeof totals, string[]>>;
  try {
    const { records, verdicts, passedEarly, requests, faults } = await play(trial);
    totals.requests += requests;
    totals.faults += faults;
    const wrongVerdicts = verdicts.filter((verdict) => verdict !== expected);
    if (passedEarly && expected.startsWith("false")) wrongVerdicts.push("passed on part of the evidence");
    problems = { lost: surplus(clean.records, records), doubled: surplus(records, clean.records), wrongVerdicts };
  } catch (error) {
    problems = { unfinished: [String(error)] };
  }
  for (const [kind, lines] of Object.entries(problems)) {
    totals[kind as keyof typeof totals] += lines.length;
    if (lines[0]) console.error(`${kind}: ${lines[0]}\n  in ${JSON.stringify(trial)}`);
  }
}

// Most of a release is waiting.
const pool = new WorkPool(8);
for (const trial of fc.sample(trialArbitrary, { seed: Number(flags.seed), numRuns: Number(flags.releases) }))
  await pool.start(() => check(trial));
await pool.drain();
console.log(JSON.stringify(totals));
process.exitCode = totals.lost + totals.doubled + totals.wrongVerdicts + totals.unfinished > 0 ? 1 : 0;
