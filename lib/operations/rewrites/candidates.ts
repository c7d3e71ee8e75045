import { firstAtLeast } from "../../model/lists.js";
import { KIND } from "../../storage/digest/key-lists.js";
import type { Segment } from "../../storage/digest/segment.js";
import { likelihood, SKETCH_WIDTH, type Sketch } from "../../storage/digest/sketch.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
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
  listStarts: Uint32Array;
  sketches: Uint32Array;
  entry(row: number): unknown;
}

/** The rows under one key in one segment, from `start` to `end` of `rows`. */
interface List {
  shelf: Shelf;
  rows: Uint32Array;
  start: number;
  end: number;
}

interface Met {
  shelf: Shelf;
  row: number;
}

/** A term that more memories hold says little about any of them. */
const CROWD = 32;
/** A text that keeps half of another's terms nearly always keeps one of this many. */
const RAREST_TERMS = 6;

function compareIds(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function inListOrder({ shelf: a, row: i }: Met, { shelf: b, row: j }: Met): number {
  return a.segment.stated(i) - b.segment.stated(j) || compareIds(a.segment.id(i), b.segment.id(j));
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
  /** For each place, the last search that met it. */
  readonly #met: Uint32Array;
  #searches = 0;

  constructor(snapshot: Snapshot) {
    let first = 0;
    for (const { segment, visible, created, entry } of snapshot.segments(false)) {
      const { listKeys, listStarts, sketches } = segment.columns;
      this.#shelves.push({ segment, first, visible, created, listKeys, listStarts, sketches, entry });
      first += segment.size;
    }
    this.#met = new Uint32Array(first);
  }

  #listsOf(key: number): List[] {
    const lists: List[] = [];
    for (let i = 0; i < this.#shelves.length; i++) {
      const shelf = this.#shelves[i];
      const index = firstAtLeast(shelf.listKeys, key);
      if (shelf.listKeys[index] !== key) continue;
      const start = shelf.listStarts[index];
      const end = shelf.listStarts[index + 1];
      lists.push({ shelf, rows: shelf.segment.listRows(start, end), start, end });
    }
    return lists;
  }

  /** Meets the live memories of the lists: of a crowd, the `reach` on either side of the one sought. */
  #walk(lists: readonly List[], sought: Sought, reach: number, meet: (shelf: Shelf, row: number) => void): void {
    let length = 0;
    for (let i = 0; i < lists.length; i++) length += lists[i].end - lists[i].start;
    for (let step = 1; step >= (length > reach ? -1 : 1); step -= 2) {
      // Several segments may each have as many on one side, and then only the nearest of all count.
      const side: Met[] | null = length > reach && lists.length > 1 ? [] : null;
      for (let i = 0; i < lists.length; i++) {
        const { shelf, rows, start, end } = lists[i];
        let at = length > reach ? placeOf(lists[i], sought) - Number(step < 0) : start;
        for (let left = reach; left && at >= start && at < end; at += step) {
          if (!shelf.visible[rows[at]]) continue;
          left--;
          if (side) side.push({ shelf, row: rows[at] });
          else meet(shelf, rows[at]);
        }
      }
      if (side && side.length > reach) side.sort((a, b) => step * inListOrder(a, b)).length = reach;
      for (const { shelf, row } of side ?? []) meet(shelf, row);
    }
  }

  /**
   * The `most` likeliest rivals that pass the test and were written by `until`, likeliest first. Of a crowd that shares
   * a key, only those written nearest in time are looked at, so the work for one memory is bounded.
   */
  of(sought: Sought, most: number, accept: (entry: MemoryEntry) => boolean, until = Infinity): MemoryEntry[] {
    const { id, created, sketch, keys } = sought;
    const search = ++this.#searches;
    const met = this.#met;
    const found: (Met & { score: number; created: number })[] = [];
    const other = { ...sketch };
    const meet = (shelf: Shelf, row: number): void => {
      if (met[shelf.first + row] === search || shelf.created[row] > until) return;
      met[shelf.first + row] = search;
      other.values = shelf.sketches;
      other.at = row * SKETCH_WIDTH;
      const score = likelihood(sketch, other);
      if (score) found.push({ shelf, row, score, created: shelf.created[row] });
    };
    const reach = Math.max(CROWD, most);
    const isStored = this.#shelves.some(({ sketches }) => sketches === sketch.values);
    const rare: { lists: List[]; count: number }[] = [];
    for (let i = 0; i < keys.length; i++) {
      const kind = keys[i] & KIND.mask;
      // What speaks against a term meets those that hold it, and the reverse.
      const lists = this.#listsOf(kind === KIND.shared ? keys[i] : keys[i] ^ KIND.against);
      if (lists.length) this.#walk(lists, sought, reach, meet);
      if (kind !== KIND.term) continue;
      const holders = this.#listsOf(keys[i]);
      const count = liveCount(holders);
      // A term that it alone holds leads nowhere, and takes no place.
      if (count > Number(isStored) && count <= CROWD) rare.push({ lists: holders, count });
    }
    rare.sort((a, b) => a.count - b.count);
    for (const { lists } of rare.slice(0, RAREST_TERMS)) this.#walk(lists, sought, Infinity, meet);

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
    return likeliest.length > 1 ? onePerId(likeliest) : likeliest;
  }
}
