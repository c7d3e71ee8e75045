import type { MemoryEntry } from "../../storage/snapshot/entry.js";

/** Starts the reason of a closing that an import made. */
export const BY_SOURCE = "At the source: ";

/** Such a closing was the source's word, which the source may take back. */
export function closedByImport({ id, snapshot }: MemoryEntry): boolean {
  return snapshot.timeline.closing(id)?.why?.startsWith(BY_SOURCE) ?? false;
}
