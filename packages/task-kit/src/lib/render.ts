// The only file that loads Render's SDK.
import { createRequire } from "node:module";
import type { RetryPolicy } from "./retry.ts";

const SDK_ENTRY = "@renderinc/sdk/workflows";

export interface Registration {
  readonly name: string;
  readonly retry: RetryPolicy;
  readonly func: (ctx: never, input: never) => unknown;
  /** Per attempt. Default: Render's, two hours. */
  readonly timeoutSeconds?: number | undefined;
}

interface RenderSdk {
  task(options: Omit<Registration, "func">, func: Registration["func"]): unknown;
}

let sdk: RenderSdk | null | undefined;

// Synchronous, because Render starts serving on the tick after the first registration and misses any later one.
function loadSdk(): RenderSdk | null {
  const require = createRequire(import.meta.url);
  try {
    require.resolve(SDK_ENTRY);
  } catch (cause) {
    if (!process.env.RENDER_SDK_SOCKET_PATH) return null;
    const problem =
      "This process runs on Render Workflows, but @renderinc/sdk cannot be found, so no task can register";
    throw new Error(`${problem}. Add it to the service's dependencies: npm install @renderinc/sdk@1`, { cause });
  }
  return require(SDK_ENTRY) as RenderSdk;
}

/** Registers the task with Render where its SDK is installed, and gives the task back. */
export function registerTask<Definition extends Registration>(task: Definition): Definition {
  if (sdk === undefined) sdk = loadSdk();
  const { name, retry, timeoutSeconds } = task;
  sdk?.task({ name, retry, ...(timeoutSeconds && { timeoutSeconds }) }, task.func);
  return task;
}
