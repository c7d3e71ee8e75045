/** The page's indexes, of words and of cues. They are made in slices, so that none holds up a keystroke. */

import { type CuedSegment, cueTerm } from "../model/cues/cue.js";
import { cuesOf } from "../model/cues/memory-cues.js";
import { cached } from "../model/lists.js";
import { documentOf, type Findable } from "../model/record/searchable.js";
import type { ReportEntry } from "../model/report/data.js";
import { buildPostings, type Postings, postingsOfTerms } from "../model/search/postings.js";
import type { Standing } from "./standing.js";

/** A slice is full at this many characters, which take some 15 ms to index. */
const SLICE_SIZE = 100_000;

/** `age` is its place among the day's entries, oldest first. */
export type Row = ReportEntry & { age: number; live: boolean };

export interface Segment extends CuedSegment {
  entry(row: number): Row;
}

interface Slice {
  records: Findable[];
  size: number;
  words?: Postings;
  cues?: Postings;
}

const slices: Slice[] = [];
/** By record and not by id: each text that a memory has had is a row of its own, and serves every day that it stood. */
const places = new Map<Findable, { slice: number; row: number }>();
let latest: { standing: Standing; all: boolean; segments: Segment[] } | undefined;

function placeOf(record: Findable): { slice: number; row: number } {
  return cached(places, record, () => {
    const last = slices.at(-1);
    if (!last || last.size >= SLICE_SIZE) slices.push({ records: [], size: 0 });
    const slice = slices[slices.length - 1];
    slice.size += record.type === "memory" ? record.title.length + record.body.length : record.habit.length;
    slice.words = slice.cues = undefined;
    return { slice: slices.length - 1, row: slice.records.push(record) - 1 };
  });
}

function wordsIn(slice: Slice): Postings {
  slice.words ??= buildPostings(slice.records.map(documentOf));
  return slice.words;
}

function cuesIn(slice: Slice): Postings {
  const terms = (record: Findable): string[] =>
    record.type === "memory" && record.primitive !== "summary" ? cuesOf(record).map(cueTerm) : [];
  slice.cues ??= postingsOfTerms(slice.records.map(terms));
  return slice.cues;
}

/** The indexes in which a day's live entries, or `all` of its entries, are visible. */
export function segmentsOf(standing: Standing, all: boolean): Segment[] {
  if (latest?.standing !== standing || latest.all !== all) latest = { standing, all, segments: masked(standing, all) };
  return latest.segments;
}

function masked(standing: Standing, all: boolean): Segment[] {
  const placed = standing.entries.map(({ record }) => placeOf(record));
  const parts = slices.map(({ records: { length } }) => ({
    visible: new Uint8Array(length),
    created: new Float64Array(length),
    ages: new Uint32Array(length),
  }));
  standing.entries.forEach(({ id, created, leftOut }, age) => {
    const { slice, row } = placed[age];
    parts[slice].visible[row] = Number(!leftOut && (all || standing.isLive(id)));
    parts[slice].created[row] = created;
    parts[slice].ages[row] = age;
  });
  return parts.map(({ visible, created, ages }, i) => ({
    visible,
    created,
    get postings() {
      return wordsIn(slices[i]);
    },
    get cues() {
      return cuesIn(slices[i]);
    },
    entry(row) {
      const entry = standing.entries[ages[row]];
      return { ...entry, age: ages[row], live: standing.isLive(entry.id) };
    },
  }));
}

/** Builds a day's indexes between the reader's actions. What is asked for sooner is built then. */
export async function indexAhead(standing: Standing): Promise<void> {
  const pause = (): Promise<void> => new Promise((resume) => setTimeout(resume));
  await pause();
  segmentsOf(standing, false);
  for (const build of [wordsIn, cuesIn]) {
    for (const slice of slices) {
      await pause();
      build(slice);
    }
  }
}
