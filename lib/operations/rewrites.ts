import { EXTRACTED } from "../model/records.js";
import { type Claim, compareClaims, readClaim, subjectWords } from "../model/rule/rewrite-rule.js";
import { holders } from "../model/search/corpus.js";
import { isStopWord } from "../model/search/english.js";
import { terms } from "../model/search/tokenizer.js";
import { ROW } from "../storage/digest/segment.js";
import { byAge, type Entry, type MemoryEntry, type Snapshot } from "../storage/snapshot.js";
import { ownTitle, repeats, type Text, Twins } from "./duplicates.js";

export type Verdict = "duplicate" | "replaces" | "may-replace";

export interface Rewrite {
  older: MemoryEntry;
  newer: MemoryEntry;
  verdict: Verdict;
}

interface Known {
  entry: MemoryEntry;
  claim: Claim | null;
}

/** What the titles say beyond the bodies. "The port is 80." under "Staging" is not the same claim under "Production". */
function titlesDiffer(a: Text, b: Text): boolean {
  const titles = [ownTitle(a), ownTitle(b)];
  if (titles[0] === titles[1]) return false;
  const said = new Set(terms(`${a.body}\n${b.body}`));
  const [first, second] = titles.map((title) =>
    terms(title ?? "")
      .filter((term) => !said.has(term) && !isStopWord(term))
      .sort()
      .join(" "),
  );
  return first !== second;
}

function verdictOn(older: Text, olderClaim: Claim | null, newer: Text, newerClaim: Claim | null): Verdict | null {
  const verdict = olderClaim && newerClaim ? compareClaims(olderClaim, newerClaim) : "unrelated";
  if (verdict === "duplicate") return repeats(newer, older) ? verdict : null;
  if (verdict === "unrelated") return null;
  return verdict === "replaces" && titlesDiffer(older, newer) ? "may-replace" : verdict;
}

/** Runs the rewrite rule over one store's live memories, taking its candidates from the index. */
export class Rewrites {
  readonly #snapshot: Snapshot;
  readonly #known = new Map<string, Known>();
  #shelves:
    | { shelf: ReturnType<Snapshot["shelves"]>[number]; holders: Map<string, number[]>; rows: Map<number, Known> }[]
    | undefined;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  #read(entry: Entry): Known {
    let known = this.#known.get(entry.id);
    if (!known) {
      const memory = entry as MemoryEntry;
      known = { entry: memory, claim: entry.type === ROW.memory ? readClaim(memory.record.body) : null };
      this.#known.set(entry.id, known);
    }
    return known;
  }

  /** The live memories that hold every word of a claim's subject. */
  #candidates(claim: Claim | null): Set<Known> {
    const found = new Set<Known>();
    const words = claim ? subjectWords(claim) : [];
    if (!words.length) return found;
    this.#shelves ??= this.#snapshot.shelves(false).map((shelf) => ({ shelf, holders: new Map(), rows: new Map() }));
    for (const { shelf, holders: cached, rows } of this.#shelves) {
      const lists = words.map(
        (word) => cached.get(word) ?? (cached.set(word, holders(shelf, word)).get(word) as number[]),
      );
      const [rarest, ...others] = lists.sort((a, b) => a.length - b.length);
      for (const row of rarest) {
        if (!others.every((list) => includesSorted(list, row))) continue;
        found.add(rows.get(row) ?? (rows.set(row, this.#read(shelf.entry(row))).get(row) as Known));
      }
    }
    return found;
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

  /** The rule on two stored memories, less what a person or two clones have already ruled on. */
  between(older: Entry, newer: Entry): Verdict | null {
    const [a, b] = [this.#read(older), this.#read(newer)];
    const verdict = a.claim && b.claim && verdictOn(a.entry.record, a.claim, b.entry.record, b.claim);
    if (!verdict || verdict === "duplicate") return verdict;
    if (this.#restoredDespite(newer, older)) return null;
    const [olderIsExtracted, newerIsExtracted] = [a, b].map(({ entry }) => entry.record.source?.startsWith(EXTRACTED));
    if (newerIsExtracted && !olderIsExtracted) return "may-replace";
    // Between contested claims the dates come from different machines, and a person must choose.
    return this.#snapshot.timeline.contests().get(older.id)?.includes(newer.id) ? "may-replace" : verdict;
  }

  #restoredDespite(restored: Entry, replacer: Entry): boolean {
    const { timeline } = this.#snapshot;
    const seen = new Set<string>();
    for (let id = timeline.restores.get(restored.id); id && !seen.has(id); id = timeline.restores.get(id)) {
      if (timeline.descendants(id).has(replacer.id)) return true;
      seen.add(id);
    }
    return false;
  }

  /** For each live memory, the first of `arrivals` that closes it or, failing that, the first that may. */
  among(arrivals: readonly MemoryEntry[]): Rewrite[] {
    const closing = new Map<string, Rewrite>();
    const doubtful = new Map<string, Rewrite>();
    const twins = new Twins(this.#snapshot);
    for (const newer of arrivals.toSorted(byAge)) {
      for (const older of twins.before(newer))
        if (!closing.has(older.id)) closing.set(older.id, { older, newer, verdict: "duplicate" });
      for (const { entry: older } of this.#candidates(this.#read(newer).claim)) {
        if (byAge(older, newer) >= 0 || closing.has(older.id)) continue;
        const verdict = this.between(older, newer);
        const list = verdict === "may-replace" ? doubtful : closing;
        if (verdict && !list.has(older.id)) list.set(older.id, { older, newer, verdict });
      }
    }
    // A doubt passes on to whatever closes the newer of the pair.
    const standing = [...doubtful.values()].filter(({ older }) => !closing.has(older.id));
    for (const doubt of standing) {
      for (let next = closing.get(doubt.newer.id); next; next = closing.get(next.newer.id)) doubt.newer = next.newer;
    }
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
