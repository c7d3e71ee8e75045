import type { NamedPath } from "../../model/cues/named-paths.js";
import type { Problem, StoreRecord } from "../../model/record/records.js";
import type { Postings } from "../../model/search/postings.js";
import { fnv1a } from "../../model/text/same-text.js";
import type { Link } from "../../model/time/timeline.js";
import { type Blocks, type Columns, defineLazily } from "./blocks.js";
import type { KeyLists } from "./key-lists.js";

/** What a row holds. A file that holds nothing still has a row, so that it is not read again. */
export const ROW = {
  blank: 0,
  memory: 1,
  summary: 2,
  reading: 3,
  tombstone: 4,
  problem: 5,
  keeping: 6,
  purge: 7,
} as const;

/** What is known of a memory without reading it, a bit each. */
export const FACT = { nothingToMask: 1, cued: 2, fencedMarkers: 4, badExpiry: 8 } as const;

export const ID_LENGTH = 12;
export const BLOB_BYTES = 20;
/** Size, mtime, ctime and inode. */
export const STAT_FIELDS = 4;

export type SegmentColumns = KeyLists & {
  /** Separated by NUL. Rows of one file are adjacent. */
  paths: Uint8Array;
  pathOffsets: Uint32Array;
  /** The `folderHash` of each file's folder. */
  folderHashes: Uint32Array;
  stats: Float64Array;
  /** Each file's git object id. */
  blobs: Uint8Array;
  types: Uint8Array;
  ids: Uint8Array;
  /** NaN where the file gives no date. */
  dates: Float64Array;
  /** Which section of a brief each memory belongs in, and its confidence in percent. */
  sections: Uint8Array;
  confidences: Uint8Array;
  /** A hash of each body, by which duplicates are found. */
  textHashes: Uint32Array;
  facts: Uint8Array;
  sketches: Int32Array;
  /** The keys that each memory is listed under. */
  keys: Uint32Array;
  keysOffsets: Uint32Array;
  /** JSON for each memory that has `namedPaths`. */
  named: Uint8Array;
  namedOffsets: Uint32Array;
  /** JSON: the few rows that close or order others, so that windows need no record parsed. */
  links: string;
  recordsOffsets: Uint32Array;
  /** JSON, one value a row. */
  records: Uint8Array;
};

const LARGE_VOCABULARY = 256 * 1024;
const BLOBS_BEFORE_ALL = 200;
const OFFSETS = { keys: "keysOffsets", named: "namedOffsets", records: "recordsOffsets" } as const;
export type Ragged = keyof typeof OFFSETS;

const POSTINGS_COLUMNS = ["vocabulary", "termStarts", "runStarts", "runs", "lengths", "totals"] as const;

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function folderHash(folder: string): number {
  return fnv1a(folder) >>> 2;
}

/** Where each of some stretches starts, and last where they end. */
export function offsetsOf(lengths: readonly number[]): Uint32Array {
  const offsets = new Uint32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) offsets[row + 1] = offsets[row] + lengths[row];
  return offsets;
}

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Parsed and tokenized records, a row each, in columns that go to and from disk unchanged. */
export class Segment {
  readonly columns: SegmentColumns;
  readonly postings: Postings;
  /** The rows by their cues: see `model/cues/cue.ts`. */
  readonly cues: Postings;
  readonly size: number;
  readonly links: [row: number, link: Link][];
  readonly #file: Blocks | undefined;
  #paths: string[] | undefined;
  #ids: string | undefined;
  #blobs: string | undefined;
  #blobsAsked = 0;
  #dates: Float64Array | undefined;

  constructor(columns: SegmentColumns, postings: Postings, cues: Postings, file?: Blocks) {
    this.columns = columns;
    this.postings = postings;
    this.cues = cues;
    this.size = columns.types.length;
    this.links = JSON.parse(columns.links);
    this.#file = file;
  }

  static fromCache(file: Blocks): Segment {
    const index = (prefix: string): Postings => {
      const runs = file.sparse[`${prefix}runs`] as Uint32Array;
      const postings = { runs, fetchRuns: (start: number, end: number): void => file.fetch(runs, start, end) };
      for (const name of POSTINGS_COLUMNS)
        if (name !== "runs") defineLazily(postings, name, () => file.columns[prefix + name]);
      return postings as Postings;
    };
    const cues = index("cues.");
    // A cue's term is long, and an event needs few.
    const bytes = file.sparse["cues.vocabulary"] as Uint8Array;
    if (!file.isWhole && bytes.length > LARGE_VOCABULARY) {
      cues.readTerm = (index) => {
        const offsets = file.columns["cues.termOffsets"] as Uint32Array;
        const [start, end] = [offsets[index], offsets[index + 1] - 1];
        file.fetch(bytes, start, end);
        return bufferOf(bytes).toString("utf8", start, end);
      };
    }
    return new Segment(file.columns as SegmentColumns, index("postings."), cues, file);
  }

  toCache(): Columns {
    this.#file?.fetch();
    const indexes = (["postings", "cues"] as const).flatMap((index) =>
      POSTINGS_COLUMNS.map((name) => [`${index}.${name}`, this[index][name]]),
    );
    const cueBytes = this.cues.vocabulary.split("\n").map((term) => Buffer.byteLength(term) + 1);
    return { ...this.columns, ...Object.fromEntries(indexes), "cues.termOffsets": offsetsOf(cueBytes) };
  }

  /** A column of which only the items from `start` to `end` may be used. */
  #part<N extends Exclude<keyof SegmentColumns, "links">>(name: N, start: number, end: number): SegmentColumns[N] {
    if (!this.#file) return this.columns[name];
    const column = this.#file.sparse[name];
    this.#file.fetch(column, start, end);
    return column as SegmentColumns[N];
  }

  #bytes(name: "paths" | "blobs", start: number, end: number): Buffer {
    const { buffer, byteOffset } = this.#part(name, start, end);
    return Buffer.from(buffer, byteOffset + start, end - start);
  }

  /** Every row's path. For a few rows, `path` is much cheaper. */
  get paths(): string[] {
    this.#paths ??= this.size ? bufferOf(this.columns.paths).toString().split("\0") : [];
    return this.#paths;
  }

  path(row: number): string {
    if (this.#paths) return this.#paths[row];
    const offsets = this.#part("pathOffsets", row, row + 2);
    return this.#bytes("paths", offsets[row], offsets[row + 1] - 1).toString();
  }

  #allIds(): string {
    this.#ids ??= bufferOf(this.columns.ids).toString("latin1");
    return this.#ids;
  }

  id(row: number): string {
    return this.#allIds().slice(row * ID_LENGTH, (row + 1) * ID_LENGTH);
  }

  rowsWithId(id: string): number[] {
    const rows: number[] = [];
    if (id.length !== ID_LENGTH) return rows;
    const ids = this.#allIds();
    for (let at = ids.indexOf(id); at !== -1; at = ids.indexOf(id, at + 1)) {
      if (at % ID_LENGTH === 0) rows.push(at / ID_LENGTH);
    }
    return rows;
  }

  blob(row: number): string {
    // A few are cheaper one by one.
    if (++this.#blobsAsked === BLOBS_BEFORE_ALL) this.#blobs = bufferOf(this.columns.blobs).toString("hex");
    const [start, end] = [row * BLOB_BYTES, (row + 1) * BLOB_BYTES];
    return this.#blobs?.slice(2 * start, 2 * end) ?? this.#bytes("blobs", start, end).toString("hex");
  }

  /** The `stats` column, of which only this row may be used. */
  statsAt(row: number): Float64Array {
    return this.#part("stats", row * STAT_FIELDS, (row + 1) * STAT_FIELDS);
  }

  modified(row: number): number {
    return Math.floor(this.statsAt(row)[row * STAT_FIELDS + 1]);
  }

  /** The date that the file states; 0 for none. */
  stated(row: number): number {
    this.#dates ??= this.columns.dates;
    return this.#dates[row] || 0;
  }

  /** The `listRows` column, of which only this stretch may be used. */
  listRows(start: number, end: number): Uint32Array {
    return this.#part("listRows", start, end);
  }

  /** A row's stretch of a column in which rows differ in length. */
  stretch<N extends Ragged>(name: N, row: number): SegmentColumns[N] {
    const offsets = this.#part(OFFSETS[name], row, row + 2);
    const [start, end] = [offsets[row], offsets[row + 1]];
    return this.#part(name, start, end).subarray(start, end) as SegmentColumns[N];
  }

  namedPaths(row: number): NamedPath[] {
    const bytes = this.stretch("named", row);
    return bytes.length ? JSON.parse(bufferOf(bytes).toString()) : [];
  }

  record<T extends StoreRecord = Problem>(row: number): T {
    return JSON.parse(bufferOf(this.stretch("records", row)).toString());
  }
}

/** A segment, and which of its rows count. */
export interface Part {
  segment: Segment;
  keep: Uint8Array;
}

export function wholeOf(segment: Segment): Part {
  return { segment, keep: new Uint8Array(segment.size).fill(1) };
}

/** The positions at which a column holds `value`. */
export function rowsWhere(column: Uint8Array | Uint32Array, value: number): number[] {
  const rows: number[] = [];
  for (let row = column.indexOf(value); row !== -1; row = column.indexOf(value, row + 1)) rows.push(row);
  return rows;
}

export function rowsAtLeast(column: Float64Array, floor: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < column.length; row++) if (column[row] >= floor) rows.push(row);
  return rows;
}
