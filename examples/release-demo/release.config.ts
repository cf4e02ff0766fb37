import type { ReleaseConfig } from "@render-lab/langsmith-cli";
import { solve, type Version } from "./app.ts";

// start.ts runs this one config for each version of the app. Your own config would simply import your app.
const version = (process.env.APP_VERSION ?? "v3") as Version;
const dataset: ReleaseConfig["dataset"] = JSON.parse(
  process.env.DEMO_DATASET ?? '{"name":"demo-questions","file":"questions.csv"}',
);

const textOf = (fields: object): string => Object.values(fields).join(" ");
const lastNumber = (text: string): string | undefined =>
  text
    .replaceAll(",", "")
    .match(/-?\d+(\.\d+)?/g)
    ?.at(-1);

const floor = { minimumScores: { correct: 0.6 }, maximumErrorRate: 0 };

const config: ReleaseConfig = {
  dataset,
  target: (inputs): object => ({ answer: solve(version, textOf(inputs)) }),
  evaluators: {
    correct: ({ outputs, referenceOutputs }) => {
      const reference = textOf(referenceOutputs);
      return { key: "correct", score: outputs.answer === (lastNumber(reference) ?? reference) };
    },
  },
  // The first release has nothing to be compared with.
  policy: version === "v1" ? floor : { ...floor, maximumDrop: { correct: 0.05 } },
  review: version === "v1" ? undefined : { sample: 10, policy: { minimumScores: { approved: 0.8 } }, pollSeconds: 1 },
  reports: `release-reports/${version}`,
};

export default config;
