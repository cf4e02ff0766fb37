// The build inlines this one function: importing the whole library would double the time to import the gate.
import { probit } from "simple-statistics";
import type { Interval } from "./checks.ts";

/** The normal critical value for a two-sided error rate. */
export function criticalValue(errorRate: number): number {
  return -probit(errorRate / 2);
}

export function wilsonInterval(rate: number, count: number, z: number): Interval {
  const pull = (z * z) / count;
  const centre = (rate + pull / 2) / (1 + pull);
  const half = (z * Math.sqrt((rate * (1 - rate) + pull / 4) / count)) / (1 + pull);
  return { low: rate === 0 ? 0 : centre - half, high: rate === 1 ? 1 : centre + half };
}

/** Paired differences from -1 to 1, as distinct values and how often each occurs. */
export interface Differences {
  values: number[];
  counts: number[];
  count: number;
  mean: number;
}

/**
 * The score interval for a mean difference: every mean that the observed one is within `z` standard errors of,
 * with the variance taken from the likeliest distribution on -1..1 that has that mean. On pass/fail scores this is
 * Tango's interval. On graded scores it allows for large drops too rare to be in the sample, which paired t does not.
 */
export function differenceInterval(differences: Differences, z: number): Interval {
  const slack = continuityCorrection(differences);
  const isExcluded = (fit: Fit): boolean =>
    differences.count * Math.max(0, fit.shift - slack) ** 2 > z * z * fit.variance;
  const end = (direction: Direction): number =>
    Math.max(-1, Math.min(1, differences.mean + direction * fitUntil(differences, direction, isExcluded).shift));
  return { low: end(-1), high: end(1) };
}

/**
 * When no pair ties and the differences take just two values, the mean moves in steps so coarse that a regression at
 * the margin would pass up to 4% of the time. Half a step of slack removes that. Any other sample gets none.
 */
function continuityCorrection({ values, counts, count }: Differences): number {
  const [first, second, third] = values.filter((_, index) => counts[index] !== 0);
  if (first === undefined || second === undefined || third !== undefined || first * second >= 0) return 0;
  return Math.abs(first - second) / (2 * count);
}

/** How many pairs, distributed as these are, it takes for the interval to leave out `bound`. */
export function pairsToExclude(differences: Differences, bound: number, z: number): number {
  const gap = Math.abs(bound - differences.mean);
  if (gap < NEGLIGIBLE) return Number.POSITIVE_INFINITY;
  const { variance } = fitUntil(differences, bound < differences.mean ? -1 : 1, (fit) => fit.shift > gap);
  return Math.ceil((z * z * variance) / gap ** 2);
}

type Direction = -1 | 1;

/** A fitted distribution: how far its mean lies from the observed one, and its variance. */
interface Fit {
  shift: number;
  variance: number;
}

const NEGLIGIBLE = 1e-12;
const BISECTIONS = 40;

function fitUntil(differences: Differences, direction: Direction, isPast: (fit: Fit) => boolean): Fit {
  let [before, past] = [0, 2];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (before + past) / 2;
    const fit = fitAt(differences, direction, middle);
    if (fit.shift > NEGLIGIBLE && isPast(fit)) past = middle;
    else before = middle;
  }
  return fitAt(differences, direction, past);
}

/**
 * The maximum-likelihood fits form one path from the sample (0) to all mass on the extreme value (2). Up to 1 the
 * observed values are reweighted towards the extreme; past 1 a share of the mass moves onto it, though it was never seen.
 */
function fitAt({ values, counts, mean }: Differences, direction: Direction, position: number): Fit {
  const tilt = Math.min(position, 1);
  const unseen = position - tilt;
  const extreme = 1 - direction * mean;
  let [total, first, second] = [0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    const weight = (counts[index] as number) / (1 - tilt * direction * value);
    if (weight === Number.POSITIVE_INFINITY) return { shift: extreme, variance: 0 };
    const offset = direction * (value - mean);
    total += weight;
    first += weight * offset;
    second += weight * offset * offset;
  }
  const shift = ((1 - unseen) * first) / total + unseen * extreme;
  return { shift, variance: ((1 - unseen) * second) / total + unseen * extreme ** 2 - shift ** 2 };
}
