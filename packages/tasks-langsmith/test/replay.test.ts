import { SWITCHES, startEmulator } from "@render-lab/langsmith-emulator";
import { describe, expect, it } from "vitest";
import { createLangSmithPort } from "../src/index.ts";
import { NOW, RELEASE_STEPS } from "./support/release-steps.ts";

// Setting n gives every switch its nth value, so that each value is met. ALL_SWITCHES=1 changes one switch at a time instead.
const SETTINGS = process.env.ALL_SWITCHES
  ? Object.entries(SWITCHES).flatMap(([name, values]) => values.slice(1).map((value) => ({ [name]: value })))
  : Array.from({ length: Math.max(...Object.values(SWITCHES).map(({ length }) => length)) }, (_, n) =>
      Object.fromEntries(Object.entries(SWITCHES).map(([name, values]) => [name, values[n % values.length]])),
    );

/** A dataset's version depends on how many writes the server has seen. */
function comparable(snapshot) {
  return JSON.parse(JSON.stringify(snapshot).replace(/(langsmith_tasks_version":)"[^"]+"/g, "$1true"));
}

/** The stored state after each step of a release, whose tasks `perform` calls. */
async function statesAfter(switches, perform) {
  const emulator = await startEmulator({ switches, now: () => NOW });
  const options = {
    port: createLangSmithPort({ endpoint: emulator.url, apiKey: emulator.apiKey }),
    retry: { waitDurationMs: 0 },
  };
  const [done, states] = [{}, {}];
  try {
    for (const [name, task, inputFrom] of RELEASE_STEPS) {
      const call = () => task(inputFrom(done), options);
      done[name] = await (task.attempt ? perform(call, emulator) : call());
      states[name] = comparable(emulator.snapshot());
    }
    return states;
  } finally {
    await emulator.close();
  }
}

describe.each(SETTINGS)("with the open questions at setting %#", (switches) => {
  const clean = () => statesAfter(switches, (call) => call());

  it("losing any one reply of any write task leaves what a clean run leaves", async () => {
    const expected = await clean();
    // Round n loses the nth reply of every task that makes so many requests.
    for (let skip = 0, lost = true; lost; skip++) {
      lost = false;
      const states = await statesAfter(switches, async (call, emulator) => {
        let seen = 0;
        const remove = emulator.inject({ kind: "lose-reply", match: () => seen++ === skip });
        const result = await call().finally(remove);
        lost ||= seen > skip;
        return result;
      });
      expect(states, `reply ${skip + 1} lost`).toEqual(expected);
    }
  });

  it("two callers at once leave what one leaves, and get the same ids", async () => {
    const ids = ({ id, exampleIds, runIds, feedbackId, queueId }) => ({ id, exampleIds, runIds, feedbackId, queueId });
    const states = await statesAfter(switches, async (call, emulator) => {
      emulator.configure({ latencyMs: 3, ingestLagMs: 10 });
      const [first, second] = await Promise.all([call(), call()]);
      expect(ids(second)).toEqual(ids(first));
      return first;
    });
    expect(states).toEqual(await clean());
  });
});
