/** Days of the reader's own calendar, as `--as-of` reads a date. */

import { iso, parseInstant } from "../model/time/time.js";

const DAY = 86_400_000;

/** Counted from 1 January 1970, so that days of 23 and 25 hours count as one. */
export function dayOf(time: number): number {
  const date = new Date(time);
  return Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY;
}

export function dayText(day: number): string {
  return iso(day * DAY).split("T")[0];
}

export function dateText(time: number): string {
  return dayText(dayOf(time));
}

export function dayNamed(text: string): number {
  return Date.parse(text) / DAY;
}

export function endOf(day: number): number {
  return parseInstant(dayText(day), "end");
}

/**
 * Days from `last` back to `first`: each of the latest 90, then ever fewer, so that last week and ten years ago both
 * have room on a phone's slider.
 */
export function daysBack(last: number, first: number): number[] {
  const days: number[] = [];
  for (let day = last; day > first; day -= Math.max(1, Math.floor((last - day) / 45))) days.push(day);
  return [...days, Math.min(first, last)];
}
