import { ROW } from "../digest/segment.js";
import type { Entry, MemoryEntry } from "./snapshot.js";

export type { Entry, MemoryEntry };

export function isMemory(entry: Entry): entry is MemoryEntry {
  return entry.type !== ROW.reading;
}

export function compareIds(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Oldest first; ties in time break by id. */
export function byAge(a: { created: number; id: string }, b: { created: number; id: string }): number {
  return a.created - b.created || compareIds(a.id, b.id);
}
