import { isStopWord } from "./english.js";
import { scan } from "./tokenizer.js";

/** The searchable text of one memory. */
export interface Document {
  title: string;
  body: string;
  tags: readonly string[];
  /** Phrases for the tasks that it bears on. */
  when?: readonly string[];
}

/** An inverted index in flat values, which can be written out and mapped back without parsing. */
export interface Postings {
  /** Every term in code-unit order, each followed by a newline. */
  vocabulary: string;
  /** Where each term starts in `vocabulary`, and a last entry for its end. */
  termStarts: Uint32Array;
  /** Where each term's runs start in `runs`, and a last entry for their end. */
  runStarts: Uint32Array;
  /**
   * For each term, one run for each row that holds it, by ascending row. A run is a header (`row << COUNT_BITS | count`)
   * followed by `count` ascending places (`line << POSITION_BITS | position`).
   */
  runs: Uint32Array;
  /** Where present, a stretch of `runs` holds nothing until this has been called for it. */
  fetchRuns?(start: number, end: number): void;
  /** Where present, this reads one term without the whole of `vocabulary`. */
  readTerm?(index: number): string;
  /** The number of terms in each row; 0 for a row that is not searchable. */
  lengths: Uint32Array;
  /** How many rows are searchable, and the sum of their lengths. */
  totals: Float64Array;
}

export const COUNT_BITS = 8;
/** The mask of a header's count, and so the most places a run keeps: the score has long stopped rising by then. */
export const MAX_COUNT = (1 << COUNT_BITS) - 1;
export const POSITION_BITS = 12;
/** A place names its field by its line: the `when` phrases, the title, the tags, then the lines of the body. */
export const WHEN_LINE = 0;
export const TITLE_LINE = 1;
export const TAGS_LINE = 2;
export const FIRST_BODY_LINE = 3;
const POSITION_MASK = (1 << POSITION_BITS) - 1;
const LAST_LINE = 2 ** (32 - POSITION_BITS) - 1;

/** Indexes documents by their array index. A null holds its row and is never found. */
export function buildPostings(documents: readonly (Document | null)[]): Postings {
  const lists = new Map<string, RunList>();
  const lengths = new Uint32Array(documents.length);
  let row = 0;
  let line = 0;
  const record = (term: string, position: number): void => {
    lengths[row]++;
    const list = listFor(lists, term);
    if (list.row !== row) openRun(list, row);
    // A stop word only ever decides whether a row is found, and on which line; its repeats would double the index.
    else if (list.stopWord && list.values[list.size - 1] >>> POSITION_BITS >= FIRST_BODY_LINE) return;
    if ((list.values[list.header] & MAX_COUNT) < MAX_COUNT) {
      addPlace(list, (line << POSITION_BITS) | (position & POSITION_MASK));
    }
  };
  for (const document of documents) {
    if (document) {
      line = WHEN_LINE;
      if (document.when) scan(document.when.join(" "), record);
      line = TITLE_LINE;
      scan(document.title, record);
      line = TAGS_LINE;
      scan(document.tags.join(" "), record);
      for (const text of document.body.split("\n")) {
        line = Math.min(line + 1, LAST_LINE);
        if (text) scan(text, record);
      }
    }
    row++;
  }
  return flatten(lists, lengths);
}

/** Indexes rows by terms that are given whole, and hold no line break. */
export function postingsOfTerms(rows: readonly (readonly string[])[]): Postings {
  const lists = new Map<string, RunList>();
  for (const [row, terms] of rows.entries()) for (const term of new Set(terms)) openRun(listFor(lists, term), row);
  return flatten(lists, new Uint32Array(rows.length));
}

/** Joins the kept rows of several indexes, renumbered in order. Equal to building from their documents afresh. */
export function mergePostings(parts: readonly { postings: Postings; keep: Uint8Array }[]): Postings {
  for (const { postings } of parts) postings.fetchRuns?.(0, postings.runs.length);
  const lengths: number[] = [];
  const readers = parts.map(({ postings, keep }) => ({
    postings,
    keep,
    renumbered: postings.lengths.map((length, row) => (keep[row] ? lengths.push(length) - 1 : 0)),
    terms: postings.vocabulary.split("\n").slice(0, -1),
    index: 0,
  }));
  // Written straight into its place: as lists on the heap, the runs of a large store would not fit.
  const merged = new Uint32Array(parts.reduce((sum, { postings }) => sum + postings.runs.length, 0));
  const terms: string[] = [];
  const starts = [0];
  let size = 0;
  for (const term of [...new Set(readers.flatMap((reader) => reader.terms))].sort()) {
    for (const reader of readers) {
      if (reader.terms[reader.index] !== term) continue;
      const { runs, runStarts } = reader.postings;
      const index = reader.index++;
      for (let at = runStarts[index], next = at; at < runStarts[index + 1]; at = next) {
        const count = runs[at] & MAX_COUNT;
        const row = runs[at] >>> COUNT_BITS;
        next = at + 1 + count;
        if (!reader.keep[row]) continue;
        merged[size++] = (reader.renumbered[row] << COUNT_BITS) | count;
        for (let place = at + 1; place < next; place++) merged[size++] = runs[place];
      }
    }
    if (size === starts[terms.length]) continue;
    terms.push(term);
    starts.push(size);
  }
  return postingsOf(terms, Uint32Array.from(starts), merged.subarray(0, size), Uint32Array.from(lengths));
}

export function termCount(postings: Postings): number {
  return postings.termStarts.length - 1;
}

export function termAt(postings: Postings, index: number): string {
  if (postings.readTerm) return postings.readTerm(index);
  const { vocabulary, termStarts } = postings;
  return vocabulary.slice(termStarts[index], termStarts[index + 1] - 1);
}

/** The index of the first term that does not sort before `term`; `termCount` if there is none. */
export function seekTerm(postings: Postings, term: string): number {
  let low = 0;
  let high = termCount(postings);
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (termAt(postings, middle) < term) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The runs of one term while they are being collected. */
interface RunList {
  values: number[];
  size: number;
  /** The row of the open run, and where its header is. */
  row: number;
  header: number;
  stopWord: boolean;
}

function listFor(lists: Map<string, RunList>, term: string): RunList {
  let list = lists.get(term);
  if (!list) {
    list = { values: [0], size: 0, row: -1, header: 0, stopWord: isStopWord(term) };
    lists.set(term, list);
  }
  return list;
}

function openRun(list: RunList, row: number): void {
  list.row = row;
  list.header = list.size;
  list.values[list.size++] = row << COUNT_BITS;
}

function addPlace(list: RunList, place: number): void {
  list.values[list.header]++;
  list.values[list.size++] = place;
}

function flatten(lists: Map<string, RunList>, lengths: Uint32Array): Postings {
  const sorted = [...lists.keys()].sort();
  const runStarts = new Uint32Array(sorted.length + 1);
  let size = 0;
  for (const list of lists.values()) size += list.size;
  const runs = new Uint32Array(size);
  sorted.forEach((term, index) => {
    const list = listFor(lists, term);
    runs.set(list.values, runStarts[index]);
    runStarts[index + 1] = runStarts[index] + list.size;
  });
  return postingsOf(sorted, runStarts, runs, lengths);
}

function postingsOf(
  sorted: readonly string[],
  runStarts: Uint32Array,
  runs: Uint32Array,
  lengths: Uint32Array,
): Postings {
  const termStarts = new Uint32Array(sorted.length + 1);
  sorted.forEach((term, index) => {
    termStarts[index + 1] = termStarts[index] + term.length + 1;
  });
  const totals = Float64Array.of(
    lengths.filter(Boolean).length,
    lengths.reduce((sum, length) => sum + length, 0),
  );
  return { vocabulary: [...sorted, ""].join("\n"), termStarts, runStarts, runs, lengths, totals };
}
