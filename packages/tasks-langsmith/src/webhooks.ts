export * from "@render-lab/langsmith-webhooks";
