import type { EngineEvent } from "../src/index.ts";

export function describeEvent(event: EngineEvent): string {
  if (event.type === "issue.created") return event.data.object.name;
  if (event.type === "issue.trace.added") return event.data.trace.run_id;
  if (event.type === "issue.agent_run.failed") return event.data.object.thread_id;
  // @ts-expect-error Nothing is known about the data of other types.
  return event.data.object.name;
}
