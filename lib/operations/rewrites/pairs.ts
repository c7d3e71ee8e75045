import { createHash } from "node:crypto";
import type { Verdict } from "../../model/rule/stored-pair.js";
import { readCache, writeCache } from "../../storage/digest/cache-file.js";
import { ROW } from "../../storage/digest/segment.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Memory, present } from "../core/present.js";
import { type Rewrite, Rewrites } from "./rewrites.js";

export interface Pair {
  old: Memory;
  new: Memory;
}

const CACHE = "rewrites";
/** A pass over fewer memories is over in a moment. */
const WORTH_A_CACHE = 200;

/** The rule's findings over the live memories with these ids, or over all. */
export function rewritesIn(snapshot: Snapshot, ids?: readonly string[]): Rewrite[] {
  const entries = ids ? ids.map((id) => snapshot.get(id)) : snapshot.memories();
  const live = entries.filter((entry): entry is MemoryEntry => entry?.type === ROW.memory && entry.live);
  if (ids || live.length < WORTH_A_CACHE) return new Rewrites(snapshot).among(live);

  const state = stateOf(snapshot);
  const known = readCache(snapshot.location.root, CACHE);
  if (known?.state === state)
    return (JSON.parse(known.rewrites as string) as [string, string, Verdict][]).map(
      ([older, newer, verdict]) => ({ older: snapshot.get(older), newer: snapshot.get(newer), verdict }) as Rewrite,
    );
  const rule = new Rewrites(snapshot);
  const found = rule.among(live);
  rule.memo.save();
  const rewrites = JSON.stringify(found.map(({ older, newer, verdict }) => [older.id, newer.id, verdict]));
  writeCache(snapshot.location.root, CACHE, { state, rewrites });
  return found;
}

/** Changes with any file, and with dates and expiry, which can change while no file does. */
function stateOf(snapshot: Snapshot): string {
  const hash = createHash("sha1");
  for (const { segment, visible, created } of snapshot.segments(false))
    for (const column of [segment.columns.blobs, segment.columns.paths, visible, created]) hash.update(column);
  // Deleting a file that is not live shows only here.
  const { stated, keepings, restores } = snapshot.timeline;
  return hash.update(JSON.stringify([stated, keepings, [...restores]])).digest("hex");
}

export function presentPair({ older, newer }: Rewrite): Pair {
  return { old: present(older), new: present(newer) };
}

export function isCertain({ verdict }: Rewrite): boolean {
  return verdict !== "may-replace";
}
