import { firstAtLeast } from "../../model/lists.js";
import type { Verdict } from "../../model/rule/stored-pair.js";
import { heldCache, writeCache } from "../../storage/digest/cache-file.js";
import { pairHash } from "../../storage/digest/sketch.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";

const CACHE = "verdicts";
/** A memo is written again when it lacks this share of what was asked. */
const WORTH_SAVING = 0.01;
/** A memo that holds this many times what was asked is mostly about files that are gone. */
const MOST_SPARE = 4;

/** Ascending. Each is twice a `pairHash`, and one more where the pair is in doubt. */
type Pairs = Float64Array;

/**
 * What the rule has found in pairs of files. Nothing else bears on that, so it holds through any change to the rest of
 * the store. A verdict that closes a memory is never kept: it is not to rest on a hash.
 */
export class VerdictMemo {
  readonly #location: StoreLocation;
  #saved: Pairs | undefined;
  /** Those of the saved pairs that were asked for, and the pairs that were read anew. */
  readonly #used: number[] = [];
  readonly #fresh = new Map<number, Verdict | null>();

  constructor(location: StoreLocation) {
    this.#location = location;
  }

  verdict(older: MemoryEntry, newer: MemoryEntry, read: () => Verdict | null): Verdict | null {
    const pair = pairHash(older.sketch, newer.sketch) * 2;
    this.#saved ??= (heldCache(this.#location, CACHE)?.pairs as Pairs | undefined) ?? new Float64Array();
    const saved = this.#saved[firstAtLeast(this.#saved, pair)];
    if (saved - pair <= 1) {
      this.#used.push(saved);
      return saved === pair ? null : "may-replace";
    }
    const known = this.#fresh.get(pair);
    if (known !== undefined) return known;
    const verdict = read();
    if (verdict === null || verdict === "may-replace") this.#fresh.set(pair, verdict);
    return verdict;
  }

  /** For the end of a pass over the whole store. It writes once enough is new to repay that. */
  save(): void {
    const asked = this.#used.length + this.#fresh.size;
    if (!this.#saved || this.#fresh.size <= asked * WORTH_SAVING) return;
    const kept = this.#saved.length > asked * MOST_SPARE ? new Set(this.#used) : this.#saved;
    const fresh = Array.from(this.#fresh, ([pair, verdict]) => pair + Number(verdict !== null));
    writeCache(this.#location.root, CACHE, { pairs: Float64Array.from([...kept, ...fresh]).sort() });
  }
}
