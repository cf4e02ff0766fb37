import { PassThrough } from "node:stream";
import { afterEach, expect, it, vi } from "vitest";
import { startProgress } from "./progress.ts";

afterEach(() => vi.unstubAllEnvs());

function draw(isTTY, ci) {
  vi.stubEnv("CI", ci);
  vi.stubEnv("TERM", "xterm");
  const stream = Object.assign(new PassThrough(), { isTTY, columns: 80 });
  const progress = startProgress(stream);
  for (let done = 1; done <= 100; done++) progress.update("Reading", done);
  progress.update("Writing", 100, 100);
  progress.stop();
  return String(stream.read());
}

it("prints one plain line per quick step in a pipe and in CI", () => {
  expect(draw(false, "")).toBe("Reading: 100\nWriting: 100 of 100\n");
  expect(draw(true, "true")).toBe("Reading: 100\nWriting: 100 of 100\n");
});

it("draws a bar on a terminal", () => expect(draw(true, "")).toContain("██ Writing: 100 of 100"));
