import { cached } from "../../model/lists.js";
import { oneLine } from "../../model/text/plain-text.js";
import { iso } from "../../model/time/time.js";
import { ROW } from "../../storage/digest/segment.js";
import { mayBeRivals } from "../../storage/digest/sketch.js";
import { byAge, type Entry, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Memory, masked, type Rival, shownText } from "../core/present.js";
import { Rewrites } from "./rewrites.js";

const MOST_PRESENTED = 5;
const RIVAL_LENGTH = 200;

const stores = new WeakMap<Snapshot, { rule: Rewrites; rivals: Map<string, Entry[]> }>();

function doubtIn(snapshot: Snapshot): { rule: Rewrites; rivals: Map<string, Entry[]> } {
  return cached(stores, snapshot, () => ({ rule: new Rewrites(snapshot), rivals: new Map() }));
}

/** Whether the newer repeats, replaces or may replace the older. */
export function rewrites(older: Entry, newer: Entry): boolean {
  if (older.snapshot !== newer.snapshot || !mayBeRivals(older.sketch, newer.sketch)) return false;
  // Rivals were read ahead, but they are live and in other words.
  if (older.live && older.textHash !== newer.textHash) return areRivals(older, newer);
  return doubtIn(older.snapshot).rule.between(older, newer) !== null;
}

/** The live memories that this one is in doubt or contested with, newest first. */
export function rivalsOf(entry: Entry): Entry[] {
  const { id, snapshot } = entry;
  if (entry.type !== ROW.memory || !entry.live) return [];
  const { rule, rivals } = doubtIn(snapshot);
  return cached(rivals, id, () => {
    const contests = snapshot.timeline.contests();
    const contested = contests.field(id).flatMap((other) => (other !== id && snapshot.get(other)) || []);
    const doubted = rule.rivals(entry as MemoryEntry).filter((other) => !contests.areRivals(id, other.id));
    return [...contested, ...doubted].sort((a, b) => byAge(b, a));
  });
}

export function areRivals(a: Entry, b: Entry): boolean {
  return rivalsOf(a).some(({ id }) => id === b.id) || rivalsOf(b).some(({ id }) => id === a.id);
}

/** The newest of its rivals that pass the test, if that is newer than it. */
export function newerRival(entry: Entry, accept: (rival: Entry) => boolean = () => true): Entry | undefined {
  return rivalsOf(entry).find((rival) => byAge(entry, rival) < 0 && accept(rival));
}

/** The items in their order, except that each goes ahead of its older rivals. */
export function newerFirst<T extends { entry: Entry }>(items: readonly T[]): T[] {
  const ordered: T[] = [];
  for (const item of items) {
    const older = new Set(rivalsOf(item.entry).flatMap((rival) => (byAge(rival, item.entry) < 0 ? rival.id : [])));
    const place = older.size ? ordered.findIndex(({ entry }) => older.has(entry.id)) : -1;
    ordered.splice(place === -1 ? ordered.length : place, 0, item);
  }
  return ordered;
}

function presentRival(entry: MemoryEntry): Rival {
  const { id, created, record } = entry;
  const { title, body } = shownText(entry);
  return {
    id,
    title,
    text: oneLine(body || title, RIVAL_LENGTH),
    created: iso(created),
    ...(record.branch && { branch: masked(record.branch) }),
  };
}

/** Gives each presented memory the newest of its `rivals`. */
export function markDoubt(entries: readonly Entry[], memories: readonly Memory[]): void {
  for (const [i, entry] of entries.entries()) {
    const rivals = rivalsOf(entry).slice(0, MOST_PRESENTED) as MemoryEntry[];
    if (rivals.length) memories[i].rivals = rivals.map(presentRival);
  }
}
