import { expect, test } from "vitest";
import { AWKWARD_TEXTS, reportWith, sampleReport } from "../../../test/samples.ts";
import { REPORT_FORMATS, renderReport } from "./render.ts";

test("the terminal and Markdown lead with the verdict and its reason", () => {
  const report = sampleReport();
  expect(renderReport(report, "terminal").split("\n")[0]).toBe(report.summary);
  expect(renderReport(report, "markdown")).toMatch(
    /^❌ \*\*Fail: where `topic` is `refunds`, `correctness` fell by 0.081/,
  );
});

test("colour is opt-in", () => {
  expect(renderReport(sampleReport(), "terminal", { color: true })).toContain("\x1b[31mFail");
});

test.each(AWKWARD_TEXTS)("%j brings no control character or CI command into any format", (text) => {
  const report = reportWith(text);
  for (const format of REPORT_FORMATS) {
    expect(renderReport(report, format).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e\uffff]/u);
  }
  expect(renderReport(report, "terminal")).not.toMatch(/^\s*::|##\[/m);
  expect(JSON.parse(renderReport(report, "json"))).toEqual(report);
});

test.each(["javascript:alert(1)", " JavaScript:alert(1)", "data:text/html,alert", "//alert.example"])(
  "%s is no link",
  (url) => {
    const report = reportWith("a");
    const stored = { ...report, candidate: { ...report.candidate, url }, worsened: [{ ...report.worsened[0], url }] };
    for (const format of ["terminal", "markdown", "html"]) expect(renderReport(stored, format)).not.toContain("alert");
  },
);

test("an unknown format or report version is refused", () => {
  expect(() => renderReport(sampleReport(), "pdf")).toThrow("The formats are terminal, json");
  expect(() => renderReport({ formatVersion: 2 }, "json")).toThrow("formatVersion 1");
});
