import { cached } from "../../model/lists.js";
import type { Verdict } from "../../model/rule/stored-pair.js";
import { readCache, writeCache } from "../../storage/digest/cache-file.js";
import { sketchedTerms } from "../../storage/digest/traits.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";

const CACHE = "rewrites-memo";
const VERDICTS = [null, "duplicate", "replaces", "may-replace"] as const;
/** A memo is written again when it lacks this share of the store. */
const WORTH_SAVING = 0.01;
/** More than a store has files, so that two places make one number. */
const PLACES = 2 ** 24;

/** `files` and `terms` have an item for each file. A pair is the places of its older and newer file, then its verdict. */
type Saved = { files: string; terms: string; pairs: Uint32Array };

/**
 * What the last pass over a whole store read in each file, and in each pair of files. Nothing else bears on either, so
 * both hold through any change to the rest of the store.
 */
export class PassMemo {
  readonly #root: string;
  readonly #places = new Map<string, number>();
  readonly #terms: (string | undefined)[];
  readonly #verdicts = new Map<number, Verdict | null>();
  #news = 0;

  constructor(root: string) {
    this.#root = root;
    const saved = readCache(root, CACHE) as Saved | null;
    this.#terms = saved?.terms.split("\n") ?? [];
    if (!saved) return;
    for (const file of saved.files.split("\0")) this.#places.set(file, this.#places.size);
    const { pairs } = saved;
    for (let at = 0; at < pairs.length; at += 3)
      this.#verdicts.set(pairs[at] * PLACES + pairs[at + 1], VERDICTS[pairs[at + 2]]);
  }

  #placeOf(entry: MemoryEntry): number {
    return cached(this.#places, fileOf(entry), () => this.#places.size);
  }

  /** Its `sketchedTerms`. */
  terms(entry: MemoryEntry): string[] {
    const place = this.#placeOf(entry);
    const known = this.#terms[place];
    if (known !== undefined) return known ? known.split(" ") : [];
    const terms = [...sketchedTerms(entry.record.body)];
    this.#terms[place] = terms.join(" ");
    this.#news++;
    return terms;
  }

  verdict(older: MemoryEntry, newer: MemoryEntry, read: () => Verdict | null): Verdict | null {
    const pair = this.#placeOf(older) * PLACES + this.#placeOf(newer);
    if (!this.#verdicts.has(pair)) {
      this.#verdicts.set(pair, read());
      this.#news++;
    }
    return this.#verdicts.get(pair) ?? null;
  }

  /** Keeps what concerns these memories, once enough is new to repay the writing. */
  save(live: readonly MemoryEntry[]): void {
    if (this.#news < live.length * WORTH_SAVING) return;
    const lines = new Map(live.map((entry, line) => [this.#placeOf(entry), line]));
    const pairs: number[] = [];
    for (const [pair, verdict] of this.#verdicts) {
      const [older, newer] = [lines.get(Math.floor(pair / PLACES)), lines.get(pair % PLACES)];
      if (older !== undefined && newer !== undefined) pairs.push(older, newer, VERDICTS.indexOf(verdict));
    }
    writeCache(this.#root, CACHE, {
      files: live.map(fileOf).join("\0"),
      terms: [...lines.keys()].map((place) => this.#terms[place]).join("\n"),
      pairs: Uint32Array.from(pairs),
    } satisfies Saved);
  }
}

/** A record takes some of its fields from its path. */
function fileOf({ blob, path }: MemoryEntry): string {
  return blob + path;
}
