export interface RunCounts {
  /** Runs that this start made and stored. */
  ran: number;
  /** Runs that were stored already, by an earlier start or another caller. */
  reused: number;
  /** Of those two, the runs whose last attempt failed. */
  failed: number;
  /** Feedback records that this start stored. */
  scored: number;
  /** Evaluator calls that threw, hung or returned something invalid. The next start makes them again. */
  gaps: number;
  /** The first few distinct errors of targets and evaluators. */
  errors: string[];
}

const ERRORS_KEPT = 5;

export function emptyCounts(): RunCounts {
  return { ran: 0, reused: 0, failed: 0, scored: 0, gaps: 0, errors: [] };
}

export function noteError(counts: RunCounts, error: string): void {
  if (counts.errors.length < ERRORS_KEPT && !counts.errors.includes(error)) counts.errors.push(error);
}

export function addCounts(total: RunCounts, part: RunCounts): void {
  for (const field of ["ran", "reused", "failed", "scored", "gaps"] as const) total[field] += part[field];
  for (const error of part.errors) noteError(total, error);
}
