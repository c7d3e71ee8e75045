const DAY = 86_400_000;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec";
const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const MAY_NAME_A_DATE = /\d{4}|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|day|week|month/;

/** A stretch of time in epoch milliseconds, `to` excluded. */
export interface Period {
  from: number;
  to: number;
}

/**
 * The day, month or year that a query names, in UTC: "2031-03-05", "5 March", "in March 2031", "in 2031", "yesterday",
 * "last week", "3 days ago". A date without a year is the latest that has begun by `now`.
 */
export function namedPeriod(query: string, now: number): Period | null {
  const text = query.toLowerCase();
  if (!MAY_NAME_A_DATE.test(text)) return null;
  return isoDate(text) ?? spelledDate(text, now) ?? relativeDate(text, now) ?? bareYear(text);
}

/**
 * How well a memory's date fits a period, from 1 inside it towards 0. It fades slowly afterwards and quickly before,
 * because things are written down after they happen.
 */
export function closeness({ from, to }: Period, created: number): number {
  if (created < from) return 0.5 ** ((from - created) / DAY);
  return created < to ? 1 : 0.5 ** ((created - to) / (7 * DAY));
}

function isoDate(text: string): Period | null {
  const match = /\b(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?(?!\d)/.exec(text);
  return match && calendar(Number(match[1]), Number(match[2]) - 1, Number(match[3] ?? 0));
}

function spelledDate(text: string, now: number): Period | null {
  const day = "(\\d\\d?)(?:st|nd|rd|th)?";
  const pattern = `\\b(?:(in|of|during|last|early|late|mid)[ -]|${day} (?:of )?)?(${MONTH})\\b\\.?(?: ${day}\\b)?(?:,? ?(\\d{4})\\b)?`;
  for (const [, lead, dayBefore, name, dayAfter, year] of text.matchAll(new RegExp(pattern, "g"))) {
    // On their own, "may" and "march" are more often verbs.
    if (!(lead || dayBefore || dayAfter || year)) continue;
    const month = MONTHS.indexOf(name.slice(0, 3)) / 4;
    const inYear = (number: number): Period | null => calendar(number, month, Number(dayBefore ?? dayAfter ?? 0));
    if (year) return inYear(Number(year));
    const thisYear = new Date(now).getUTCFullYear();
    const period = inYear(thisYear);
    return period && period.from <= now ? period : inYear(thisYear - 1);
  }
  return null;
}

function relativeDate(text: string, now: number): Period | null {
  const match = /\b(?:(today)|yesterday|(?:(this)|last) (week|month)|(\d{1,3}) (day|week|month)s? ago)\b/.exec(text);
  if (!match) return null;
  const [, today, current, namedUnit, count, countedUnit] = match;
  const unit = namedUnit ?? countedUnit ?? "day";
  const back = today || current ? 0 : Number(count ?? 1);
  const date = new Date(now);
  if (unit === "month") return calendar(date.getUTCFullYear(), date.getUTCMonth() - back, 0);
  const days = unit === "week" ? 7 : 1;
  const sinceMonday = unit === "week" ? (date.getUTCDay() + 6) % 7 : 0;
  const from = (Math.floor(now / DAY) - sinceMonday - back * days) * DAY;
  return { from, to: from + days * DAY };
}

function bareYear(text: string): Period | null {
  const year = Number(/\b(?:in|of|during) ((?:19|20)\d\d)\b/.exec(text)?.[1]);
  return year ? { from: Date.UTC(year, 0), to: Date.UTC(year + 1, 0) } : null;
}

/** A day, or with day 0 the whole month. Null if the month has no such day. */
function calendar(year: number, month: number, day: number): Period | null {
  if (day === 0) return { from: Date.UTC(year, month), to: Date.UTC(year, month + 1) };
  const from = Date.UTC(year, month, day);
  return from < Date.UTC(year, month + 1) ? { from, to: from + DAY } : null;
}
