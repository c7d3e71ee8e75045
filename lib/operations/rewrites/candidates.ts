import { KIND, listOf } from "../../storage/digest/key-lists.js";
import { ROW, rowsWhere, type Segment } from "../../storage/digest/segment.js";
import { likelihood, SKETCH_WIDTH, type Sketch } from "../../storage/digest/sketch.js";
import { compareIds, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { onePerId } from "../../storage/snapshot/lazy-record.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";

/** A memory, stored or about to be, whose rivals are wanted. */
export interface Sought {
  id: string;
  created: number;
  /** The date that its file states, by which lists are ordered; 0 for none. */
  stated: number;
  sketch: Sketch;
  keys: ArrayLike<number>;
}

/** One segment's lists. A memory's place is its row plus `first`, which tells the segments apart. */
interface Shelf {
  segment: Segment;
  first: number;
  visible: Uint8Array;
  created: Float64Array;
  listKeys: Uint32Array;
  listShares: Uint32Array;
  listStarts: Uint32Array;
  sketches: Int32Array;
  entry(row: number): unknown;
}

/** The rows under one key in one segment, from `start` to `end` of `rows`. */
interface List {
  shelf: Shelf;
  rows: Uint32Array;
  start: number;
  end: number;
}

/** One search for rivals, and the likely ones that it has met. */
interface Search {
  sought: Sought;
  until: number;
  found: { shelf: Shelf; row: number; score: number; created: number }[];
}

/** A term that more memories hold says little about any of them. */
const CROWD = 32;
/** A text that keeps half of another's terms nearly always keeps one of this many. */
const RAREST_TERMS = 6;

function inListOrder(a: Segment, i: number, b: Segment, j: number): number {
  return a.stated(i) - b.stated(j) || compareIds(a.id(i), b.id(j));
}

/** Where in a list the memories end that are older than this one. */
function placeOf({ shelf: { segment }, rows, start, end }: List, { stated, id }: Sought): number {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if ((segment.stated(rows[middle]) - stated || compareIds(segment.id(rows[middle]), id)) < 0) start = middle + 1;
    else end = middle;
  }
  return start;
}

/** How many live memories the lists hold, counted no further than past a crowd. */
function liveCount(lists: readonly List[]): number {
  let count = 0;
  for (let i = 0; i < lists.length; i++) {
    const { shelf, rows, start, end } = lists[i];
    for (let at = end - 1; at >= start && count <= CROWD; at--) count += shelf.visible[rows[at]];
  }
  return count;
}

/** Finds the live memories that a memory may rival. What it finds never depends on the order of the digest's rows. */
export class Candidates {
  readonly #shelves: Shelf[] = [];
  /** No list has more memories that are not live. */
  readonly #hidden: number = 0;
  /** For each place, the last search that met it. */
  readonly #met: Uint32Array;
  #searches = 0;

  constructor(snapshot: Snapshot) {
    let first = 0;
    for (const { segment, visible, created, entry } of snapshot.segments(false)) {
      const { listKeys, listShares, listStarts, sketches, types } = segment.columns;
      this.#shelves.push({ segment, first, visible, created, listKeys, listShares, listStarts, sketches, entry });
      this.#hidden += rowsWhere(visible, 0).filter((row) => types[row] === ROW.memory).length;
      first += segment.size;
    }
    this.#met = new Uint32Array(first);
  }

  /** How many memories are listed under a key, live or not. */
  #length(key: number): number {
    const shelves = this.#shelves;
    let length = 0;
    for (let i = 0; i < shelves.length; i++) {
      const shelf = shelves[i];
      const list = listOf(shelf.listKeys, shelf.listShares, key);
      if (list !== -1) length += shelf.listStarts[list + 1] - shelf.listStarts[list];
    }
    return length;
  }

  #listsOf(key: number): List[] {
    const lists: List[] = [];
    for (let i = 0; i < this.#shelves.length; i++) {
      const shelf = this.#shelves[i];
      const list = listOf(shelf.listKeys, shelf.listShares, key);
      if (list === -1) continue;
      const start = shelf.listStarts[list];
      const end = shelf.listStarts[list + 1];
      lists.push({ shelf, rows: shelf.segment.listRows(start, end), start, end });
    }
    return lists;
  }

  /** The keys of the terms that the fewest live memories hold, if those are no crowd. `own` of them is the one sought. */
  #rarest(keys: ArrayLike<number>, own: number): number[] {
    const rare: { key: number; count: number }[] = [];
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      let count = (key & KIND.mask) === KIND.term ? this.#length(key) : 0;
      if (this.#hidden && count > own && count <= CROWD + this.#hidden) count = liveCount(this.#listsOf(key));
      // A term that it alone holds leads nowhere, and takes no place.
      if (count > own && count <= CROWD) rare.push({ key, count });
    }
    if (rare.length > RAREST_TERMS) rare.sort((a, b) => a.count - b.count).length = RAREST_TERMS;
    return rare.map(({ key }) => key);
  }

  /** Meets the live memories in `rows` from `at` towards `end`, up to `most` of them. */
  #meet(
    { sought: { sketch }, until, found }: Search,
    shelf: Shelf,
    rows: ArrayLike<number>,
    at: number,
    end: number,
    most: number,
  ): void {
    const { visible, created, sketches, first } = shelf;
    const met = this.#met;
    const search = this.#searches;
    for (const step = at < end ? 1 : -1; most && at !== end; at += step) {
      const row = rows[at];
      if (!visible[row]) continue;
      most--;
      if (met[first + row] === search || created[row] > until) continue;
      met[first + row] = search;
      const score = likelihood(sketch.values, sketch.at, sketches, row * SKETCH_WIDTH);
      if (score) found.push({ shelf, row, score, created: created[row] });
    }
  }

  #meetAll(search: Search, key: number): void {
    const lists = this.#listsOf(key);
    for (let i = 0; i < lists.length; i++) {
      const { shelf, rows, start, end } = lists[i];
      this.#meet(search, shelf, rows, start, end, end - start);
    }
  }

  /** Meets the `reach` live memories of a crowd that are next older (`step` is -1) or next newer (1). */
  #meetNearest(search: Search, key: number, step: number, reach: number): void {
    const sides = this.#listsOf(key).flatMap((list) => {
      const at = placeOf(list, search.sought) - Number(step < 0);
      const end = step < 0 ? list.start - 1 : list.end;
      return at === end ? [] : [{ shelf: list.shelf, rows: list.rows, at, end }];
    });
    // Of several segments, the nearest of all goes first, until one is left.
    while (reach && sides.length > 1) {
      const side = sides.reduce((a, b) =>
        step * inListOrder(a.shelf.segment, a.rows[a.at], b.shelf.segment, b.rows[b.at]) < 0 ? a : b,
      );
      reach -= side.shelf.visible[side.rows[side.at]];
      this.#meet(search, side.shelf, side.rows, side.at, side.at + step, 1);
      side.at += step;
      if (side.at === side.end) sides.splice(sides.indexOf(side), 1);
    }
    if (sides.length === 1) this.#meet(search, sides[0].shelf, sides[0].rows, sides[0].at, sides[0].end, reach);
  }

  /**
   * The `most` likeliest rivals that pass the test and were written by `until`, likeliest first. Of a crowd that shares
   * a key, only those written nearest in time are looked at, so the work for one memory is bounded.
   */
  of(sought: Sought, most: number, accept: (entry: MemoryEntry) => boolean, until = Infinity): MemoryEntry[] {
    const { id, created, stated, sketch, keys } = sought;
    const found: Search["found"] = [];
    const search = { sought, until, found };
    this.#searches++;
    const reach = Math.max(CROWD, most);
    const own = Number(this.#shelves.some(({ sketches }) => sketches === sketch.values));
    for (let i = 0; i < keys.length; i++) {
      const isShared = (keys[i] & KIND.mask) === KIND.shared;
      // What speaks against a term meets those that hold it, and the reverse.
      const key = isShared ? keys[i] : keys[i] ^ KIND.against;
      const length = this.#length(key);
      if (length > reach) {
        this.#meetNearest(search, key, -1, reach);
        if (until > stated) this.#meetNearest(search, key, 1, reach);
      } else if (length > (isShared ? own : 0)) this.#meetAll(search, key);
    }
    for (const key of this.#rarest(keys, own)) this.#meetAll(search, key);

    found.sort(
      (a, b) =>
        b.score - a.score ||
        Math.abs(a.created - created) - Math.abs(b.created - created) ||
        b.created - a.created ||
        compareIds(b.shelf.segment.id(b.row), a.shelf.segment.id(a.row)),
    );
    const likeliest: MemoryEntry[] = [];
    for (let i = 0; i < found.length && likeliest.length < most; i++) {
      const { shelf, row } = found[i];
      if (shelf.segment.id(row) === id) continue;
      const entry = shelf.entry(row) as MemoryEntry;
      if (accept(entry)) likeliest.push(entry);
    }
    return onePerId(likeliest);
  }
}
