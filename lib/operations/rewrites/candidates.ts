import { cached } from "../../model/lists.js";
import { LEAST_OVERLAP } from "../../model/rule/likeness.js";
import { holders } from "../../model/search/corpus.js";
import { ROW, rowsWhere } from "../../storage/digest/segment.js";
import { aimsAt, keyOf, mostOverlap, type Sketch, type SketchKey, shareKey } from "../../storage/digest/sketch.js";
import { byAge, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { onePerId } from "../../storage/snapshot/lazy-record.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";

/** A memory, stored or about to be, whose rivals are wanted. */
export interface Sought {
  id: string;
  created: number;
  sketch: Sketch;
  terms: Iterable<string>;
  /** No rival written after this is wanted. */
  until?: number;
}

type Segment = ReturnType<Snapshot["segments"]>[number];

/** A live memory, by its place in the digest. */
interface Listed extends Sketch {
  segment: Segment;
  created: number;
  /** The last search that met it. */
  met: number;
  entry: MemoryEntry | undefined;
}

/** The memories that are listed under a term. */
interface Term {
  key: number;
  /** Those that hold it, unless they are a crowd. */
  rare: readonly Listed[];
  /** Those that hold it, once one that speaks against it has asked. */
  all: readonly Listed[] | undefined;
  /** Those that speak against it. */
  aiming: readonly Listed[];
}

/** What is known of one column of keys. */
interface Keyed {
  crowds: Map<number, readonly Listed[]>;
  /** One for each segment, or none yet. */
  indexes: ((value: number) => number[])[];
}

/** A term that more memories hold says little about any of them. */
const CROWD = 32;
/** A text that keeps half of another's terms nearly always keeps one of this many. */
const RAREST_TERMS = 6;
const SCANS_BEFORE_INDEX = 100;
const SHARED_KEYS = ["titles", "subjects", "openings", "endings"] as const;
const NOBODY: readonly Listed[] = [];

/** Whether one may close the other: they have one subject, or one speaks against what the other holds. */
export function areOnOneMatter(a: Sketch, b: Sketch): boolean {
  return shareKey("subjects", a, b) || aimsAt(a, b) || aimsAt(b, a);
}

/** Higher for likelier rivals; 0 for two memories that are not worth reading. */
export function likelihood(a: Sketch, b: Sketch): number {
  const overlap = mostOverlap(a, b);
  if (shareKey("titles", a, b) || areOnOneMatter(a, b)) return 1 + overlap;
  return overlap >= LEAST_OVERLAP ? overlap : 0;
}

function entryOf(listed: Listed): MemoryEntry {
  listed.entry ??= listed.segment.entry(listed.row) as MemoryEntry;
  return listed.entry;
}

/** Finds the rows that hold a hash other than 0. Rows are chained in flat arrays, as a list for each value costs more. */
function indexOf(column: Uint32Array): (value: number) => number[] {
  const firsts = new Int32Array(column.length + 1).fill(-1);
  const nexts = new Int32Array(column.length);
  for (let row = column.length - 1; row >= 0; row--) {
    if (!column[row]) continue;
    const chain = column[row] % firsts.length;
    nexts[row] = firsts[chain];
    firsts[chain] = row;
  }
  return (value) => {
    const rows: number[] = [];
    for (let row = firsts[value % firsts.length]; row !== -1; row = nexts[row])
      if (column[row] === value) rows.push(row);
    return rows;
  };
}

/** Finds the live memories that a memory may rival. What it finds never depends on the order of the digest's rows. */
export class Candidates {
  readonly #segments: Segment[];
  readonly #listed: (Listed | undefined)[][];
  readonly #terms = new Map<string, Term>();
  readonly #keyed = new Map<SketchKey, Keyed>();
  #scans = 0;
  #searches = 0;

  constructor(snapshot: Snapshot) {
    this.#segments = snapshot.segments(false);
    this.#listed = this.#segments.map(({ visible }) => new Array(visible.length));
  }

  /** The live memories among some rows of each segment, oldest first where they are a crowd. */
  #list(rows: readonly (readonly number[])[]): readonly Listed[] {
    const list: Listed[] = [];
    for (let at = 0; at < rows.length; at++) {
      const segment = this.#segments[at];
      const listed = this.#listed[at];
      const { columns, created, visible } = segment;
      for (const row of rows[at]) {
        if (!visible[row] || columns.types[row] !== ROW.memory) continue;
        listed[row] ??= { columns, row, segment, created: created[row], met: 0, entry: undefined };
        list.push(listed[row]);
      }
    }
    return list.length > CROWD ? list.sort((a, b) => a.created - b.created || byAge(entryOf(a), entryOf(b))) : list;
  }

  /** Gives nobody for up to `ignored` rows. */
  #withKey(key: SketchKey, value: number, ignored = 0): readonly Listed[] {
    if (!value) return NOBODY;
    const keyed = cached(this.#keyed, key, (): Keyed => ({ crowds: new Map(), indexes: [] }));
    const crowd = keyed.crowds.get(value);
    if (crowd) return crowd;
    // A few lookups are cheaper as scans than an index is, but few rows have a target.
    if (!keyed.indexes.length && (key === "targets" || ++this.#scans > SCANS_BEFORE_INDEX))
      keyed.indexes = this.#segments.map(({ columns }) => indexOf(columns[key]));
    const rows = this.#segments.map(({ columns }, at) => keyed.indexes[at]?.(value) ?? rowsWhere(columns[key], value));
    const count = countOf(rows);
    if (count <= ignored) return NOBODY;
    const list = this.#list(rows);
    if (count > CROWD) keyed.crowds.set(value, list);
    return list;
  }

  #learn(term: string): Term {
    const key = keyOf(term);
    const rows = this.#segments.map((segment) => holders(segment, term, CROWD));
    const known = {
      key,
      rare: countOf(rows) > CROWD ? NOBODY : this.#list(rows),
      aiming: this.#withKey("targets", key),
      all: undefined,
    };
    this.#terms.set(term, known);
    return known;
  }

  /** The lists that the rivals of a memory are in. */
  #listsFor({ sketch: { columns, row }, terms }: Sought): (readonly Listed[])[] {
    // Most keys of a stored memory are its alone.
    const own = Number(this.#segments.some((segment) => segment.columns === columns));
    const lists = SHARED_KEYS.map((key) => this.#withKey(key, columns[key][row], own));
    const rare: (readonly Listed[])[] = [];
    for (const term of terms) {
      const known = this.#terms.get(term) ?? this.#learn(term);
      const first = known.rare[0];
      // A term that it alone holds leads nowhere, and takes no place.
      if (first && (known.rare.length > 1 || first.columns !== columns || first.row !== row)) rare.push(known.rare);
      if (known.aiming.length) lists.push(known.aiming);
      if (known.key !== columns.targets[row]) continue;
      known.all ??= this.#list(this.#segments.map((segment) => holders(segment, term)));
      lists.push(known.all);
    }
    if (rare.length > RAREST_TERMS) rare.sort((a, b) => a.length - b.length).splice(RAREST_TERMS);
    lists.push(...rare);
    return lists;
  }

  /**
   * The `most` likeliest rivals that pass the test, likeliest first. Of a crowd that shares a key, only those written
   * nearest in time are looked at, so the work for one memory is bounded.
   */
  of(sought: Sought, most: number, accept: (entry: MemoryEntry) => boolean): MemoryEntry[] {
    const { sketch, created, until = Number.POSITIVE_INFINITY } = sought;
    const search = ++this.#searches;
    const reach = Math.max(CROWD, most);
    const found: { entry: MemoryEntry; score: number; distance: number }[] = [];
    for (const list of this.#listsFor(sought)) {
      const place = list.length > reach ? placeOf(list, sought) : 0;
      for (let at = Math.max(0, place - reach), end = Math.min(list.length, place + reach); at < end; at++) {
        const listed = list[at];
        if (listed.met === search || listed.created > until) continue;
        listed.met = search;
        const score = likelihood(sketch, listed);
        if (!score) continue;
        const entry = entryOf(listed);
        if (entry.id !== sought.id && accept(entry))
          found.push({ entry, score, distance: Math.abs(entry.created - created) });
      }
    }
    if (!found.length) return [];
    found.sort((a, b) => b.score - a.score || a.distance - b.distance || byAge(b.entry, a.entry));
    return onePerId(found.slice(0, most).map(({ entry }) => entry));
  }
}

function countOf(rows: readonly (readonly number[])[]): number {
  return rows.reduce((sum, { length }) => sum + length, 0);
}

/** How many of a list, oldest first, are older than this memory. */
function placeOf(list: readonly Listed[], sought: Sought): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (byAge(entryOf(list[middle]), sought) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
