import type { MemoryRecord, Reading, Tombstone } from "../../model/record/records.js";
import { type Part, ROW, type Segment } from "../digest/segment.js";
import type { Snapshot } from "./snapshot.js";

export interface DatedPart extends Part {
  dates: Float64Array;
}

/** One record of a snapshot. Its text is parsed when it is first asked for. */
export class Entry<T extends MemoryRecord | Reading | Tombstone = MemoryRecord | Reading> {
  readonly snapshot: Snapshot;
  readonly id: string;
  readonly created: number;
  readonly #segment: Segment;
  readonly #row: number;
  #record: T | undefined;

  constructor(snapshot: Snapshot, part: DatedPart, row: number) {
    this.snapshot = snapshot;
    this.#segment = part.segment;
    this.#row = row;
    this.id = part.segment.id(row);
    this.created = part.dates[row];
  }

  /** Relative to the store. */
  get path(): string {
    return this.#segment.paths[this.#row];
  }

  /** The git object id of its file as it stands. */
  get blob(): string {
    return this.#segment.blob(this.#row);
  }

  get modified(): number {
    return this.#segment.modified(this.#row);
  }

  get textHash(): number {
    return this.#segment.columns.textHashes[this.#row];
  }

  /** To two places. */
  get confidence(): number {
    return this.#segment.columns.confidences[this.#row] / 100;
  }

  get type(): number {
    return this.#segment.columns.types[this.#row];
  }

  get record(): T {
    this.#record ??= this.#segment.record<T>(this.#row);
    return this.#record;
  }

  get live(): boolean {
    return this.snapshot.timeline.closing(this.id) === null;
  }
}

export type MemoryEntry = Entry<MemoryRecord>;

export function isMemory(entry: Entry): entry is MemoryEntry {
  return entry.type !== ROW.reading;
}

/** Oldest first; ties in time break by id. */
export function byAge(a: { created: number; id: string }, b: { created: number; id: string }): number {
  return a.created - b.created || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
}

export function isClaim(type: number): boolean {
  return type === ROW.memory || type === ROW.summary || type === ROW.reading;
}

/** Files that share an id are one memory; the first path outside `archived/` speaks for them. */
export function onePerId(entries: readonly Entry[]): Entry[] {
  const order = ({ path }: Entry): string => path.replace("memory/archived/", "\uffff");
  const chosen = new Map<string, Entry>();
  for (const entry of entries) {
    const duplicate = chosen.get(entry.id);
    if (!duplicate || order(entry) < order(duplicate)) chosen.set(entry.id, entry);
  }
  return [...chosen.values()];
}
