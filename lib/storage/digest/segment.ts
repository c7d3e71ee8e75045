import type { Problem, StoreRecord } from "../../model/record/records.js";
import type { Postings } from "../../model/search/postings.js";
import type { Link } from "../../model/time/timeline.js";
import type { Columns } from "./cache-file.js";
import type { SketchColumns } from "./sketch.js";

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

export const ID_LENGTH = 12;
export const BLOB_BYTES = 20;
/** Size, mtime, ctime and inode. */
export const STAT_FIELDS = 4;

export type SegmentColumns = SketchColumns & {
  /** Separated by NUL. Rows of one file are adjacent. */
  paths: string;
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
  /** JSON: the few rows that close or order others, so that windows need no record parsed. */
  links: string;
  recordOffsets: Uint32Array;
  /** JSON, one value a row. */
  records: Uint8Array;
};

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
  readonly paths: string[];
  readonly links: [row: number, link: Link][];
  readonly #ids: string;
  #blobs: string | undefined;

  constructor(columns: SegmentColumns, postings: Postings, cues: Postings) {
    this.columns = columns;
    this.postings = postings;
    this.cues = cues;
    this.size = columns.types.length;
    this.paths = this.size ? columns.paths.split("\0") : [];
    this.links = JSON.parse(columns.links);
    this.#ids = bufferOf(columns.ids).toString("latin1");
  }

  static fromCache(columns: Columns): Segment {
    const index = (prefix: string): Postings =>
      Object.fromEntries(
        Object.entries(columns).flatMap(([name, column]) =>
          name.startsWith(prefix) ? [[name.slice(prefix.length), column]] : [],
        ),
      ) as unknown as Postings;
    return new Segment(columns as SegmentColumns, index("postings."), index("cues."));
  }

  toCache(): Columns {
    const indexes = (["postings", "cues"] as const).flatMap((index) =>
      Object.entries(this[index]).map(([name, column]) => [`${index}.${name}`, column]),
    );
    return { ...this.columns, ...Object.fromEntries(indexes) };
  }

  id(row: number): string {
    return this.#ids.slice(row * ID_LENGTH, (row + 1) * ID_LENGTH);
  }

  rowsWithId(id: string): number[] {
    const rows: number[] = [];
    if (id.length !== ID_LENGTH) return rows;
    for (let at = this.#ids.indexOf(id); at !== -1; at = this.#ids.indexOf(id, at + 1)) {
      if (at % ID_LENGTH === 0) rows.push(at / ID_LENGTH);
    }
    return rows;
  }

  blob(row: number): string {
    this.#blobs ??= bufferOf(this.columns.blobs).toString("hex");
    return this.#blobs.slice(row * BLOB_BYTES * 2, (row + 1) * BLOB_BYTES * 2);
  }

  modified(row: number): number {
    return Math.floor(this.columns.stats[row * STAT_FIELDS + 1]);
  }

  recordBytes(row: number): Buffer {
    const { records, recordOffsets } = this.columns;
    return bufferOf(records.subarray(recordOffsets[row], recordOffsets[row + 1]));
  }

  record<T extends StoreRecord = Problem>(row: number): T {
    return JSON.parse(this.recordBytes(row).toString());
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
