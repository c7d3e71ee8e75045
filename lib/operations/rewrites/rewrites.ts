import { cached } from "../../model/lists.js";
import { repeats, type Text } from "../../model/record/own-title.js";
import { OlderClaims } from "../../model/rule/older-claims.js";
import { type Claim, readClaim, subjectWords } from "../../model/rule/rewrite-rule.js";
import { type Verdict, verdictBetween, verdictOn } from "../../model/rule/stored-pair.js";
import { SubjectIndex } from "../../model/rule/subject-index.js";
import { holders } from "../../model/search/corpus.js";
import { ROW } from "../../storage/digest/segment.js";
import { byAge, type Entry, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { DuplicateFinder } from "../memories/duplicates.js";

export interface Rewrite {
  older: MemoryEntry;
  newer: MemoryEntry;
  verdict: Verdict;
}

interface Known {
  entry: MemoryEntry;
  claim: Claim | null;
}

/** For fewer, reading every claim in the store costs more than it saves. */
const CLAIMS_WORTH_AN_INDEX = 2000;

/** Runs the rewrite rule over one store's live memories, taking its candidates from the index. */
export class Rewrites {
  readonly #snapshot: Snapshot;
  readonly #known = new Map<string, Known>();
  #segments:
    | { segment: ReturnType<Snapshot["segments"]>[number]; holders: Map<string, number[]>; rows: Map<number, Known> }[]
    | undefined;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  #read(entry: Entry): Known {
    const memory = entry as MemoryEntry;
    return cached(this.#known, entry.id, () => ({
      entry: memory,
      claim: entry.type === ROW.memory ? readClaim(memory.record.body) : null,
    }));
  }

  /** The live memories that hold every word of a claim's subject. */
  #candidates(claim: Claim | null): Set<Known> {
    const found = new Set<Known>();
    const words = claim ? subjectWords(claim) : [];
    if (!words.length) return found;
    this.#segments ??= this.#snapshot
      .segments(false)
      .map((segment) => ({ segment, holders: new Map(), rows: new Map() }));
    for (const { segment, holders: byWord, rows } of this.#segments) {
      const lists = words.map((word) => cached(byWord, word, () => holders(segment, word)));
      const [rarest, ...others] = lists.sort((a, b) => a.length - b.length);
      for (const row of rarest) {
        if (!others.every((list) => includesSorted(list, row))) continue;
        found.add(cached(rows, row, () => this.#read(segment.entry(row))));
      }
    }
    return found;
  }

  #olderClaimsIn(candidates: Iterable<Known>): OlderClaims<MemoryEntry> {
    const entries = [...candidates].map(({ entry }) => entry);
    return new OlderClaims(entries, byAge, (entry) => this.#read(entry).claim?.frame ?? null);
  }

  /** Gives the memories that each of many claims may replace. Claims of one subject get the same object. */
  #olderClaims(claimCount: number): (claim: Claim) => OlderClaims<MemoryEntry> {
    const known = new Map<string, OlderClaims<MemoryEntry>>();
    const live = claimCount < CLAIMS_WORTH_AN_INDEX ? null : this.#snapshot.memories().filter(({ live }) => live);
    const index = live && new SubjectIndex(live.map((entry) => this.#read(entry)));
    return (claim) => {
      const words = subjectWords(claim);
      const subject = index && SubjectIndex.plainSubject(claim);
      return cached(known, `${words.join(" ")}\n${subject}`, () =>
        this.#olderClaimsIn(index && subject !== null ? index.of(subject, words) : this.#candidates(claim)),
      );
    };
  }

  /** What a text that is about to be written does to the live memories, oldest first. */
  onArrival(text: Text): { older: MemoryEntry; verdict: Verdict }[] {
    const claim = readClaim(text.body);
    const found = [...this.#candidates(claim)].flatMap(({ entry: older, claim: olderClaim }) => {
      const verdict = verdictOn(older.record, olderClaim, text, claim);
      return verdict ? [{ older, verdict }] : [];
    });
    return found.sort((a, b) => byAge(a.older, b.older));
  }

  between(older: Entry, newer: Entry): Verdict | null {
    return verdictBetween(this.#snapshot.timeline, this.#read(older), this.#read(newer));
  }

  /** For each live memory, the first of `arrivals` that closes it or, failing that, the first that may. */
  among(arrivals: readonly MemoryEntry[]): Rewrite[] {
    const closing = new Map<string, Rewrite>();
    const doubtful = new Map<string, Rewrite>();
    const duplicates = new DuplicateFinder(this.#snapshot);
    const byText = new Map<number, OlderClaims<MemoryEntry>>();
    const olderClaimsOf = this.#olderClaims(arrivals.length);
    const contests = this.#snapshot.timeline.contests();
    for (const newer of arrivals.toSorted(byAge)) {
      const liveDuplicates = (): MemoryEntry[] => duplicates.withHash(newer.textHash).filter(({ live }) => live);
      cached(byText, newer.textHash, () => new OlderClaims(liveDuplicates(), byAge)).visit(newer, (older) => {
        if (!closing.has(older.id) && repeats(newer.record, older.record))
          closing.set(older.id, { older, newer, verdict: "duplicate" });
        return closing.has(older.id);
      });
      const { claim } = this.#read(newer);
      if (!claim) continue;
      olderClaimsOf(claim).visit(newer, (older) => {
        if (closing.has(older.id)) return true;
        // Between rivals the rule can only doubt, and one doubt is enough.
        if (doubtful.has(older.id) && contests.areRivals(older.id, newer.id)) return false;
        const verdict = this.between(older, newer);
        const list = verdict === "may-replace" ? doubtful : closing;
        if (verdict && !list.has(older.id)) list.set(older.id, { older, newer, verdict });
        return closing.has(older.id);
      });
    }
    // A doubt passes on to whatever closes the newer of the pair.
    const heirs = new Map<string, MemoryEntry>();
    for (const { older, newer } of [...closing.values()].reverse()) heirs.set(older.id, heirs.get(newer.id) ?? newer);
    const standing = [...doubtful.values()]
      .filter(({ older }) => !closing.has(older.id))
      .map((doubt) => ({ ...doubt, newer: heirs.get(doubt.newer.id) ?? doubt.newer }));
    return [...closing.values(), ...standing].sort((a, b) => byAge(a.older, b.older));
  }
}

function includesSorted(list: readonly number[], value: number): boolean {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return list[low] === value;
}
