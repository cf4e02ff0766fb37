export * from "@render-lab/langsmith-gate";
export * from "@render-lab/langsmith-gate/report";
