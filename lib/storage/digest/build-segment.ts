import { createHash } from "node:crypto";
import { cueTerms } from "../../model/cues/memory-cues.js";
import { namedPaths } from "../../model/cues/named-paths.js";
import { readRecords } from "../../model/format/read.js";
import type { Problem, StoreRecord } from "../../model/record/records.js";
import { documentOf } from "../../model/record/searchable.js";
import { sectionOf } from "../../model/record/usefulness.js";
import { buildPostings, mergePostings, type Postings, postingsOfTerms } from "../../model/search/postings.js";
import { textHash } from "../../model/text/same-text.js";
import { type Link, linkOf } from "../../model/time/timeline.js";
import { blobId } from "../git/blob-id.js";
import { factsOf } from "./facts.js";
import { keyListsOf, keysOf } from "./key-lists.js";
import {
  BLOB_BYTES,
  folderHash,
  folderOf,
  ID_LENGTH,
  offsetsOf,
  type Part,
  type Ragged,
  ROW,
  rowsWhere,
  Segment,
  type SegmentColumns,
  STAT_FIELDS,
  wholeOf,
} from "./segment.js";
import { SKETCH_WIDTH, sketchOf } from "./sketch.js";
import { traitsOf } from "./traits.js";

export interface SourceFile {
  path: string;
  stat: readonly number[];
  content: Uint8Array | Problem;
}

/** Files are parsed this many, or this many bytes, at a time, so that their parsed forms never all live at once. */
const BATCH = 4096;
const BATCH_BYTES = 8 * 1024 * 1024;

export function sha1Hex(text: string): string {
  return createHash("sha1").update(text).digest("hex");
}

export function buildSegment(files: Iterable<SourceFile>): Segment {
  const batches: Segment[] = [];
  let batch: SourceFile[] = [];
  let bytes = 0;
  for (const file of files) {
    if (file.content instanceof Uint8Array) bytes += file.content.length;
    if (batch.push(file) < BATCH && bytes < BATCH_BYTES) continue;
    batches.push(parse(batch));
    batch = [];
    bytes = 0;
  }
  return batches.length ? mergeSegments([...batches, parse(batch)].map(wholeOf)) : parse(batch);
}

function typeOf(record: StoreRecord | null): number {
  if (record?.type === "memory" && record.primitive === "summary") return ROW.summary;
  return ROW[record?.type ?? "blank"];
}

function parse(files: readonly SourceFile[]): Segment {
  const rows = files.flatMap((file) => {
    const readable = file.content instanceof Uint8Array;
    const records = readable ? readRecords(file.path, file.content as Uint8Array, sha1Hex) : [file.content as Problem];
    const blob = readable ? blobId(file.content as Uint8Array) : "";
    return (records.length ? records : [null]).map((record) => ({ file, blob, record }));
  });
  const columns = emptyColumns(rows.length);
  const [ids, blobs] = [Buffer.from(columns.ids.buffer), Buffer.from(columns.blobs.buffer)];
  const links: [number, Link][] = [];
  const stretches = rows.map(({ file, blob, record }, row): Stretches => {
    const own: Stretches = { keys: [], named: [], records: Buffer.from(JSON.stringify(record)) };
    columns.stats.set(file.stat, row * STAT_FIELDS);
    columns.folderHashes[row] = folderHash(folderOf(file.path));
    blobs.write(blob, row * BLOB_BYTES, "hex");
    columns.types[row] = typeOf(record);
    if (record && record.type !== "problem") {
      ids.write(record.id, row * ID_LENGTH, "latin1");
      columns.dates[row] = (record.type === "memory" ? record.created : record.at) ?? Number.NaN;
      if (record.type === "memory") {
        columns.textHashes[row] = textHash(record.body);
        columns.sections[row] = sectionOf(record);
        columns.confidences[row] = Math.round(record.confidence * 100);
        columns.facts[row] = factsOf(record, file.path);
        const named = namedPaths(record);
        if (named.length) own.named = Buffer.from(JSON.stringify(named));
        if (columns.types[row] === ROW.memory) {
          const traits = traitsOf(record);
          columns.sketches.set(sketchOf(traits, { path: file.path, blob }).values, row * SKETCH_WIDTH);
          own.keys = keysOf(traits);
        }
      }
      const link = linkOf(record);
      if (link) links.push([row, link]);
    }
    return own;
  });
  const paths = rows.map(({ file }) => file.path);
  return new Segment(
    finish(columns, paths, links, stretches),
    buildPostings(rows.map(({ record }) => documentOf(record))),
    postingsOfTerms(rows.map(({ record }) => (record?.type === "memory" ? cueTerms(record) : []))),
  );
}

/** One segment of the kept rows, in order. */
export function mergeSegments(parts: readonly Part[]): Segment {
  const kept = parts.map(({ keep }) => rowsWhere(keep, 1));
  const columns = emptyColumns(kept.reduce((sum, rows) => sum + rows.length, 0));
  const paths: string[] = [];
  const links: [number, Link][] = [];
  const stretches: Stretches[] = [];
  parts.forEach(({ segment }, part) => {
    const linkAt = new Map(segment.links);
    copyRows(segment.columns, kept[part], columns, paths.length);
    for (const row of kept[part]) {
      const to = paths.push(segment.paths[row]) - 1;
      stretches.push({
        keys: segment.stretch("keys", row),
        named: segment.stretch("named", row),
        records: segment.stretch("records", row),
      });
      const link = linkAt.get(row);
      if (link) links.push([to, link]);
    }
  });
  const merged = (index: "postings" | "cues"): Postings =>
    mergePostings(parts.map(({ segment, keep }) => ({ postings: segment[index], keep })));
  return new Segment(finish(columns, paths, links, stretches), merged("postings"), merged("cues"));
}

const WIDTHS = [
  ["stats", STAT_FIELDS],
  ["folderHashes", 1],
  ["blobs", BLOB_BYTES],
  ["types", 1],
  ["ids", ID_LENGTH],
  ["dates", 1],
  ["sections", 1],
  ["confidences", 1],
  ["textHashes", 1],
  ["facts", 1],
  ["sketches", SKETCH_WIDTH],
] as const;

type FixedColumns = Pick<SegmentColumns, (typeof WIDTHS)[number][0]>;

/** A row's share of the columns in which rows differ in length. */
type Stretches = Record<Ragged, ArrayLike<number>>;

/** Copies ascending rows to consecutive ones from `to`, each unbroken run of them at once. */
function copyRows(source: FixedColumns, rows: readonly number[], target: FixedColumns, to: number): void {
  for (let first = 0, end = 1; first < rows.length; first = end++) {
    while (rows[end] === rows[end - 1] + 1) end++;
    for (const [name, width] of WIDTHS)
      target[name].set(source[name].subarray(rows[first] * width, (rows[end - 1] + 1) * width), (to + first) * width);
  }
}

function emptyColumns(size: number): FixedColumns {
  return {
    stats: new Float64Array(size * STAT_FIELDS),
    folderHashes: new Uint32Array(size),
    blobs: new Uint8Array(size * BLOB_BYTES),
    types: new Uint8Array(size),
    ids: new Uint8Array(size * ID_LENGTH),
    dates: new Float64Array(size),
    sections: new Uint8Array(size),
    confidences: new Uint8Array(size),
    textHashes: new Uint32Array(size),
    facts: new Uint8Array(size),
    sketches: new Int32Array(size * SKETCH_WIDTH),
  };
}

function finish(fixed: FixedColumns, paths: string[], links: [number, Link][], rows: Stretches[]): SegmentColumns {
  const joined = <T extends Uint8Array | Uint32Array>(
    name: Ragged,
    type: new (size: number) => T,
  ): [T, Uint32Array] => {
    const offsets = offsetsOf(rows.map((row) => row[name].length));
    const column = new type(offsets[rows.length]);
    for (let row = 0; row < rows.length; row++) column.set(rows[row][name], offsets[row]);
    return [column, offsets];
  };
  const [keys, keysOffsets] = joined("keys", Uint32Array);
  const [named, namedOffsets] = joined("named", Uint8Array);
  const [records, recordsOffsets] = joined("records", Uint8Array);
  return {
    ...fixed,
    paths: Buffer.from(paths.join("\0")),
    pathOffsets: offsetsOf(paths.map((path) => Buffer.byteLength(path) + 1)),
    links: JSON.stringify(links),
    ...keyListsOf(keys, keysOffsets, oldestFirst(fixed)),
    ...{ keys, keysOffsets, named, namedOffsets, records, recordsOffsets },
  };
}

/** The rows of the memories, by their stated dates and then their ids. */
function oldestFirst({ types, dates, ids }: FixedColumns): number[] {
  const all = Buffer.from(ids.buffer).toString("latin1");
  const id = (row: number): string => all.slice(row * ID_LENGTH, (row + 1) * ID_LENGTH);
  return rowsWhere(types, ROW.memory).sort((a, b) => (dates[a] || 0) - (dates[b] || 0) || (id(a) < id(b) ? -1 : 1));
}
