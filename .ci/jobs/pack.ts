import assert from "node:assert/strict";
import { ensureDataset, gateExperiment, runExperiment, upsertExamples } from "@render-lab/tasks-langsmith";
import { GateFailedError } from "@render-lab/tasks-langsmith/gate";

const { id: datasetId } = await ensureDataset({ name: "doubling" });
const examples = [1, 2].map((n) => ({ id: `ex-${n}`, inputs: { n }, outputs: { twice: 2 * n } }));
await upsertExamples({ datasetId, examples });
const { experimentId } = await runExperiment({
  datasetId,
  name: "squares",
  revision: "v1",
  target: ({ n }: { n: number }) => ({ twice: n * n }),
  evaluators: [({ outputs, referenceOutputs }) => ({ key: "right", score: outputs.twice === referenceOutputs.twice })],
});

const { stats } = await gateExperiment({ experimentId, thresholds: { minimumScores: { right: 0.5 } } });
assert.equal(stats.runCount, 2);
// The class is the subpath's, so this also fails if the entries hold a copy each.
await assert.rejects(gateExperiment({ experimentId, thresholds: { minimumScores: { right: 0.6 } } }), GateFailedError);

// @ts-expect-error: the types must have arrived, and not as `any`.
export const wrong: string = stats.runCount;
