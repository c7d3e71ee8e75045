import { addTo, cached } from "../../model/lists.js";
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
  terms: ReadonlySet<string>;
}

type Segment = ReturnType<Snapshot["segments"]>[number];

/** A live memory, by its place in the digest. */
interface Listed extends Sketch {
  segment: Segment;
  created: number;
  /** The last search that met it. */
  met: number;
  entry?: MemoryEntry;
}

/** A term that more memories hold says little about any of them. */
const CROWD = 64;
/** With this many terms that are not crowded, a near copy shares one. */
const RARE_TERMS_NEEDED = 4;
const SCANS_BEFORE_INDEX = 400;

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

/** Finds the live memories that a memory may rival. What it finds never depends on the order of the digest's rows. */
export class Candidates {
  readonly #segments: Segment[];
  readonly #listed: Map<number, Listed>[];
  readonly #rows = new Map<string, number[][]>();
  readonly #lists = new Map<string, Listed[]>();
  readonly #byKey = new Map<Uint32Array, Map<number, number[]>>();
  #scans = 0;
  #searches = 0;

  constructor(snapshot: Snapshot) {
    this.#segments = snapshot.segments(false);
    this.#listed = this.#segments.map(() => new Map());
  }

  /** For each segment, the rows that hold a term; with `most`, it may stop once it has found more. */
  #holders(term: string, most?: number): number[][] {
    return cached(this.#rows, `${most} ${term}`, () => this.#segments.map((segment) => holders(segment, term, most)));
  }

  #count(term: string, most?: number): number {
    return this.#holders(term, most).reduce((sum, rows) => sum + rows.length, 0);
  }

  #rowsWhere(column: Uint32Array, value: number): number[] {
    if (++this.#scans < SCANS_BEFORE_INDEX) return rowsWhere(column, value);
    const index = cached(this.#byKey, column, () => {
      const rows = new Map<number, number[]>();
      for (let row = 0; row < column.length; row++) if (column[row]) addTo(rows, column[row], row);
      return rows;
    });
    return index.get(value) ?? [];
  }

  /** The live memories among some rows of each segment, oldest first where they are a crowd. */
  #list(name: string, rowsOf: () => number[][]): Listed[] {
    return cached(this.#lists, name, () => {
      const list: Listed[] = [];
      rowsOf().forEach((rows, at) => {
        const segment = this.#segments[at];
        const { columns, created, visible } = segment;
        for (const row of rows) {
          if (!visible[row] || columns.types[row] !== ROW.memory) continue;
          list.push(cached(this.#listed[at], row, () => ({ columns, row, segment, created: created[row], met: 0 })));
        }
      });
      return list.length > CROWD ? list.sort((a, b) => a.created - b.created || byAge(entryOf(a), entryOf(b))) : list;
    });
  }

  #withKey(key: SketchKey, value: number): Listed[] {
    if (!value) return [];
    return this.#list(`${key} ${value}`, () =>
      this.#segments.map(({ columns }) => this.#rowsWhere(columns[key], value)),
    );
  }

  /** The terms to look under: the rare ones, and as many of the rarest others as make up for too few. */
  #tellingTerms({ sketch: { columns, row }, terms }: Sought): Listed[][] {
    const rare = [...terms].filter((term) => this.#count(term, CROWD) <= CROWD);
    const crowded = [...terms].filter((term) => !rare.includes(term));
    const lacking = Math.min(RARE_TERMS_NEEDED, Math.ceil(terms.size * (1 - LEAST_OVERLAP)) + 1) - rare.length;
    const rarest = lacking > 0 ? crowded.sort((a, b) => this.#count(a) - this.#count(b)).slice(0, lacking) : [];
    const target = crowded.filter((term) => keyOf(term) === columns.targets[row]);
    return [
      ...rare.map((term) => this.#list(term, () => this.#holders(term, CROWD))),
      ...[...rarest, ...target].map((term) => this.#list(term, () => this.#holders(term))),
    ];
  }

  /**
   * The `most` likeliest rivals that pass the test, likeliest first. Of a crowd that shares a term or a key, only those
   * written nearest in time are looked at, so the work for one memory is bounded.
   */
  of(sought: Sought, most: number, accept: (entry: MemoryEntry) => boolean): MemoryEntry[] {
    const { sketch, terms, created } = sought;
    const lists = [
      ...(["titles", "subjects"] as const).map((key) => this.#withKey(key, sketch.columns[key][sketch.row])),
      ...[...terms].map((term) => this.#withKey("targets", keyOf(term))),
      ...this.#tellingTerms(sought),
    ];
    const search = ++this.#searches;
    const reach = Math.max(CROWD, most);
    const found: { entry: MemoryEntry; score: number; distance: number }[] = [];
    for (const list of lists) {
      const place = list.length > reach ? placeOf(list, sought) : 0;
      for (let at = Math.max(0, place - reach), end = Math.min(list.length, place + reach); at < end; at++) {
        const listed = list[at];
        if (listed.met === search) continue;
        listed.met = search;
        const score = likelihood(sketch, listed);
        if (!score) continue;
        const entry = entryOf(listed);
        if (entry.id !== sought.id && accept(entry))
          found.push({ entry, score, distance: Math.abs(entry.created - created) });
      }
    }
    found.sort((a, b) => b.score - a.score || a.distance - b.distance || byAge(b.entry, a.entry));
    // Files may share an id, and the first path speaks for them.
    return onePerId(found.slice(0, most).map(({ entry }) => entry));
  }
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
