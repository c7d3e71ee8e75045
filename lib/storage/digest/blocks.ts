import fs from "node:fs";
import { crc32 } from "node:zlib";

// The layout of a cache file: a checksum of its head, the head's length, the head, then flat columns.
// The head names the columns, and has a checksum for each block of them, so that any part can be read alone.

const ARRAYS = { Uint8Array, Int32Array, Uint32Array, Float64Array };
type Column = string | Uint8Array | Int32Array | Uint32Array | Float64Array;
export type Columns = Record<string, Column>;
type Contents = [name: string, type: "string" | keyof typeof ARRAYS, bytes: number][];

/** Checksum, length of the table of contents, number of blocks. */
const PREFIX_BYTES = 12;
const BLOCK_BYTES = 16 * 1024;

function aligned(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

/** The pieces of a file, in order. It reads back only with the same `seed`. */
export function pack(columns: Columns, seed: number): Buffer[] {
  const contents: Contents = [];
  const pieces = Object.entries(columns).flatMap(([name, column]) => {
    const text = typeof column === "string";
    const bytes = text ? Buffer.from(column) : Buffer.from(column.buffer, column.byteOffset, column.byteLength);
    contents.push([name, text ? "string" : column[Symbol.toStringTag], bytes.length]);
    return [bytes, Buffer.alloc(aligned(bytes.length) - bytes.length)].filter(({ length }) => length);
  });
  const sums = new Uint32Array(Math.ceil(pieces.reduce((sum, { length }) => sum + length, 0) / BLOCK_BYTES));
  let offset = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; ) {
      const block = Math.floor(offset / BLOCK_BYTES);
      const share = piece.subarray(at, at + BLOCK_BYTES - (offset % BLOCK_BYTES));
      sums[block] = crc32(share, sums[block]);
      at += share.length;
      offset += share.length;
    }
  }
  const table = Buffer.from(JSON.stringify(contents));
  const head = Buffer.concat([Buffer.alloc(PREFIX_BYTES), Buffer.from(sums.buffer), table]);
  head.writeUInt32LE(table.length, 4);
  head.writeUInt32LE(sums.length, 8);
  head.writeUInt32LE(crc32(head.subarray(4), seed));
  return [head, ...pieces];
}

/** An open cache file, whose blocks are read and checked when first needed. It throws on damage. */
export class Blocks {
  /** Each is read when first used. */
  readonly columns: Columns = {};
  /** The same columns as they lie in memory, where only the parts given to `fetch` are filled in. */
  readonly sparse: Record<string, Exclude<Column, string>> = {};
  readonly #descriptor: number;
  readonly #start: number;
  readonly #body: Buffer;
  readonly #sums: Uint32Array;
  readonly #read: Uint8Array;
  readonly #damaged: () => Error;

  constructor(descriptor: number, size: number, seed: number, damaged: () => Error) {
    const prefix = Buffer.alloc(PREFIX_BYTES);
    fs.readSync(descriptor, prefix, 0, PREFIX_BYTES, 0);
    const blocks = prefix.readUInt32LE(8);
    const tableStart = PREFIX_BYTES + blocks * 4;
    this.#start = tableStart + prefix.readUInt32LE(4);
    if (this.#start > size) throw damaged();
    const head = Buffer.alloc(this.#start);
    fs.readSync(descriptor, head, 0, head.length, 0);
    if (head.readUInt32LE(0) !== crc32(head.subarray(4), seed)) throw damaged();
    const contents: Contents = JSON.parse(head.toString("utf8", tableStart));
    this.#descriptor = descriptor;
    this.#damaged = damaged;
    this.#sums = new Uint32Array(head.buffer, head.byteOffset + PREFIX_BYTES, blocks);
    this.#read = new Uint8Array(blocks);
    // V8 does not count shared memory against its heap. Megabytes that it did count would start a full collection,
    // which can hang Node as it exits (nodejs/node#54918). Pages that are never filled take up no memory.
    const memory = new SharedArrayBuffer(contents.reduce((sum, [, , bytes]) => sum + aligned(bytes), 0));
    this.#body = Buffer.from(memory);
    let offset = 0;
    for (const [name, type, bytes] of contents) {
      const start = offset;
      const array = ARRAYS[type === "string" ? "Uint8Array" : type];
      const view = new array(memory as unknown as ArrayBuffer, start, bytes / array.BYTES_PER_ELEMENT);
      this.sparse[name] = view;
      defineLazily(this.columns, name, () => {
        this.fetch(view);
        return type === "string" ? this.#body.toString("utf8", start, start + bytes) : view;
      });
      offset += aligned(bytes);
    }
  }

  get isWhole(): boolean {
    return !this.#read.includes(0);
  }

  /** Fills in the items of a sparse column from `start` to `end`. Default: the whole file. */
  fetch(column: Exclude<Column, string> = this.#body, start = 0, end: number = column.length): void {
    const first = Math.floor((column.byteOffset + start * column.BYTES_PER_ELEMENT) / BLOCK_BYTES);
    const last = Math.ceil((column.byteOffset + end * column.BYTES_PER_ELEMENT) / BLOCK_BYTES);
    for (let block = first; block < last; block++) {
      if (this.#read[block]) continue;
      // Neighbours that are missing too come in the same read.
      const from = block;
      while (block + 1 < last && !this.#read[block + 1]) block++;
      const bytes = this.#body.subarray(from * BLOCK_BYTES, (block + 1) * BLOCK_BYTES);
      fs.readSync(this.#descriptor, bytes, 0, bytes.length, this.#start + from * BLOCK_BYTES);
      for (let at = from; at <= block; at++) {
        const own = bytes.subarray((at - from) * BLOCK_BYTES, (at - from + 1) * BLOCK_BYTES);
        if (crc32(own) !== this.#sums[at]) throw this.#damaged();
        this.#read[at] = 1;
      }
    }
  }
}

/** Gives `target` a property that is worked out when first used. */
export function defineLazily(target: object, name: string, value: () => unknown): void {
  const get = (): unknown => Reflect.get(Object.defineProperty(target, name, { value: value() }), name);
  Object.defineProperty(target, name, { get, enumerable: true, configurable: true });
}
