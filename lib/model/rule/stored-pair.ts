/** The rewrite rule on whole memories, which have titles, sources and a past as well as a claim. */

import { areApart, covers } from "../cues/overlap.js";
import { ownTitle, repeats, type Text } from "../record/own-title.js";
import { type Citation, EXTRACTED } from "../record/records.js";
import { isStopWord } from "../search/english.js";
import { terms } from "../search/tokenizer.js";
import type { Timeline } from "../time/timeline.js";
import { type Claim, compareClaims } from "./rewrite-rule.js";

export type Verdict = "duplicate" | "replaces" | "may-replace";

/** What the rule reads of a memory, stored or about to be. */
export interface Judged extends Text {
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

function shareNothing(a: readonly string[] = [], b: readonly string[] = []): boolean {
  return a.length > 0 && b.length > 0 && !a.some((item) => b.includes(item));
}

/** The file, and the version of it, that a memory was imported from. */
function originOf({ source }: Judged): string | undefined {
  return /^import:([^#]*)(?:#.*)?(@\w+)$/s
    .exec(source ?? "")
    ?.slice(1)
    .join("");
}

/** Whether their labels say that two memories are about different things, or were written to hold together. */
export function areSetApart(a: Judged, b: Judged): boolean {
  const [citedByA, citedByB] = [a, b].map(({ cites }) => cites?.map(({ path }) => path));
  const origin = originOf(a);
  return (
    areApart(a.applies, b.applies) ||
    shareNothing(a.tags, b.tags) ||
    shareNothing(citedByA, citedByB) ||
    (origin !== undefined && origin === originOf(b))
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
  if (verdict === "unrelated" || areSetApart(older, newer)) return null;
  return verdict === "replaces" && mayClose(older, newer) ? verdict : "may-replace";
}

/** A claim about one part or one branch of the project leaves the older true elsewhere, and a model's reading is no proof. */
function mayClose(older: Judged, newer: Judged): boolean {
  return (
    covers(newer.applies, older.applies) &&
    older.branch === newer.branch &&
    (!newer.source?.startsWith(EXTRACTED) || Boolean(older.source?.startsWith(EXTRACTED))) &&
    !titlesDiffer(older, newer)
  );
}

/** The rule on two stored memories, less what a person or two clones have already ruled on. */
export function verdictBetween(timeline: Timeline, a: Stored, b: Stored): Verdict | null {
  const [older, newer] = [a.entry, b.entry];
  const verdict = verdictOn(older.record, a.claim, newer.record, b.claim);
  if (!verdict || verdict === "duplicate") return verdict;
  if (restoredDespite(timeline, newer.id, older.id)) return null;
  // Between contested claims the dates come from different machines, and a person must choose.
  return timeline.contests().areRivals(older.id, newer.id) ? "may-replace" : verdict;
}

function restoredDespite(timeline: Timeline, restored: string, replacer: string): boolean {
  const originals = new Set<string>();
  for (let id = timeline.restores.get(restored); id && !originals.has(id); id = timeline.restores.get(id)) {
    originals.add(id);
  }
  return originals.size > 0 && timeline.descendants([...originals]).has(replacer);
}
