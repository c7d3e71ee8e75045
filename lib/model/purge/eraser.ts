import { FileLines } from "../format/file-lines.js";
import { recordTypeAt, tombstoneName } from "../format/paths.js";
import { idFromPath, readRecords } from "../format/read.js";
import { byteLines } from "../format/text.js";
import { tombstoneText } from "../format/write.js";
import { CARDS } from "../record/names.js";
import type { Marker, MemoryRecord, Tombstone } from "../record/records.js";
import { type Hash, recognises } from "./prints.js";
import { quotesOf, withoutQuotes } from "./quotes.js";

/** One version of one file. A file over the size limit has no bytes. */
export interface Version {
  path: string;
  blob: string;
  bytes: Uint8Array;
}

/** Where in history a version first stands. */
export interface Setting {
  /** The ids whose markers are there already. A file that takes an erased one's name after that is a new file. */
  marked: ReadonlySet<string>;
  /** The pieces of what was erased up to there. */
  quotes: ReadonlySet<string>;
  /** The id of the erased record that this file held just before, if any. */
  follows?: string;
}

/** What becomes of a version that holds purged text. */
export interface Erasure {
  /** Null when the whole file goes. */
  bytes: Uint8Array | null;
  /** The purged id, when the file was that record's own. */
  owner?: string;
  quotes?: string[];
  /** Tombstones that keep closed what the record had replaced. */
  closings?: { path: string; text: string }[];
}

const DECODER = new TextDecoder("utf-8", { ignoreBOM: true });
const ENCODER = new TextEncoder();
const ID = /[0-9a-f]{12}/gi;
const OWN_ID = /^\s*["']?id["']?\s*:\s*["']?([0-9a-f]{12})\b/im;
const CLOSED_ID = /^\s*closes\s*:\s*["']?([0-9a-f]{12})\b/im;
const NAMED_ID = /^([ \t]*-[ \t]*["']?([0-9a-f]{12})["']?)[ \t]+#[^\r\n]*/gim;

/** Whether a purge may touch this store-relative path. */
export function isErasable(path: string): boolean {
  return CARDS.includes(path) || (path.startsWith("memory/") && recordTypeAt(path) !== "purge");
}

/** The id that a file states, even one that is too broken to read. */
export function statedId(text: string): string | undefined {
  return OWN_ID.exec(text)?.[1].toLowerCase();
}

/** The id that a pull gives to the copy of a version that collided with another. */
export function heirOf({ path, blob }: Version, sha1Hex: Hash): string {
  return sha1Hex(`${path}\0${blob}`).slice(0, 12);
}

/** Decides what markers leave of each file. Give it older versions first: it learns of copies as it meets them. */
export class Eraser {
  readonly #markers = new Map<string, Marker>();
  readonly #spared: ReadonlySet<string>;
  readonly #hash: Hash;

  constructor(markers: readonly Marker[], sha1Hex: Hash) {
    for (const marker of markers.toSorted((a, b) => (a.id < b.id ? -1 : 1))) this.#markers.set(marker.purges, marker);
    this.#spared = new Set(markers.flatMap(({ purges, spares }) => spares.map((id) => purges + id)));
    this.#hash = sha1Hex;
  }

  /** Null when the version holds nothing to erase. */
  erase(version: Version, setting: Setting): Erasure | null {
    const { path, bytes } = version;
    if (!isErasable(path)) return null;
    const type = recordTypeAt(path);
    const text = DECODER.decode(bytes);
    const pathId = idFromPath(path, this.#hash);
    if (type === "reading" && !this.#markers.has(pathId)) return this.#readings(version);
    const mayQuote = type === "tombstone" && setting.quotes.size > 0;
    const mentions = text.match(ID)?.some((id) => this.#markers.has(id.toLowerCase()));
    if (!mentions && !mayQuote && !setting.follows && !this.#markers.has(pathId)) return null;

    const [record] = type ? readRecords(path, bytes, this.#hash) : [];
    if (record?.type === "tombstone") return this.#tombstone(record, text, setting);
    if (record?.type === "keeping") return this.#keeping(record.id, record.keeps, text);
    const memory = record?.type === "memory" ? record : null;
    const ownId = memory ? (memory.id === pathId ? undefined : memory.id) : type ? statedId(text) : undefined;
    const content = memory ? memory.body || memory.title : text;
    const isOurs = (id: string | null | undefined): boolean => {
      const marker = this.#markers.get(id ?? "");
      return !!marker && (!setting.marked.has(marker.purges) || recognises(marker, content, this.#hash));
    };
    const closes = type === "tombstone" ? CLOSED_ID.exec(text)?.[1].toLowerCase() : undefined;
    const owner =
      [ownId, closes].find((id) => id && this.#markers.has(id)) ??
      [...(ownId && memory ? [] : [pathId, setting.follows]), memory?.restores].find(isOurs);
    if (owner) return this.#whole(version, owner, memory, content);
    if (type === "reading") return this.#readings(version);
    const bare = text.replace(NAMED_ID, (line, item, id) => (this.#markers.has(id.toLowerCase()) ? item : line));
    return bare === text ? null : { bytes: ENCODER.encode(bare) };
  }

  #whole(version: Version, owner: string, memory: MemoryRecord | null, content: string): Erasure {
    const marker = this.#markers.get(owner) as Marker;
    const quotes = quotesOf({ title: memory?.title ?? "", body: content }, version.path);
    if (!memory) return { bytes: null, owner, quotes };
    for (const id of [memory.id, heirOf(version, this.#hash)])
      if (!this.#markers.has(id)) this.#markers.set(id, marker);
    const closings = memory.supersedes
      .filter((id) => !this.#markers.has(id) && !this.#spared.has(memory.id + id))
      .map((closes) => {
        const id = this.#hash(memory.id + closes).slice(0, 12);
        const at = memory.created ?? marker.at;
        const tombstone: Tombstone = { type: "tombstone", id, closes, at, reason: "superseded", by: null, why: null };
        return { path: `memory/tombstones/${tombstoneName(tombstone)}`, text: tombstoneText(tombstone, closes) };
      });
    return { bytes: null, owner, quotes, closings };
  }

  #tombstone({ id, closes, by, why, reason }: Tombstone, text: string, { quotes }: Setting): Erasure | null {
    if (this.#markers.has(closes) || this.#spared.has(by + closes)) return { bytes: null };
    const losesSuccessor = by !== null && this.#markers.has(by);
    const losesReason = why !== null && (this.#markers.has(id) || withoutQuotes(why, quotes) !== why);
    if (!losesSuccessor && !losesReason) return null;
    const file = new FileLines(text);
    if (losesReason) file.set("why", []);
    if (losesSuccessor) {
      // A tombstone whose successor is missing closes nothing.
      file.set("by", []);
      file.set("reason", [`reason: ${reason}`]);
    }
    return { bytes: ENCODER.encode(file.text) };
  }

  #keeping(id: string, keeps: readonly string[], text: string): Erasure | null {
    const left = keeps.filter((kept) => !this.#markers.has(kept));
    if (left.length === keeps.length && !this.#markers.has(id)) return null;
    // One id alone would say something else: that the memory was checked against the code.
    if (left.length < 2 || this.#markers.has(id)) return { bytes: null };
    const file = new FileLines(text);
    file.set("keeps", ["keeps:", ...left.map((kept) => `  - "${kept}"`)]);
    file.body = "";
    return { bytes: ENCODER.encode(file.text) };
  }

  #readings({ path, bytes }: Version): Erasure | null {
    const kept: Uint8Array[] = [];
    const quotes: string[] = [];
    let erased = 0;
    for (const [, line] of byteLines(bytes)) {
      const [record] = readRecords(path, line, this.#hash);
      const reading = record?.type === "reading" ? record : null;
      const ids = reading ? [reading.id] : (DECODER.decode(line).match(ID) ?? []);
      if (!ids.some((id) => this.#markers.has(id))) kept.push(line, Uint8Array.of(10));
      else erased++;
      if (reading && this.#markers.has(reading.id))
        quotes.push(...quotesOf({ title: "", body: reading.source ?? "" }, ""));
    }
    if (!erased) return null;
    return { bytes: kept.length ? Uint8Array.from(kept.flatMap((line) => [...line])) : null, quotes };
  }
}
