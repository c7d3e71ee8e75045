/** The rewrite rule on whole memories, which have titles, sources and a past as well as a claim. */

import { areApart, covers } from "../cues/overlap.js";
import { ownTitle, repeats, type Text } from "../record/own-title.js";
import { type Citation, EXTRACTED } from "../record/records.js";
import { isStopWord } from "../search/english.js";
import { terms } from "../search/tokenizer.js";
import { textKey } from "../text/same-text.js";
import type { Timeline } from "../time/timeline.js";
import { isNearCopy } from "./near-copy.js";
import { type Claim, compareClaims, standTogether } from "./rewrite-rule.js";

export type Verdict = "duplicate" | "replaces" | "may-replace";

/** What the rule reads of a memory, stored or about to be. */
export interface Judged extends Text {
  readonly primitive?: string;
  readonly tags?: readonly string[];
  readonly cites?: readonly Pick<Citation, "path">[];
  readonly branch?: string;
  readonly source?: string | null;
}

/** A stored memory with its body read as a claim, which is null for a longer text. */
export interface Stored {
  entry: { id: string; record: Judged };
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

/** Two texts under one title or heading, which was not merely made from their first sentence. */
function shareTitle(a: Text, b: Text): boolean {
  const isGiven = [a, b].some((text) => ownTitle(text) !== null || text.body.startsWith("#"));
  return isGiven && textKey(a.title) === textKey(b.title) && textKey(a.body) !== textKey(b.body);
}

function shareNothing(a: readonly string[] = [], b: readonly string[] = []): boolean {
  return a.length > 0 && b.length > 0 && !a.some((item) => b.includes(item));
}

/** Two parts of one imported file. The `source` of each is `import:FILE#PART@HASH`, where the hash is the part's. */
function cameTogether(a: Judged, b: Judged): boolean {
  const [first, second] = [a, b].map(({ source }) => /^import:([^#]*)(#.*)?@\w+$/.exec(source ?? ""));
  return !!first && !!second && first[1] === second[1] && first[2] !== second[2];
}

/** Whether their labels say that two memories are about different things, or were written to hold together. */
export function areSetApart(a: Judged, b: Judged): boolean {
  const [citedByA, citedByB] = [a, b].map(({ cites }) => cites?.map(({ path }) => path));
  return (
    areApart(a.applies, b.applies) ||
    Boolean(a.place && b.place && a.place !== b.place) ||
    shareNothing(a.tags, b.tags) ||
    shareNothing(citedByA, citedByB) ||
    cameTogether(a, b)
  );
}

/** What a newer memory does to an older one, of any length. Null when they are unrelated. */
export function verdictOn(
  older: Judged,
  olderClaim: Claim | null,
  newer: Judged,
  newerClaim: Claim | null,
): Verdict | null {
  const verdict = olderClaim && newerClaim ? compareClaims(olderClaim, newerClaim) : "unrelated";
  if (verdict === "duplicate") return repeats(newer, older) ? verdict : null;
  if (areSetApart(older, newer) || older.primitive === "summary" || newer.primitive === "summary") return null;
  if (verdict === "unrelated") {
    const isSuspect =
      shareTitle(older, newer) ||
      (isNearCopy(older, newer) && !(olderClaim && newerClaim && standTogether(olderClaim, newerClaim)));
    return isSuspect ? "may-replace" : null;
  }
  return verdict === "replaces" && mayClose(older, newer) ? verdict : "may-replace";
}

/** A claim about one part or one branch of the project leaves the older true elsewhere, and a model's reading is no proof. */
function mayClose(older: Judged, newer: Judged): boolean {
  return (
    covers(newer.applies, older.applies) &&
    older.branch === newer.branch &&
    older.place === newer.place &&
    (!newer.source?.startsWith(EXTRACTED) || Boolean(older.source?.startsWith(EXTRACTED))) &&
    !titlesDiffer(older, newer)
  );
}

/** The rule on two stored memories, `asRuled`. */
export function verdictBetween(timeline: Timeline, a: Stored, b: Stored): Verdict | null {
  return asRuled(timeline, a.entry.id, b.entry.id, verdictOn(a.entry.record, a.claim, b.entry.record, b.claim));
}

/** The rule's verdict on the memories with these ids, less what a person or two clones have already ruled on. */
export function asRuled(timeline: Timeline, older: string, newer: string, verdict: Verdict | null): Verdict | null {
  if (!verdict || verdict === "duplicate") return verdict;
  if (timeline.areKept(older, newer) || restoredDespite(timeline, newer, older)) return null;
  // Between contested claims the dates come from different machines, and a person must choose.
  return timeline.contests().areRivals(older, newer) ? "may-replace" : verdict;
}

function restoredDespite(timeline: Timeline, restored: string, replacer: string): boolean {
  const originals = new Set<string>();
  for (let id = timeline.restores.get(restored); id && !originals.has(id); id = timeline.restores.get(id)) {
    originals.add(id);
  }
  return originals.size > 0 && timeline.descendants([...originals]).has(replacer);
}
