import { addTo } from "../../model/lists.js";
import { repeats, type Text } from "../../model/record/own-title.js";
import { textHash } from "../../model/text/same-text.js";
import { byAge, isMemory, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { LOOKUPS_BEFORE_INDEX, type Snapshot } from "../../storage/snapshot/snapshot.js";

/** The stored memories that `text` repeats, closed ones included, oldest first. */
export function originalsOf(snapshot: Snapshot, text: Text): MemoryEntry[] {
  return new DuplicateFinder(snapshot).originalsOf(text);
}

/** The same among the memories that hold everywhere or in one of `places`; given null, in any place. */
export function originalsAround(snapshot: Snapshot, text: Text, places: readonly string[] | null): MemoryEntry[] {
  return snapshot
    .withTextHash(textHash(text.body))
    .filter(({ record }) => !record.place || !places || places.includes(record.place))
    .filter(({ record }) => repeats({ ...text, place: record.place }, record))
    .sort(byAge);
}

/** Finds stored memories by their body, in constant time once it is asked often. */
export class DuplicateFinder {
  readonly #snapshot: Snapshot;
  #byHash: Map<number, MemoryEntry[]> | undefined;
  #asked = 0;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  originalsOf(text: Text): MemoryEntry[] {
    return this.withHash(textHash(text.body))
      .filter(({ record }) => repeats(text, record))
      .sort(byAge);
  }

  /** The stored memories whose body has this `textHash`, closed ones included. */
  withHash(hash: number): MemoryEntry[] {
    if (++this.#asked < LOOKUPS_BEFORE_INDEX) return this.#snapshot.withTextHash(hash);
    if (!this.#byHash) {
      this.#byHash = new Map();
      for (const entry of this.#snapshot.entries().filter(isMemory)) addTo(this.#byHash, entry.textHash, entry);
    }
    return this.#byHash.get(hash) ?? [];
  }
}
