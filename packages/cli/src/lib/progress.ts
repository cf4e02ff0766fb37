import { Presets, SingleBar } from "cli-progress";
import { terminalSafe } from "./terminal.ts";

const PLAIN_LINE_INTERVAL_MS = 5_000;

export interface Progress {
  /** A new `label` ends the current step and starts the next. Leave `total` out while it is unknown. */
  update(label: string, done: number, total?: number): void;
  /** Call it before printing anything else, and in a `finally`. */
  stop(): void;
}

/** Bars on a terminal. In CI and pipes, a line every few seconds and one at the end of each step. */
export function startProgress(stream: NodeJS.WriteStream = process.stderr): Progress {
  const drawsBars = stream.isTTY && !process.env.CI && process.env.TERM !== "dumb";
  let bar: SingleBar | undefined;
  let step: string | undefined;
  let unprinted = "";
  let printedAt = Date.now();

  function printPlainLine(): void {
    if (unprinted) stream.write(`${unprinted}\n`);
    unprinted = "";
    printedAt = Date.now();
  }

  function stop(): void {
    bar?.stop();
    bar = undefined;
    printPlainLine();
  }

  function update(label: string, done: number, total?: number): void {
    if (label !== step) stop();
    step = label;
    const text = `${terminalSafe(label)}: ${done}${total === undefined ? "" : ` of ${total}`}`;
    if (!drawsBars) {
      unprinted = text;
      if (Date.now() - printedAt >= PLAIN_LINE_INTERVAL_MS) printPlainLine();
      return;
    }
    if (!bar) {
      // `linewrap` leaves the terminal's wrapping alone, so a killed process has nothing to restore.
      const format = total === undefined ? "{text}" : "{bar} {text}";
      bar = new SingleBar({ stream, format, barsize: 30, linewrap: true }, Presets.shades_classic);
      bar.start(total ?? 0, done, { text });
    }
    bar.setTotal(total ?? 0);
    bar.update(done, { text });
  }

  return { update, stop };
}
