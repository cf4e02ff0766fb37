import { extname } from "node:path";
import type { ReportFormat } from "@render-lab/langsmith-gate/report";

export const REPORT_EXTENSIONS: Readonly<Record<ReportFormat, string>> = {
  terminal: ".txt",
  json: ".json",
  markdown: ".md",
  junit: ".xml",
  html: ".html",
};

export function formatOfPath(path: string): ReportFormat {
  const extension = extname(path).toLowerCase();
  const formats = Object.keys(REPORT_EXTENSIONS) as ReportFormat[];
  return formats.find((format: ReportFormat): boolean => REPORT_EXTENSIONS[format] === extension) ?? "terminal";
}
