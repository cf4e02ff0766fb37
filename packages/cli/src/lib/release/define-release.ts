import type { ReleaseConfig } from "./config.ts";

/** Gives a release config its type. The command checks it when it runs. */
export function defineRelease(config: ReleaseConfig): ReleaseConfig {
  return config;
}
