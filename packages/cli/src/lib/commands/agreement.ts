import { type FeedbackSource, isUuid } from "@render-lab/langsmith-port";
import type { MeasureAgreementInput, MeasureAgreementResult } from "@render-lab/langsmith-review-tasks/operations";
import type { Command } from "commander";
import { type CommandTaskOptions, withInterrupt } from "../interrupt.ts";
import { withEmulatorOption } from "../local/emulator-option.ts";
import { append, decimal, FILTER_HELP, SINCE_HELP, wholeNumber } from "../option-values.ts";
import { printNote } from "../terminal.ts";
import { addOutputOptions, deliverReport, type OutputFlags, once } from "../verdict-output.ts";

interface AgreementFlags
  extends OutputFlags,
    Pick<
      MeasureAgreementInput,
      | "judgeKey"
      | "humanKey"
      | "sampleSize"
      | "seed"
      | "since"
      | "filter"
      | "judgePassAt"
      | "humanPassAt"
      | "instructions"
      | "existingLabels"
    > {
  project?: string;
  experiment?: string;
  queue?: string;
  humanSource?: FeedbackSource[];
  wait?: boolean;
}

const HELP = `
Example:
  langsmith-tasks evaluators agreement --project prod --judge-key helpful --since 7d

The first call draws a random sample and queues it for review. Run the same command again for the result.

Needs LANGSMITH_API_KEY, or --emulator. Exit codes: 0 measured, whatever was found; 2 labels are missing;
3 bad input or a broken tool.`;

export function addAgreementCommand(evaluators: Command): void {
  const command = withEmulatorOption(evaluators.command("agreement"))
    .description("compare a judge with people, on a random sample that they review")
    .option("--project <name>", "the tracing project; give this or --experiment", once)
    .option("--experiment <name>", "the experiment, by name or id", once)
    .requiredOption("--judge-key <key>", "the feedback key that the judge writes", once)
    .option("--human-key <key>", "the key that people answer under; default: the judge's, with _human added", once)
    .option("--sample-size <count>", "how many runs people review, from 10 to 1000; default: 100", wholeNumber)
    .option("--seed <text>", "another seed draws a new sample; default: 1", once)
    .option("--since <time>", SINCE_HELP, once)
    .option("--filter <expression>", FILTER_HELP, once)
    .option("--judge-pass-at <score>", "the lowest score that passes; default: the middle of its scale", decimal)
    .option("--human-pass-at <score>", "the same for people's scores", decimal)
    .option("--human-source <source>", "whose feedback is people's; repeat for more; default: app, the UI", append)
    .option("--queue <name>", "the annotation queue; one that holds no sample is only read", once)
    .option("--instructions <text>", "what reviewers are asked", once)
    .option(
      "--existing-labels",
      "draw nothing, and compare the labels that are there; an estimate needs one on every run",
    )
    .option("--wait", "wait up to seven days for the review");
  addOutputOptions(command).addHelpText("after", HELP).action(runAgreement);
}

async function measure(
  input: MeasureAgreementInput,
  wait: boolean,
  options: CommandTaskOptions,
): Promise<MeasureAgreementResult> {
  const { awaitReview, measureAgreement } = await import("@render-lab/langsmith-review-tasks/operations");
  const result = await measureAgreement(input, options);
  if (result.complete || !result.review || !wait) return result;
  const { summary, notes = [] } = result.report;
  printNote([summary, `The queue is at ${result.review.url}`, ...notes].join("\n"));
  await awaitReview(result.review, options);
  return measureAgreement(input, options);
}

async function runAgreement(flags: AgreementFlags): Promise<void> {
  const { project, experiment, judgeKey, humanKey, sampleSize, seed, since, filter, wait = false } = flags;
  const { judgePassAt, humanPassAt, instructions, existingLabels } = flags;
  if ((project === undefined) === (experiment === undefined)) throw new Error("Give either --project or --experiment.");
  const name = project ?? experiment ?? "";
  const input = {
    ...(isUuid(name) ? { projectId: name } : { projectName: name }),
    ...{ judgeKey, humanKey, sampleSize, seed, since, filter, judgePassAt, humanPassAt, instructions, existingLabels },
    queueName: flags.queue,
    humanSources: flags.humanSource,
  };
  const { report } = await withInterrupt((options) => measure(input, wait, options));
  await deliverReport(report, flags);
}
