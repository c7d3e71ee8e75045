import { addTo, cached } from "../../model/lists.js";
import { repeats } from "../../model/record/own-title.js";
import { type Claim, readClaim } from "../../model/rule/rewrite-rule.js";
import { areSetApart, asRuled, type Judged, type Verdict, verdictOn } from "../../model/rule/stored-pair.js";
import { keysOf } from "../../storage/digest/key-lists.js";
import { ROW } from "../../storage/digest/segment.js";
import { areOnOneMatter, mayBeRivals, sketchOf } from "../../storage/digest/sketch.js";
import { traitsOf } from "../../storage/digest/traits.js";
import { byAge, type Entry, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { DuplicateFinder } from "../memories/duplicates.js";
import { Candidates } from "./candidates.js";
import { VerdictMemo } from "./verdict-memo.js";

export interface Rewrite {
  older: MemoryEntry;
  newer: MemoryEntry;
  verdict: Verdict;
}

/** How many pairs a write may read. Memories that arrive together share them. */
const MOST_PAIRS = 10_000;
/** How many of its likeliest rivals are read for a memory that is served, and at least for each of a pass. */
const LIKELIEST = 8;
/** A parsed claim is many times the size of its text. */
const MOST_CLAIMS_HELD = 20_000;

/** Runs the rewrite rule over one store's live memories, taking its candidates from the index. */
export class Rewrites {
  readonly memo: VerdictMemo;
  readonly #snapshot: Snapshot;
  readonly #claims = new Map<string, Claim | null>();
  #index: Candidates | undefined;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.memo = new VerdictMemo(snapshot.location);
  }

  get #candidates(): Candidates {
    this.#index ??= new Candidates(this.#snapshot);
    return this.#index;
  }

  #claimOf({ record: { body } }: MemoryEntry): Claim | null {
    if (this.#claims.size > MOST_CLAIMS_HELD) this.#claims.clear();
    return cached(this.#claims, body, () => readClaim(body));
  }

  /** What a text that is about to be written does to the live memories, oldest first. */
  onArrival(text: Judged): { older: MemoryEntry; verdict: Verdict }[] {
    const claim = readClaim(text.body);
    const traits = traitsOf(text, claim);
    const last = Number.MAX_SAFE_INTEGER;
    const sought = { id: "", created: last, stated: last, sketch: sketchOf(traits), keys: keysOf(traits) };
    const found = this.#candidates
      .of(sought, MOST_PAIRS, () => true)
      .flatMap((older) => {
        const verdict = verdictOn(older.record, this.#claimOf(older), text, claim);
        return verdict ? [{ older, verdict }] : [];
      });
    return found.sort((a, b) => byAge(a.older, b.older));
  }

  between(older: Entry, newer: Entry): Verdict | null {
    if (older.type !== ROW.memory || newer.type !== ROW.memory || !mayBeRivals(older.sketch, newer.sketch)) return null;
    const [first, second] = [older, newer] as MemoryEntry[];
    // Labels are quicker to read than grammar.
    const read = (): Verdict | null =>
      areSetApart(first.record, second.record)
        ? null
        : verdictOn(first.record, this.#claimOf(first), second.record, this.#claimOf(second));
    return asRuled(this.#snapshot.timeline, older.id, newer.id, this.memo.verdict(first, second, read));
  }

  /** The live memories that replace or may replace this one, and those that it does or may. */
  rivals(entry: MemoryEntry): MemoryEntry[] {
    return this.#candidates
      .of(entry, LIKELIEST, ({ textHash }) => textHash !== entry.textHash)
      .filter((other) => {
        const verdict = byAge(other, entry) < 0 ? this.between(other, entry) : this.between(entry, other);
        return verdict !== null && verdict !== "duplicate";
      });
  }

  /** For each live memory, the first of `arrivals` that closes it or, failing that, the first that may. */
  among(arrivals: readonly MemoryEntry[]): Rewrite[] {
    const ordered = arrivals.toSorted(byAge);
    const closing = this.#repeated(ordered);
    const doubtful = new Map<string, Rewrite>();
    const contests = this.#snapshot.timeline.contests();
    const most = Math.max(LIKELIEST, Math.floor(MOST_PAIRS / arrivals.length));
    for (const newer of ordered) {
      const mayClose = (older: MemoryEntry): boolean =>
        areOnOneMatter(older.sketch, newer.sketch) && !contests.areRivals(older.id, newer.id);
      // One doubt about a memory is enough.
      const isOpen = (older: MemoryEntry): boolean =>
        byAge(older, newer) < 0 && !closing.has(older.id) && (!doubtful.has(older.id) || mayClose(older));
      for (const older of this.#candidates.of(newer, most, isOpen, newer.created)) {
        const verdict = this.between(older, newer);
        const list = verdict === "may-replace" ? doubtful : closing;
        if (verdict && !list.has(older.id)) list.set(older.id, { older, newer, verdict });
      }
    }
    // A doubt passes on to whatever closes the newer of the pair.
    const heirs = new Map<string, MemoryEntry>();
    for (const { older, newer } of [...closing.values()].sort((a, b) => byAge(b.newer, a.newer)))
      heirs.set(older.id, heirs.get(newer.id) ?? newer);
    const standing = [...doubtful.values()]
      .filter(({ older }) => !closing.has(older.id))
      .map((doubt) => ({ ...doubt, newer: heirs.get(doubt.newer.id) ?? doubt.newer }));
    return [...closing.values(), ...standing].sort((a, b) => byAge(a.older, b.older));
  }

  /** By id, the live memories that one of `arrivals`, oldest first, says again. */
  #repeated(arrivals: readonly MemoryEntry[]): Map<string, Rewrite> {
    const found = new Map<string, Rewrite>();
    const duplicates = new DuplicateFinder(this.#snapshot);
    const isRepeat = (older: MemoryEntry, newer: MemoryEntry): boolean =>
      repeats(newer.record, older.record) && !this.#snapshot.timeline.areKept(older.id, newer.id);
    const byText = new Map<number, MemoryEntry[]>();
    for (const entry of arrivals) addTo(byText, entry.textHash, entry);
    for (const [hash, copies] of byText) {
      let next = 0;
      const live = duplicates.withHash(hash).filter(({ live }) => live);
      for (const older of live.sort(byAge)) {
        while (next < copies.length && byAge(copies[next], older) <= 0) next++;
        let at = next;
        while (at < copies.length && !isRepeat(older, copies[at])) at++;
        if (at < copies.length) found.set(older.id, { older, newer: copies[at], verdict: "duplicate" });
      }
    }
    return found;
  }
}
