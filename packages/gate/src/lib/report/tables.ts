// A report's figures and plots as text, which every format lays out in its own way.

import { thinned } from "../fit-report.ts";
import type { GateReport } from "../gate-report.ts";
import type { PlotSeries, ReportFigure, ReportTable, TimePlot } from "../report-details.ts";
import { countOf, formatCount, formatNumber, formatSigned } from "../text.ts";

export interface ShownRow {
  cells: string[];
  /** The first cell is a score's key. */
  isKey?: boolean;
  /** How the last cell reads, where the figure has a better and a worse way. */
  trend?: "better" | "worse" | undefined;
}

export interface ShownTable extends Omit<ReportTable, "rows"> {
  rows: ShownRow[];
}

const NONE = "–";
const BARS = "▁▂▃▄▅▆▇█";

function significant(value: number): string {
  if (value >= 100) return formatCount(Math.round(value));
  return Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 9 });
}

function dollars(value: number): string {
  return `$${value >= 0.1 && value < 100 ? value.toFixed(2) : significant(value)}`;
}

const FORMATS: Record<ReportFigure["unit"], (value: number) => string> = {
  score: formatNumber,
  rate: (value) => `${significant(value * 100)}%`,
  seconds: (value) => (value < 1 ? `${significant(value * 1000)} ms` : `${significant(value)} s`),
  tokens: significant,
  usd: dollars,
};

function changeText(unit: ReportFigure["unit"], after: number, before: number): string {
  if (FORMATS[unit](after) === FORMATS[unit](before)) return "same";
  if (unit === "score") return formatSigned(after - before);
  const sign = after > before ? "+" : "-";
  if (unit === "rate") return `${sign}${significant(Math.abs(after - before) * 100)} points`;
  // Between times this short, a ratio is mostly rounding.
  if (unit === "seconds" && before < 0.1) return sign + FORMATS.seconds(Math.abs(after - before));
  return before === 0 ? NONE : `${sign}${significant(Number((Math.abs(after / before - 1) * 100).toPrecision(2)))}%`;
}

function figureRow({ name, unit, candidate, baseline, better, gated }: ReportFigure, isCompared: boolean): ShownRow {
  const text = (value: number | null | undefined): string => (value == null ? NONE : FORMATS[unit](value));
  const isKey = unit === "score";
  if (!isCompared) return { cells: [name, text(candidate)], isKey };
  if (candidate === null || baseline == null) return { cells: [name, text(baseline), text(candidate), NONE], isKey };
  const change = changeText(unit, candidate, baseline);
  // Colour is kept for what the policy reads, since latency and cost wander by themselves.
  const isJudged = better && gated && change !== "same";
  const trend = isJudged ? (candidate > baseline === (better === "higher") ? "better" : "worse") : undefined;
  return { cells: [name, text(baseline), text(candidate), change], isKey, trend };
}

function figuresTable({ figures = [], pairing, candidate, baseline, stoppedEarly }: GateReport): ShownTable[] {
  if (figures.length === 0) return [];
  const isCompared = figures.some((figure) => figure.baseline !== undefined);
  const isPart = pairing?.shared && pairing.shared < Math.max(candidate.exampleCount, baseline?.exampleCount ?? 0);
  const note = [
    stoppedEarly
      ? "Over the examples before the stop."
      : isPart && `Over the ${countOf(pairing.shared, "example")} that both sides have.`,
    candidate.errorCount + (baseline?.errorCount ?? 0) > 0 && "A score is the mean of the runs that have one.",
  ];
  return [
    {
      title: "Scores, latency and cost",
      note: note.filter(Boolean).join(" "),
      columns: isCompared ? ["Figure", "Baseline", "Candidate", "Change"] : ["Figure", "Candidate"],
      rows: figures.map((figure) => figureRow(figure, isCompared)),
    },
  ];
}

function cellText(cell: string | number | null): string {
  if (typeof cell !== "number") return cell ?? NONE;
  return Number.isInteger(cell) ? formatCount(cell) : formatNumber(cell);
}

export function tablesOf(report: GateReport): ShownTable[] {
  const others = (report.tables ?? []).map((table) => ({
    ...table,
    rows: table.rows.map((row) => ({ cells: row.map(cellText) })),
  }));
  return [...figuresTable(report), ...others];
}

/** Leaves out what cannot be drawn: points without a value or a time, and then empty series and plots. */
export function plotsOf({ plots = [] }: GateReport): TimePlot[] {
  const drawable = ({ name, points }: PlotSeries): PlotSeries => ({
    name,
    points: points.filter(({ time, value }) => Number.isFinite(value) && Number.isFinite(Date.parse(time))),
  });
  return plots
    .map((plot) => ({ ...plot, series: plot.series.map(drawable).filter(({ points }) => points.length > 0) }))
    .filter(({ series }) => series.length > 0);
}

/** Such as `▇▆▄▂ 0.91 → 0.84`, on the scale of the whole plot. */
export function sparkline({ points }: PlotSeries, { series }: TimePlot): string {
  const all = series.flatMap((each) => each.points.map(({ value }) => value)).sort((a, b) => a - b);
  const [least, span] = [all[0] as number, (all.at(-1) as number) - (all[0] as number)];
  const values = thinned(points, 24).map(({ value }) => value);
  const bars = values.map((value) => BARS[span > 0 ? Math.round(((value - least) / span) * 7) : 3]).join("");
  const [first, last] = [values[0], values.at(-1)].map((value) => formatNumber(value as number));
  return values.length > 1 ? `${bars} ${first} → ${last}` : `${bars} ${last}`;
}

export function spentText({ spent }: GateReport): string | undefined {
  if (!spent) return undefined;
  const { appCalls, judgeCalls, baselineJudgeCalls, appCostUsd } = spent;
  const cost = appCostUsd ? ` (${dollars(appCostUsd)})` : "";
  const again = baselineJudgeCalls > 0 ? `, and ${formatCount(baselineJudgeCalls)} to score the baseline again` : "";
  return `${countOf(appCalls, "app call")}${cost}, ${countOf(judgeCalls, "judge call")}${again}`;
}
