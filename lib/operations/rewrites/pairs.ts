import { ROW } from "../../storage/digest/segment.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Memory, present } from "../core/present.js";
import { type Rewrite, Rewrites } from "./rewrites.js";

export interface Pair {
  old: Memory;
  new: Memory;
}

/** The rule's findings over the live memories with these ids, or over all. */
export function rewritesIn(snapshot: Snapshot, ids?: readonly string[]): Rewrite[] {
  const entries = ids ? ids.map((id) => snapshot.get(id)) : snapshot.memories();
  return new Rewrites(snapshot).among(
    entries.filter((entry): entry is MemoryEntry => entry?.type === ROW.memory && entry.live),
  );
}

export function presentPair({ older, newer }: Rewrite): Pair {
  return { old: present(older), new: present(newer) };
}

export function isCertain({ verdict }: Rewrite): boolean {
  return verdict !== "may-replace";
}
