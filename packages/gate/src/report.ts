export { REPORT_FORMATS, type RenderOptions, type ReportFormat, renderReport } from "./lib/report/render.ts";
