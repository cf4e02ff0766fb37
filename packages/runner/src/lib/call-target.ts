import { usageSchema } from "@render-lab/langsmith-experiment-tasks/operations";
import {
  assertJson,
  isJsonObject,
  type JsonObject,
  parseInput,
  type RunUsage,
  recordBytes,
} from "@render-lab/langsmith-port";
import { sleep } from "@render-lab/langsmith-task-kit";
import type { App, TargetContext } from "./settings.ts";
import type { Slot } from "./slots.ts";
import type { Stop } from "./stop.ts";
import { callUserCode, copyJson, errorText } from "./user-code.ts";

const FIRST_RETRY_MS = 500;

export interface TargetResult {
  outputs?: JsonObject;
  error?: string;
  usage: RunUsage | undefined;
  /** Of the last call, by the local clock. */
  startedAt: number;
  durationMs: number;
}

/** Outputs that cannot be stored unchanged fail the run. Calling again would cost money and give the same. */
function toOutputs(returned: unknown, inputs: JsonObject): Pick<TargetResult, "outputs" | "error"> {
  if (returned === undefined) return { error: "the target returned nothing" };
  const outputs = isJsonObject(returned) ? returned : { output: returned };
  try {
    assertJson(outputs, "outputs");
    // The margin stands for the run's other fields.
    recordBytes([inputs, outputs, " ".repeat(4000)], () => "the run");
    return { outputs: copyJson(outputs) };
  } catch (error) {
    return { error: errorText(error) };
  }
}

/** Undefined when the job was stopped before there was an answer to store. */
export async function callTarget(
  app: App,
  { example, repetition }: Slot,
  stop: Stop,
): Promise<TargetResult | undefined> {
  for (let retries = 0; !stop.starting.aborted; retries++) {
    let usage: RunUsage | undefined;
    const contextFor = (signal: () => AbortSignal): TargetContext => ({
      get signal(): AbortSignal {
        return signal();
      },
      exampleId: example.id,
      repetition,
      reportUsage: (reported: RunUsage): void => {
        usage = parseInput(usageSchema, reported, "usage");
      },
    });
    const [startedAt, began] = [Date.now(), performance.now()];
    const outcome = await callUserCode(
      async (signal) => app.target(copyJson(example.inputs), contextFor(signal)),
      app.targetTimeoutMs,
      stop.working,
    );
    const call = { usage, startedAt, durationMs: performance.now() - began };
    if (outcome.kind === "returned") return { ...call, ...toOutputs(outcome.value, example.inputs) };
    // Whatever stopped the job may also be why the target threw.
    if (outcome.kind === "dropped" || stop.starting.aborted) return undefined;
    if (outcome.kind === "hung" || retries === app.targetRetries) return { ...call, error: outcome.error };
    await sleep(FIRST_RETRY_MS * 2 ** retries, stop.starting).catch(() => {});
  }
  return undefined;
}
