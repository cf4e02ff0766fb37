/** Microseconds since the epoch: LangSmith's precision, which a `Date` cannot hold. */
export type Micros = number;

export const SECOND: Micros = 1_000_000;
export const DAY: Micros = 86_400 * SECOND;

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)?$/;

/** NaN for anything but an ISO 8601 date and time. No zone means UTC. */
export function parseTime(text: string): Micros {
  const [, day, clock, fraction = "", zone = "Z"] = TIMESTAMP.exec(text) ?? [];
  if (!day) return Number.NaN;
  return Date.parse(`${day}T${clock}${zone}`) * 1000 + Number(fraction.padEnd(6, "0").slice(0, 6));
}

/** The v1 form, which `new Date()` misreads as local time. */
export function zoneless(time: Micros): string {
  const seconds = Math.floor(time / SECOND);
  return `${new Date(seconds * 1000).toISOString().slice(0, 19)}.${String(time - seconds * SECOND).padStart(6, "0")}`;
}

export function withOffset(time: Micros): string {
  return `${zoneless(time)}+00:00`;
}

export function rfc3339(time: Micros): string {
  return `${zoneless(time)}Z`;
}

export function formatIfSet(time: Micros | null | undefined, format: (time: Micros) => string): string | null {
  return time == null ? null : format(time);
}
