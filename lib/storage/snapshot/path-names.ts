import { type NamedPath, namedPaths } from "../../model/cues/named-paths.js";
import { readCache, writeCache } from "../digest/cache-file.js";
import type { MemoryEntry, Snapshot } from "./snapshot.js";

const CACHE = "named-paths";

/** The paths that each of a whole store's memories names. Only those that changed since the last call are parsed. */
export function pathNames(snapshot: Snapshot, entries: readonly MemoryEntry[]): (entry: MemoryEntry) => NamedPath[] {
  const { root } = snapshot.location;
  const known = new Map<string, NamedPath[]>(JSON.parse((readCache(root, CACHE)?.names as string) ?? "[]"));
  const names = new Map(entries.map((entry) => [entry.blob, known.get(entry.blob) ?? namedPaths(entry.record)]));
  if (entries.some(({ blob }) => !known.has(blob))) writeCache(root, CACHE, { names: JSON.stringify([...names]) });
  return ({ blob }) => names.get(blob) ?? [];
}
