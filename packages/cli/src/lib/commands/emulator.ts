import { once } from "node:events";
import type { Command } from "commander";
import { withInterrupt } from "../interrupt.ts";
import { wholeNumberUpTo } from "../option-values.ts";
import { printNote } from "../terminal.ts";

interface EmulatorOptions {
  port: number;
  latencyMs: number;
  ingestLagMs: number;
  secret?: string[];
  folder?: string;
  json?: boolean;
}

const HELP = `
Example:
  langsmith-tasks emulator --port 1984
  Then run the two export lines that it prints, in another terminal.`;

export function addEmulatorCommand(program: Command): void {
  program
    .command("emulator")
    .description("run a local LangSmith server until Ctrl-C")
    .option("--port <number>", "port on the loopback interface; 0 picks a free one", wholeNumberUpTo(65_535), 0)
    .option("--folder <folder>", "keep the records there, such as .langsmith-tasks/emulator; default: in memory")
    .option("--latency-ms <number>", "delay of every reply", wholeNumberUpTo(3_600_000), 0)
    .option("--ingest-lag-ms <number>", "delay before ingested runs can be read", wholeNumberUpTo(3_600_000), 0)
    .option("--secret <name...>", "names of workspace secrets that judges may refer to, such as OPENAI_API_KEY")
    .option("--json", "print the two variables as one line of JSON")
    .addHelpText("after", HELP)
    .action(runEmulator);
}

async function runEmulator({ json, secret, ...settings }: EmulatorOptions): Promise<void> {
  const { startEmulator } = await import("@render-lab/langsmith-emulator");
  const emulator = await startEmulator({ ...settings, secrets: secret });
  await withInterrupt(async ({ signal }): Promise<void> => {
    const variables = { LANGSMITH_ENDPOINT: emulator.url, LANGSMITH_API_KEY: emulator.apiKey };
    const exports = Object.entries(variables).map(([name, value]) => `export ${name}=${value}`);
    // Not masked: this key is no secret, even where an earlier emulator's is still in LANGSMITH_API_KEY.
    process.stdout.write(`${json ? JSON.stringify(variables) : exports.join("\n")}\n`);
    const data =
      settings.folder === undefined ? " and discards its data" : `, and its data stays in ${settings.folder}`;
    printNote(`The emulator is running. Ctrl-C stops it${data}.`);
    await once(signal, "abort");
    await emulator.close();
  });
}
