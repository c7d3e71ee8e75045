import type { NamedPath } from "../../model/cues/named-paths.js";
import type { Keeping, MemoryRecord, Reading, Tombstone } from "../../model/record/records.js";
import type { Timeline } from "../../model/time/timeline.js";
import { type Part, ROW, type Segment } from "../digest/segment.js";
import { SKETCH_WIDTH, type Sketch } from "../digest/sketch.js";

export interface DatedPart extends Part {
  dates: Float64Array;
}

/** One record of a snapshot `S`. Its text is parsed when it is first asked for. */
export class LazyRecord<S extends { timeline: Timeline }, T extends MemoryRecord | Reading | Tombstone | Keeping> {
  readonly snapshot: S;
  readonly id: string;
  readonly created: number;
  readonly #segment: Segment;
  readonly #row: number;
  #record: T | undefined;

  constructor(snapshot: S, part: DatedPart, row: number) {
    this.snapshot = snapshot;
    this.#segment = part.segment;
    this.#row = row;
    this.id = part.segment.id(row);
    this.created = part.dates[row];
  }

  /** Relative to the store. */
  get path(): string {
    return this.#segment.path(this.#row);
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

  get sketch(): Sketch {
    return { values: this.#segment.columns.sketches, at: this.#row * SKETCH_WIDTH };
  }

  /** What it is listed under. */
  get keys(): Uint32Array {
    return this.#segment.stretch("keys", this.#row);
  }

  /** The date that its file states; 0 for none. */
  get stated(): number {
    return this.#segment.stated(this.#row);
  }

  get namedPaths(): NamedPath[] {
    return this.#segment.namedPaths(this.#row);
  }

  /** Whether one of `FACT` holds. */
  has(fact: number): boolean {
    return (this.#segment.columns.facts[this.#row] & fact) !== 0;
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

export function isClaim(type: number): boolean {
  return type === ROW.memory || type === ROW.summary || type === ROW.reading;
}

/** Files that share an id are one memory; the first path outside `archived/` is the one used. */
export function byId<E extends { id: string; path: string }>(entries: readonly E[]): Map<string, E> {
  const order = ({ path }: E): string => path.replace("memory/archived/", "\uffff");
  const chosen = new Map<string, E>();
  for (const entry of entries) {
    const duplicate = chosen.get(entry.id);
    if (!duplicate || order(entry) < order(duplicate)) chosen.set(entry.id, entry);
  }
  return chosen;
}

export function onePerId<E extends { id: string; path: string }>(entries: readonly E[]): E[] {
  return [...byId(entries).values()];
}
