import { type CuedSegment, MARK, placeMark, rowsWith } from "../../model/cues/cue.js";
import { cached } from "../../model/lists.js";
import type { Keeping, MemoryRecord, Problem, Reading, Tombstone } from "../../model/record/records.js";
import { type DatedLink, type Link, Timeline } from "../../model/time/timeline.js";
import { type Part, ROW, rowsAtLeast, rowsWhere, type Segment } from "../digest/segment.js";
import type { StoreLocation } from "../location/store-location.js";
import type { GitDates } from "./git-dates.js";
import { byId, type DatedPart, isClaim, LazyRecord, onePerId } from "./lazy-record.js";

const NONE = Number.NEGATIVE_INFINITY;
/** More than any date of the next few centuries. */
const ALL_TIME_MS = 2 ** 44;
export const LOOKUPS_BEFORE_INDEX = 100;

/** One record of a snapshot. */
export type Entry<T extends MemoryRecord | Reading | Tombstone | Keeping = MemoryRecord | Reading> = LazyRecord<
  Snapshot,
  T
>;

export type MemoryEntry = Entry<MemoryRecord>;

function rowsMarked({ segment: { postings, cues }, keep, dates }: DatedPart, mark: string): number[] {
  return rowsWith({ postings, cues, visible: keep, created: dates }, mark);
}

const derivations = new WeakMap<DatedPart, Map<string, unknown>>();

/** What follows from a part alone, worked out once for all the snapshots that share it. */
function derived<T>(part: DatedPart, name: string, make: () => T): T {
  const known = derivations.get(part) ?? new Map<string, unknown>();
  derivations.set(part, known);
  return cached(known, name, make) as T;
}

/** One store at one time: its records, and which of them are live. */
export class Snapshot {
  readonly location: StoreLocation;
  readonly timeline: Timeline;
  #parts: readonly DatedPart[];
  #byId: Map<string, Entry> | undefined;
  #lookups = 0;
  #elsewhere = new Map<string, Entry>();

  /**
   * Records dated after `until` are left out. What has expired is judged at `now`.
   * Given a snapshot in place of parts, it is a copy that shares what was worked out, and no parsed record.
   */
  constructor(
    location: StoreLocation,
    parts: readonly Part[] | Snapshot,
    gitDates: GitDates = () => null,
    until: number = Number.POSITIVE_INFINITY,
    now: number = Number.isFinite(until) ? until : location.environment.now(),
  ) {
    this.location = location;
    if (parts instanceof Snapshot) {
      this.#parts = parts.#parts;
      this.timeline = parts.timeline;
      return;
    }
    const links: DatedLink[] = [];
    this.#parts = parts.map(({ segment, keep: kept }) => {
      const fileDate = (row: number): number => gitDates(segment.paths[row]) ?? segment.modified(row);
      let { dates } = segment.columns;
      if (dates.includes(Number.NaN)) dates = dates.map((date, row) => (Number.isNaN(date) ? fileDate(row) : date));
      const keep = Number.isFinite(until) ? kept.map((flag, row) => (dates[row] <= until ? flag : 0)) : kept;
      for (const [row, link] of segment.links) {
        if (!keep[row]) continue;
        const archivedAt = link.archived ? Math.max(dates[row], fileDate(row)) : undefined;
        const archived = archivedAt !== undefined && archivedAt <= until;
        links.push({ id: segment.id(row), at: dates[row], link, archivedAt: archived ? archivedAt : undefined });
      }
      return { segment, keep, dates };
    });
    this.timeline = new Timeline(links, (id) => this.get(id) !== undefined, now);
  }

  /** Whether any memory belongs to a place. */
  hasPlaces(): boolean {
    return this.#parts.some((part) => derived(part, "placed", () => rowsMarked(part, MARK.placed).length > 0));
  }

  /** Leaves out of every listing the memories of any other place. Their links still count, and `get` still finds them. */
  limitTo(places: readonly string[]): void {
    this.#parts = this.#parts.map((part) => {
      const { limited, rows } = derived(part, `limited to ${places.join("\0")}`, () => {
        const here = new Set(places.flatMap((place) => rowsMarked(part, placeMark(place))));
        const rows = rowsMarked(part, MARK.placed).filter((row) => !here.has(row));
        const keep = part.keep.slice();
        for (const row of rows) keep[row] = 0;
        return { limited: { ...part, keep }, rows };
      });
      for (const row of rows) this.#elsewhere.set(part.segment.id(row), new LazyRecord(this as Snapshot, part, row));
      return limited;
    });
    this.#byId = undefined;
  }

  #index(): Map<string, Entry> {
    this.#byId ??= byId(
      this.#where<MemoryRecord | Reading>(({ columns: { types } }) =>
        [...types.keys()].filter((row) => isClaim(types[row])),
      ),
    );
    return this.#byId;
  }

  /** The memory or reading with this whole id. */
  get(id: string): Entry | undefined {
    if (this.#elsewhere.has(id)) return this.#elsewhere.get(id);
    // A few lookups are cheaper as scans than an index of everything is.
    if (this.#byId || ++this.#lookups > LOOKUPS_BEFORE_INDEX) return this.#index().get(id);
    return onePerId(
      this.#where<MemoryRecord | Reading>((segment) => segment.rowsWithId(id)).filter(({ type }) => isClaim(type)),
    )[0];
  }

  /** Every memory and reading, closed ones included, one entry per id. */
  entries(): Entry[] {
    return [...this.#index().values()];
  }

  /** Decisions and learnings, closed ones included. */
  memories(): MemoryEntry[] {
    return this.entries().filter((entry): entry is MemoryEntry => entry.type === ROW.memory);
  }

  /** The memories and readings that have a file whose id and path pass the test. */
  matching(test: (id: string, path: string) => boolean): Entry[] {
    const rows = this.#where<MemoryRecord | Reading>((segment) => {
      const found: number[] = [];
      for (let row = 0; row < segment.size; row++) {
        if (isClaim(segment.columns.types[row]) && test(segment.id(row), segment.paths[row])) found.push(row);
      }
      return found;
    });
    return onePerId(rows);
  }

  /** The memories and readings dated `time` or later. */
  since(time: number): Entry[] {
    return onePerId(
      this.#where<MemoryRecord | Reading>((_, dates) => rowsAtLeast(dates, time)).filter(({ type }) => isClaim(type)),
    );
  }

  /** The newest `limit` memories and readings that pass the test, and perhaps more, in no order. */
  newest(limit: number, accept: (entry: Entry) => boolean): Entry[] {
    return this.#top(
      limit,
      accept,
      ({ segment: { columns }, dates }) =>
        (row) =>
          isClaim(columns.types[row]) ? dates[row] : NONE,
    );
  }

  /**
   * The memories of one section of a brief that pass the test: the `limit` surest, and among equals the newest.
   * They are those that wait for a file or a command, or those that do not.
   */
  surest(section: number, waiting: boolean, limit: number, accept: (entry: Entry) => boolean): Entry[] {
    return this.#top(limit, accept, (part) => {
      const { types, sections, confidences } = part.segment.columns;
      const waits = derived(part, "waits", () => {
        const flags = new Uint8Array(types.length);
        for (const row of rowsMarked(part, MARK.waits)) flags[row] = 1;
        return flags;
      });
      return (row) =>
        types[row] === ROW.memory && sections[row] === section && waits[row] === Number(waiting)
          ? confidences[row] * ALL_TIME_MS + part.dates[row]
          : NONE;
    });
  }

  /** The decisions and learnings that have one of `MARK`, closed ones included. */
  marked(mark: string): Entry[] {
    const entries = this.#parts.flatMap((part) =>
      rowsMarked(part, mark).map((row): Entry => new LazyRecord(this as Snapshot, part, row)),
    );
    return onePerId(entries.filter(({ type }) => type === ROW.memory));
  }

  /** About `limit` decisions and learnings, spread evenly over the store, closed ones included. */
  sample(limit: number): Entry[] {
    const rows = new Map(this.#parts.map(({ segment }) => [segment, rowsWhere(segment.columns.types, ROW.memory)]));
    const step = Math.ceil([...rows.values()].reduce((sum, { length }) => sum + length, 0) / limit);
    return onePerId(
      this.#where<MemoryRecord | Reading>((segment) => (rows.get(segment) ?? []).filter((_, i) => i % step === 0)),
    );
  }

  /** At least the `limit` best by their keys, in no order, found without building an entry for each of the others. */
  #top(
    limit: number,
    accept: (entry: Entry) => boolean,
    keysIn: (part: DatedPart) => (row: number) => number,
  ): Entry[] {
    const keys = new Map<Segment, Float64Array>();
    const ranked: number[] = [];
    for (const part of this.#parts) {
      const { segment } = part;
      const keyOf = keysIn(part);
      const own = new Float64Array(segment.size);
      for (let row = 0; row < own.length; row++) {
        own[row] = keyOf(row);
        if (own[row] !== NONE) ranked.push(own[row]);
      }
      keys.set(segment, own);
    }
    const ascending = new Float64Array(ranked).sort();
    for (let depth = limit + 1; ascending.length; depth *= 4) {
      const floor = ascending[Math.max(0, ascending.length - depth)];
      const rows = this.#where<MemoryRecord | Reading>((segment) =>
        rowsAtLeast(keys.get(segment) as Float64Array, floor),
      );
      const entries = onePerId(rows).filter(accept);
      if (entries.length >= limit || depth >= ascending.length) return entries;
    }
    return [];
  }

  /** How many records of a type there are. */
  count(type: number): { live: number; closed: number } {
    const ids = new Set<string>();
    for (const { segment, keep } of this.#parts) {
      for (let row = 0; row < keep.length; row++)
        if (keep[row] && segment.columns.types[row] === type) ids.add(segment.id(row));
    }
    let closed = 0;
    for (const id of this.timeline.closed().keys()) if (ids.has(id)) closed++;
    return { live: ids.size - closed, closed };
  }

  /** A line for each record, which changes when its file does, is archived or expires. */
  versions(): string[] {
    const lines: string[] = [];
    for (const { segment, keep } of this.#parts) {
      const ended = new Set(
        segment.links
          .filter(
            ([row, link]) =>
              link.archived || (link.expires && this.timeline.closing(segment.id(row))?.reason === "expired"),
          )
          .map(([row]) => row),
      );
      for (let row = 0; row < keep.length; row++) {
        const type = segment.columns.types[row];
        if (keep[row] && type !== ROW.blank && type !== ROW.problem)
          lines.push(`${segment.id(row)} ${segment.blob(row).slice(0, 8)}${ended.has(row) ? "a" : ""}`);
      }
    }
    return lines;
  }

  /** Every file's row of one type, whether or not files share an id. */
  rows<T extends MemoryRecord | Reading | Tombstone | Keeping>(type: number): Entry<T>[] {
    return this.#where<T>((segment) => rowsWhere(segment.columns.types, type));
  }

  /** Every file's row that names other records, with what it says of them. */
  linking(): { path: string; link: Link }[] {
    return this.#parts.flatMap(({ segment, keep }) =>
      segment.links.filter(([row]) => keep[row]).map(([row, link]) => ({ path: segment.path(row), link })),
    );
  }

  /** The memories whose body has this `textHash`. */
  withTextHash(hash: number): MemoryEntry[] {
    const rows = this.#where<MemoryRecord>((segment) => rowsWhere(segment.columns.textHashes, hash));
    return rows.filter((entry) => entry.type === ROW.memory || entry.type === ROW.summary);
  }

  #where<T extends MemoryRecord | Reading | Tombstone | Keeping>(
    select: (segment: Segment, dates: Float64Array) => number[],
  ): Entry<T>[] {
    return this.#parts.flatMap((part) =>
      select(part.segment, part.dates)
        .filter((row) => part.keep[row])
        .map((row) => new LazyRecord<Snapshot, T>(this, part, row)),
    );
  }

  /** The memories and readings in files that `other` does not have byte for byte. */
  without(other: Snapshot): Entry[] {
    const unshared = (own: Snapshot, rival: Snapshot): Entry[] =>
      own.#where<MemoryRecord | Reading>((segment) => {
        const shared = rival.#parts.find((part) => part.segment === segment)?.keep;
        const rows: number[] = [];
        for (let row = 0; row < segment.size; row++)
          if (!shared?.[row] && isClaim(segment.columns.types[row])) rows.push(row);
        return rows;
      });
    const theirs = new Set(unshared(other, this).map(({ path, blob }) => blob + path));
    return onePerId(unshared(this, other).filter(({ path, blob }) => !theirs.has(blob + path)));
  }

  /** What could not be read, by path and line. */
  problems(): (Problem & { path: string })[] {
    const found = this.#parts.flatMap(({ segment, keep }) =>
      rowsWhere(segment.columns.types, ROW.problem)
        .filter((row) => keep[row])
        .map((row) => ({ ...segment.record(row), path: segment.path(row) })),
    );
    return found.sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : a.line - b.line));
  }

  /** The searchable rows: the live ones, or with `all` the closed ones too. */
  segments(all: boolean): (CuedSegment & { segment: Segment; entry(row: number): Entry })[] {
    const closed = all ? null : this.timeline.closed();
    return this.#parts.map((part) => {
      const { segment, keep, dates } = part;
      const { types } = segment.columns;
      const visible = derived(part, all ? "claims" : "live", () => {
        const flags = keep.slice();
        for (const type of [ROW.blank, ROW.tombstone, ROW.keeping, ROW.purge, ROW.problem])
          for (const row of rowsWhere(types, type)) flags[row] = 0;
        if (closed?.size) for (let row = 0; row < flags.length; row++) if (closed.has(segment.id(row))) flags[row] = 0;
        return flags;
      });
      return {
        postings: segment.postings,
        cues: segment.cues,
        segment,
        visible,
        created: dates,
        entry: (row) => new LazyRecord<Snapshot, MemoryRecord | Reading>(this, part, row),
      };
    });
  }
}
