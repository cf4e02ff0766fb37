export type { ClientOptions } from "@render-lab/langsmith-rest-client";
export { createLangSmithPort, defaultPort } from "./lib/hybrid-port.ts";
