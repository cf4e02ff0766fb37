export const DAY_MS = 86_400_000;

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)?$/;

/**
 * UTC with six fraction digits, so that times sort as text and LangSmith's microseconds survive.
 * A time without a zone is UTC, as in LangSmith's replies. Gives `undefined` for anything but a real ISO 8601 time.
 */
export function toUtc(text: string): string | undefined {
  const [, day, time, fraction = "", zone = "Z"] = TIMESTAMP.exec(text) ?? [];
  const seconds = new Date(`${day}T${time}${zone}`);
  // Date reads February 30 as a day in March.
  if (Number.isNaN(seconds.getTime()) || new Date(`${day}`).getUTCDate() !== Number(day?.slice(8))) return undefined;
  return `${seconds.toISOString().slice(0, 19)}.${fraction.padEnd(6, "0").slice(0, 6)}Z`;
}

export function utcFromMs(epochMs: number): string {
  return new Date(epochMs).toISOString().replace("Z", "000Z");
}
