import { usageError } from "../error.js";
import { iso, LATEST, parseInstant, parseMoment, parseSpan, parseStoredInstant } from "./time.js";

/**
 * The ISO instant that a writer means by a date (the end of that local day), an instant, or a span from now.
 * A time that has passed, and anything else, is a usage error.
 */
export function expiryOf(text: string, now: number): string {
  const time = momentAhead(text.trim(), now);
  if (time <= now) {
    throw usageError(`The expiry "${text.slice(0, 60)}" has passed.`, "Give a later date, or a span such as 30d.");
  }
  if (time > LATEST) throw usageError(`The expiry "${text.slice(0, 60)}" is after the year 9999.`);
  return iso(time);
}

function momentAhead(text: string, now: number): number {
  const span = parseSpan(text.replace(/^in /i, ""));
  if (span !== null) return now + span;
  if (text.toLowerCase() !== "tomorrow") return parseMoment(text, now, "end");
  const day = new Date(now);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + 2).getTime() - 1;
}

/** The time that a file's `expires` names, or null when it is no date. A bare date lasts to the end of that UTC day. */
export function storedExpiry(text: string): number | null {
  for (const parse of [(): number => parseInstant(text, "end", "utc"), (): number => parseStoredInstant(text)]) {
    try {
      return parse();
    } catch {
      // The next spelling may fit.
    }
  }
  return null;
}

export function hasExpired({ expires }: { expires?: string }, now: number): boolean {
  return !!expires && (storedExpiry(expires) ?? Number.POSITIVE_INFINITY) <= now;
}

/** Why a stored `expires` cannot take effect, or null. */
export function expiryFault({ expires }: { expires?: string }): string | null {
  if (!expires || storedExpiry(expires) !== null) return null;
  return `"expires" is "${expires}", which is not a date with one reading, such as 2026-09-15.`;
}
