import fs from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { ensureFolder, removeFile, statOf, sweep, temporaryPath, withFile } from "../files.js";
import { BUILD_ID } from "./build-id.js";

// A cache file is a checksum, a table of contents and flat columns that are used where they lie, without parsing.
// No fault in here reaches the caller: a cache that is missing, damaged or unwritable changes speed only.

const ARRAYS = { Uint8Array, Uint32Array, Float64Array };
type Column = string | Uint8Array | Uint32Array | Float64Array;
export type Columns = Record<string, Column>;
type Contents = [name: string, type: "string" | keyof typeof ARRAYS, bytes: number][];

const PREFIX_BYTES = 8;

function aligned(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

/** Ties the checksum to this build and this inode, so that a cache that arrives by pull or copy is never believed. */
function seed(stat: fs.Stats): number {
  return crc32(`${BUILD_ID} ${stat.ino}`);
}

export function readCache(root: string, name: string): Columns | null {
  const path = join(root, "index", name);
  try {
    if (!statOf(join(root, "index"))?.isDirectory() || !statOf(path)?.isFile()) return null;
    return withFile(path, "r", (descriptor) => {
      const stat = fs.fstatSync(descriptor);
      // V8 does not count shared memory against its heap. Megabytes that it did count would start a full collection,
      // which can hang Node as it exits (nodejs/node#54918).
      const file = Buffer.from(new SharedArrayBuffer(stat.size));
      fs.readSync(descriptor, file, 0, stat.size, 0);
      return file.readUInt32LE(0) === crc32(file.subarray(4), seed(stat)) ? unpack(file) : null;
    });
  } catch {
    return null;
  }
}

function unpack(file: Buffer): Columns {
  const contentsEnd = PREFIX_BYTES + file.readUInt32LE(4);
  const columns: Columns = {};
  let offset = aligned(contentsEnd);
  for (const [name, type, bytes] of JSON.parse(file.toString("utf8", PREFIX_BYTES, contentsEnd)) as Contents) {
    columns[name] =
      type === "string"
        ? file.toString("utf8", offset, offset + bytes)
        : new ARRAYS[type](file.buffer as ArrayBuffer, offset, bytes / ARRAYS[type].BYTES_PER_ELEMENT);
    offset += aligned(bytes);
  }
  return columns;
}

function pack(columns: Columns): Buffer[] {
  const contents: Contents = [];
  const sections = Object.entries(columns).map(([name, column]) => {
    const text = typeof column === "string";
    const bytes = text ? Buffer.from(column) : Buffer.from(column.buffer, column.byteOffset, column.byteLength);
    const type = text ? "string" : column[Symbol.toStringTag];
    contents.push([name, type, bytes.length]);
    return bytes;
  });
  const table = Buffer.from(JSON.stringify(contents));
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32LE(table.length, 4);
  return [Buffer.concat([prefix, table]), ...sections]
    .flatMap((bytes) => [bytes, Buffer.alloc(aligned(bytes.length) - bytes.length)])
    .filter((bytes) => bytes.length > 0);
}

export function writeCache(root: string, name: string, columns: Columns): void {
  withScratchFile(root, (descriptor, path) => {
    const [first, ...rest] = pack(columns);
    const start = crc32(first.subarray(4), seed(fs.fstatSync(descriptor)));
    first.writeUInt32LE(rest.reduce((sum, bytes) => crc32(bytes, sum), start));
    for (const bytes of [first, ...rest]) fs.writeFileSync(descriptor, bytes);
    fs.renameSync(path, join(root, "index", name));
  });
}

/** The time by the store's own file system, whose clock may be coarser than ours or on another machine. */
export function fileSystemTime(root: string): number | null {
  return withScratchFile(root, (descriptor) => fs.fstatSync(descriptor).ctimeMs);
}

function withScratchFile<T>(root: string, use: (descriptor: number, path: string) => T): T | null {
  try {
    const folder = join(root, "index");
    if (!statOf(root)) return null;
    if (!statOf(join(ensureFolder(root, "index"), ".gitignore"))) fs.writeFileSync(join(folder, ".gitignore"), "*\n");
    sweep(folder);
    const path = temporaryPath(folder);
    try {
      return withFile(path, "wx", (descriptor) => use(descriptor, path));
    } finally {
      removeFile(path);
    }
  } catch {
    return null;
  }
}
