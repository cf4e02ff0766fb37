// How often the agreement interval holds the true rate, and how many reviews the judge saves. Exits 1 when a goal is missed.
import { evaluateAgreement, type GateRow, type Interval, type JudgeCounts } from "@render-lab/langsmith-gate";
import { seededRandom } from "@render-lab/langsmith-test-support/random";
import { criticalValue, wilsonInterval } from "../packages/gate/src/lib/intervals.ts";
import { printRow } from "./gate-simulation/tables.ts";

const random = seededRandom(Number(process.argv[2] ?? 1));
const ROWS = 2000;
const PROJECTS = 200;
const SAMPLES_PER_PROJECT = 25;
const LABELS = [10, 30, 50, 100, 200];
const PASS_RATES = [0.5, 0.6, 0.75, 0.9, 0.95];
const COVERAGE_GOAL = 0.94;
const SAVING_GOAL = 0.35;

/** Given whether people pass a row, the judge's score. */
type Judge = (isGood: boolean) => number | null;

const rightAt =
  (onGood: number, onBad: number): Judge =>
  (isGood) =>
    Number(random() < (isGood ? onGood : 1 - onBad));
const RIGHT_AT_90 = rightAt(0.9, 0.9);

const JUDGES: Record<string, Judge> = {
  "Right 98% of the time": rightAt(0.98, 0.98),
  "Right 90% of the time": RIGHT_AT_90,
  "Right 75% of the time": rightAt(0.75, 0.75),
  "A coin": rightAt(0.5, 0.5),
  "Lenient: passes half of what people fail": rightAt(0.98, 0.5),
  "Strict: fails 30% of what people pass": rightAt(0.7, 0.98),
  "Graded, cut at 0.5": (isGood) => (isGood ? 0.35 : 0) + 0.65 * random(),
  "Right 90% of the time, but crashes on half of the bad rows": (isGood) =>
    !isGood && random() < 0.5 ? null : RIGHT_AT_90(isGood),
};

type Row = GateRow & { scores: { judge: number | null; human: number } };

function groupOf({ scores: { judge } }: Row): keyof JudgeCounts {
  return judge === null ? "unscored" : judge >= 0.5 ? "passed" : "failed";
}

const humanRate = (rows: readonly Row[]): number => rows.filter(({ scores }) => scores.human).length / rows.length;

interface Project {
  rows: Row[];
  counts: JudgeCounts;
  /** What people would say of all rows, and of those that the judge scored. */
  truth: { all: number; scored: number };
}

function drawProject(judge: Judge, passRate: number): Project {
  const counts = { passed: 0, failed: 0, unscored: 0 };
  const rows: Row[] = [];
  while (rows.length < ROWS) {
    const isGood = random() < passRate;
    const row = { id: "", scores: { judge: judge(isGood), human: Number(isGood) } };
    counts[groupOf(row)]++;
    rows.push(row);
  }
  const scored = humanRate(rows.filter((row) => groupOf(row) !== "unscored"));
  return { rows, counts, truth: { all: humanRate(rows), scored } };
}

/** Reviews `size` rows, drawn without replacement. The others go in as counts, without people's scores. */
function review({ rows, counts, truth }: Project, size: number): { interval: Interval; truth: number } {
  const otherRows = { ...counts };
  for (let at = 0; at < size; at++) {
    const other = at + Math.floor(random() * (rows.length - at));
    [rows[at], rows[other]] = [rows[other] as Row, rows[at] as Row];
    otherRows[groupOf(rows[at] as Row)]--;
  }
  const sample = rows.slice(0, size);
  const { interval, unscored } = evaluateAgreement(sample, { judgeKey: "judge", humanKey: "human", otherRows });
  if (!interval) throw new Error(`No interval from ${size} labels.`);
  return { interval, truth: unscored.included ? truth.all : truth.scored };
}

/** For each size, the mean of `figure` over all samples. */
function means(judge: Judge, passRate: number, sizes: number[], figure: (seen: ReturnType<typeof review>) => number) {
  const sums = sizes.map(() => 0);
  for (let drawn = 0; drawn < PROJECTS; drawn++) {
    const project = drawProject(judge, passRate);
    for (const [at, size] of sizes.entries()) {
      for (let each = 0; each < SAMPLES_PER_PROJECT; each++) sums[at] = (sums[at] ?? 0) + figure(review(project, size));
    }
  }
  return sums.map((sum) => sum / (PROJECTS * SAMPLES_PER_PROJECT));
}

/** How many reviews give people alone a Wilson interval of this mean width. The mean is exact. */
function reviewsAlone(passRate: number, width: number): number {
  const z = criticalValue(0.05);
  for (let size = 1; ; size++) {
    let [mean, logChance] = [0, size * Math.log(1 - passRate)];
    for (let passes = 0; passes <= size; passes++) {
      const { low, high } = wilsonInterval(passes / size, size, z);
      mean += Math.exp(logChance) * (high - low);
      logChance += Math.log(((size - passes) * passRate) / ((passes + 1) * (1 - passRate)));
    }
    if (mean <= width) return size;
  }
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const misses: string[] = [];

console.log(`Coverage: the lowest over pass rates of ${PASS_RATES.join(", ")}\n`);
printRow("Judge", ...LABELS.map((size) => `${size} labels`));
for (const [name, judge] of Object.entries(JUDGES)) {
  const byRate = PASS_RATES.map((passRate) =>
    means(judge, passRate, LABELS, ({ interval, truth }) => Number(interval.low <= truth && truth <= interval.high)),
  );
  const lowest = LABELS.map((_, at) => Math.min(...byRate.map((shares) => shares[at] ?? 0)));
  printRow(name, ...lowest.map(percent));
  if (LABELS.some((size, at) => size >= 30 && !((lowest[at] ?? 0) >= COVERAGE_GOAL))) misses.push(`coverage: ${name}`);
}

console.log("\nWith a judge that is right 90% of the time: half the width, the reviews for it alone, and the saving\n");
const SIZES = LABELS.slice(1);
printRow("People pass", ...SIZES.map((size) => `${size} labels`));
for (const passRate of PASS_RATES) {
  const widths = means(RIGHT_AT_90, passRate, SIZES, ({ interval }) => interval.high - interval.low);
  const cells = SIZES.map((size, at) => {
    const width = widths[at] ?? 0;
    const alone = reviewsAlone(passRate, width);
    const saving = 1 - size / alone;
    if (passRate <= 0.75 && !(saving >= SAVING_GOAL)) misses.push(`saving: ${size} labels at ${passRate}`);
    return `±${(50 * width).toFixed(1)}, ${alone}, ${Math.round(100 * saving)}%`;
  });
  printRow(percent(passRate), ...cells);
}

console.log(misses.length === 0 ? "\nAll goals are met." : `\nMissed: ${misses.join("; ")}`);
process.exitCode = misses.length === 0 ? 0 : 1;
