/** The rewrite rule on whole memories, which have titles, sources and a past as well as a claim. */

import { areApart, covers } from "../cues/overlap.js";
import { ownTitle, repeats, type Text } from "../record/own-title.js";
import { EXTRACTED } from "../record/records.js";
import { isStopWord } from "../search/english.js";
import { terms } from "../search/tokenizer.js";
import type { Timeline } from "../time/timeline.js";
import { type Claim, compareClaims } from "./rewrite-rule.js";

export type Verdict = "duplicate" | "replaces" | "may-replace";

/** A stored memory with its body read as a claim. */
export interface Stored {
  entry: { id: string; record: Text & { source: string | null } };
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

export function verdictOn(
  older: Text,
  olderClaim: Claim | null,
  newer: Text,
  newerClaim: Claim | null,
): Verdict | null {
  const verdict = olderClaim && newerClaim ? compareClaims(olderClaim, newerClaim) : "unrelated";
  if (verdict === "duplicate") return repeats(newer, older) ? verdict : null;
  if (verdict === "unrelated" || areApart(older.applies, newer.applies)) return null;
  // A claim about a part of the project leaves a wider one true elsewhere.
  if (!covers(newer.applies, older.applies)) return "may-replace";
  return verdict === "replaces" && titlesDiffer(older, newer) ? "may-replace" : verdict;
}

/** The rule on two stored memories, less what a person or two clones have already ruled on. */
export function verdictBetween(timeline: Timeline, a: Stored, b: Stored): Verdict | null {
  const [older, newer] = [a.entry, b.entry];
  const verdict = a.claim && b.claim && verdictOn(older.record, a.claim, newer.record, b.claim);
  if (!verdict || verdict === "duplicate") return verdict;
  if (restoredDespite(timeline, newer.id, older.id)) return null;
  const [olderIsExtracted, newerIsExtracted] = [older, newer].map(({ record }) => record.source?.startsWith(EXTRACTED));
  if (newerIsExtracted && !olderIsExtracted) return "may-replace";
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
