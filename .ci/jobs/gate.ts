// Uses nothing of Node's, so that it also bundles for a browser.
import { evaluatePolicy, type GateReport } from "@render-lab/langsmith-gate";
import schema from "@render-lab/langsmith-gate/policy.schema.json" with { type: "json" };
import { renderReport } from "@render-lab/langsmith-gate/report";

const candidate = [true, false].map((correct, index) => ({ id: `ex-${index}`, scores: { correct } }));
const decide = (floor: number): GateReport => evaluatePolicy({ candidate }, { minimumScores: { correct: floor } });

if (!decide(0.5).passed || decide(0.6).passed) throw new Error("Wrong verdict");
if (!renderReport(decide(0.6), "html").includes("correct")) throw new Error("Wrong report");
if (!schema.properties.minimumScores) throw new Error("Wrong schema");

// @ts-expect-error: the types must have arrived, and not as `any`.
export const wrong: string = decide(0.5).passed;
