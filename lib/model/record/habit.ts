import { parseSpan } from "../time/time.js";
import { difference } from "./decimal.js";
import type { Reading } from "./records.js";

type Amount = Pick<Reading, "value" | "unit">;

/** The exact, signed difference from the reading before; null for the first, or when the unit changed. */
export function changeSince(before: Amount | undefined, { value, unit }: Amount): string | null {
  return before && before.unit === unit ? difference(value, before.value) : null;
}

/** When the reading after one taken `at` is expected, and whether it is late by `now`. */
export function nextReading(at: number, every: string, now: number): { due: number; late: boolean } {
  const due = at + (parseSpan(every) ?? 0);
  return { due, late: due <= now };
}
