import type { Verdict } from "../model/rule/stored-pair.js";
import { isMemory, type MemoryEntry, type Standing } from "./standing.js";

export interface Attention {
  /** Each set of rivals, oldest first. */
  contested: MemoryEntry[][];
  stale: MemoryEntry[];
  rewrites: { older: MemoryEntry; newer: MemoryEntry; verdict: Verdict }[];
}

/** What waits for a person. Of the stale claims and the pairs, found when the report was made, those that were live. */
export function attentionIn(standing: Standing): Attention {
  const contests = standing.timeline.contests();
  const live = (id: string): MemoryEntry | undefined => (standing.isLive(id) ? standing.memory(id) : undefined);
  const fields = new Set([...contests.keys()].map((id) => contests.field(id)));
  const rivalries = new Set([...fields].map((ids) => ids.join(" ")));
  return {
    contested: [...rivalries].map((ids) =>
      ids
        .split(" ")
        .flatMap((id) => live(id) ?? [])
        .sort((a, b) => a.created - b.created),
    ),
    stale: standing.entries.filter(isMemory).filter(({ id, stale }) => stale && standing.isLive(id)),
    rewrites: standing.data.rewrites
      .flatMap((pair) => {
        const [older, newer] = [live(pair.older), live(pair.newer)];
        const isListed = contests.areRivals(pair.older, pair.newer);
        return older && newer && !isListed ? [{ older, newer, verdict: pair.verdict }] : [];
      })
      .reverse(),
  };
}
