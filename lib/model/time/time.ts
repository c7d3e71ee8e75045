import { usageError } from "../error.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
// The years that a file can spell with four digits.
export const EARLIEST: number = Date.UTC(1000, 0);
export const LATEST: number = Date.UTC(10_000, 0) - 1;
/** How far ahead of this clock another's date may honestly be: a bare date from the east is most of a day. */
export const CLOCK_SKEW: number = DAY;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const EXAMPLE = "Write it as 2026-09-15, or as 2026-09-15T10:00:00Z.";

const CLOCK =
  /(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(am|pm)? ?(z|utc|gmt|(?:utc|gmt)?([+-])(\d\d):?(\d\d)?)?$/;

/**
 * The instant that an ISO date or time names, or another spelling with only one reading (2026/09/15, 15 Sep 2026).
 * A bare date is that edge of its day. Text with no offset is in `zone`. Anything else is a usage error.
 */
export function parseInstant(text: string, dayEdge: "start" | "end", zone: "local" | "utc" = "local"): number {
  const refuse = (cause: string): Error => usageError(`"${text.slice(0, 60)}" ${cause}.`, EXAMPLE);
  const spelling = text.slice(0, 100).trim().toLowerCase().replace(/\s+/g, " ");
  const clock = CLOCK.exec(spelling);
  const date = calendarDate(clock ? spelling.slice(0, clock.index) : spelling);
  if (date === null) throw refuse("is not a date");
  if (date === "ambiguous") throw refuse("is ambiguous: the day or the month could come first");
  const [year, month, day] = date;
  if (year < 1000 || month < 1 || month > 12 || new Date(Date.UTC(year, month - 1, day)).getUTCDate() !== day) {
    throw refuse("is not a day of the calendar");
  }
  const at = (days: number, ...time: number[]): number =>
    zone === "utc" || clock?.[6]
      ? Date.UTC(year, month - 1, days, ...time)
      : new Date(year, month - 1, days, ...time).getTime();
  if (!clock) return dayEdge === "start" ? at(day) : at(day + 1) - 1;

  const [hour, minute, second, offsetHours, offsetMinutes] = [1, 2, 3, 8, 9].map((group) => Number(clock[group] ?? 0));
  const half = clock[5];
  if (hour > (half ? 12 : 23) || minute > 59 || second > 59) throw refuse("is not a time of day");
  if (offsetHours > 14 || offsetMinutes > 59) throw refuse("has an offset that no time zone has");
  const hours = half ? (hour % 12) + (half === "pm" ? 12 : 0) : hour;
  const milliseconds = Number((clock[4] ?? "").padEnd(3, "0").slice(0, 3));
  const offset = (clock[7] === "-" ? -1 : 1) * (offsetHours * HOUR + offsetMinutes * MINUTE);
  const instant = at(day, hours, minute, second, milliseconds) - offset;
  if (instant < EARLIEST || instant > LATEST) throw refuse("is outside the years 1000 to 9999 in UTC");
  return instant;
}

/** A date in a file. It reads the same on every machine: with no offset it is UTC. Unix times are dates too. */
export function parseStoredInstant(text: string): number {
  if (/^\d{13}$/.test(text)) return Number(text);
  if (/^\d{10}(\.\d+)?$/.test(text)) return Math.round(Number(text) * 1000);
  return parseInstant(text.replace(/^(\d{8})T(\d\d)(\d\d)(\d\d)/i, "$1T$2:$3:$4"), "start", "utc");
}

function calendarDate(text: string): [year: number, month: number, day: number] | "ambiguous" | null {
  const yearFirst = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3])];

  const yearLast = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text);
  if (yearLast) {
    const [first, second, year] = yearLast.slice(1).map(Number);
    if (first !== second && first <= 12 && second <= 12) return "ambiguous";
    return [year, Math.min(first, second), Math.max(first, second)];
  }

  const words = text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, "");
  const named = (
    /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /](?<month>[a-z]{3,})\.?,?[- /](?<year>\d{4})$/.exec(words) ??
    /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/.exec(words)
  )?.groups;
  const month = named ? MONTHS.findIndex((name) => name.startsWith(named.month)) + 1 : 0;
  return named && month > 0 ? [Number(named.year), month, Number(named.day)] : null;
}

const SPAN_UNITS: readonly [names: string, length: number][] = [
  ["s sec secs second seconds", 1000],
  ["m min mins minute minutes", MINUTE],
  ["h hr hrs hour hours", HOUR],
  ["d day days", DAY],
  ["w wk wks week weeks", 7 * DAY],
  ["mo month months", 30 * DAY],
  ["y yr yrs year years", 365 * DAY],
];

/** The length in milliseconds of `90m`, `7d` or `2 weeks`, or null. A month is 30 days and a year 365. */
export function parseSpan(text: string): number | null {
  const match = /^(\d{1,6}(?:\.\d+)?) ?([a-z]+)$/i.exec(text.trim());
  // A capital M means months to some and minutes to others.
  if (!match || match[2] === "M") return null;
  const unit = SPAN_UNITS.find(([names]) => names.split(" ").includes(match[2].toLowerCase()));
  return unit ? Math.round(Number(match[1]) * unit[1]) : null;
}

/** A span of more than nothing and at most a hundred years. */
export function isCadence(text: string): boolean {
  return (parseSpan(text) || Number.NaN) <= 36_500 * DAY;
}

/** An age to the nearest day, month or year. A time in the future is "today", since clocks differ. */
export function ago(then: number, now: number): string {
  const days = Math.round((now - then) / DAY);
  if (days < 1) return "today";
  if (days === 1) return "yesterday";
  if (days < 60) return `${days} days ago`;
  if (days < 730) return `${Math.round(days / 30.44)} months ago`;
  return `${Math.round(days / 365.25)} years ago`;
}

/** A length of time to the nearest minute, hour or day. */
export function spanInWords(length: number): string {
  const [unit, name] = length >= DAY - HOUR / 2 ? [DAY, "day"] : length >= HOUR ? [HOUR, "hour"] : [MINUTE, "minute"];
  const count = Math.max(1, Math.round(length / unit));
  return `${count} ${name}${count === 1 ? "" : "s"}`;
}

/** A date, an instant, a span that long ago, or "now", "today" or "yesterday". Anything else is a usage error. */
export function parseMoment(text: string, now: number, dayEdge: "start" | "end"): number {
  const word = text.trim().toLowerCase();
  if (word === "now") return now;
  if (word === "today" || word === "yesterday") {
    const day = new Date(now);
    if (word === "yesterday") day.setDate(day.getDate() - 1);
    return parseInstant(`${day.getFullYear()}-${day.getMonth() + 1}-${day.getDate()}`, dayEdge);
  }
  const span = parseSpan(text.replace(/ ago$/i, ""));
  if (span !== null) return Math.max(0, now - span);
  if (!/\d/.test(text))
    throw usageError(`"${text.slice(0, 60)}" is not a date.`, `${EXAMPLE} A span such as 7d works too.`);
  return parseInstant(text, dayEdge);
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}
