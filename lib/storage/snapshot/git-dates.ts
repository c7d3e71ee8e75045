import type { Part } from "../digest/segment.js";
import type { History } from "../git/history.js";

/** When a file that gives no date came to be, by git; null where git does not know it. */
export type GitDates = (path: string) => number | null;

export function gitDatesOf(history: History): GitDates {
  return (path) => history.versions(path)[0]?.time ?? null;
}

export function needsGitDates({ segment }: Part): boolean {
  return segment.columns.dates.includes(Number.NaN) || segment.links.some(([, link]) => link.archived);
}
