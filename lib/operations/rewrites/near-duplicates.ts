import { addTo } from "../../model/lists.js";
import { areSetApart } from "../../model/rule/stored-pair.js";
import { withoutRepeats } from "../../model/text/paraphrase.js";
import { tellingHash } from "../../storage/digest/sketch.js";
import { byAge, type MemoryEntry } from "../../storage/snapshot/entry.js";

/** Whether two memories say one thing, in the same or other words, and nobody has said that both are needed. */
export function areAlike(a: MemoryEntry, b: MemoryEntry): boolean {
  return (
    a.id !== b.id &&
    !a.snapshot.timeline.areKept(a.id, b.id) &&
    !areSetApart(a.record, b.record) &&
    withoutRepeats([a, b], ({ record }) => record.body).length === 1
  );
}

/** Each memory that the next one with the same telling words only rewords, with that one. */
export function nearDuplicates(memories: readonly MemoryEntry[]): [older: MemoryEntry, newer: MemoryEntry][] {
  const byWords = new Map<number, MemoryEntry[]>();
  for (const entry of memories) addTo(byWords, tellingHash(entry.sketch), entry);
  return [...byWords.values()].flatMap((group) =>
    group
      .sort(byAge)
      .flatMap((older, at) =>
        group[at + 1] && areAlike(older, group[at + 1]) ? [[older, group[at + 1]] as [MemoryEntry, MemoryEntry]] : [],
      ),
  );
}
