import type { Closing } from "../model/time/timeline.js";
import type { MemoryEntry, Standing } from "./standing.js";

/** One step of a chain. */
export interface Change {
  event: Closing["reason"] | "restored";
  at: number;
  old: MemoryEntry;
  /** What took its place, if anything did. */
  next?: MemoryEntry;
  author?: string;
  why: string | null;
}

/** Every step in the store, oldest first. A claim that two clones replaced differently has a step for each. */
export function changesIn(standing: Standing): Change[] {
  const { timeline, data } = standing;
  const authors = new Map(data.links.map(({ id, author }) => [id, author]));
  const changes = new Map<string, Change>();
  for (const [id, { reason, at, by, why, record }] of timeline.stated.toSorted(([, a], [, b]) => a.at - b.at)) {
    const old = standing.memory(id);
    const key = `${id} ${by ?? reason}`;
    if (!old || by === id || changes.has(key)) continue;
    // Git knows who added a file, not who marked it as archived or gave it an expiry.
    const author = reason === "archived" || reason === "expired" ? undefined : authors.get(record);
    changes.set(key, { event: reason, at, old, next: standing.memory(by), author, why });
  }
  for (const [id, original] of timeline.restores) {
    const [old, next] = [standing.memory(original), standing.memory(id)];
    if (old && next)
      changes.set(id, { event: "restored", at: next.created, old, next, author: next.author, why: null });
  }
  return [...changes.values()].sort((a, b) => a.at - b.at);
}
