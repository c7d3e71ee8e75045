import { byAge, type Snapshot } from "../storage/snapshot.js";
import { Rewrites } from "./rewrites.js";
import type { Found } from "./search.js";

/** Moves each hit ahead of any that it may replace, unless the query names something that only the older one says. */
export function newerFirst(hits: readonly Found[]): Found[] {
  const rules = new Map<Snapshot, Rewrites>();
  const overtakes = (newer: Found, older: Found): boolean => {
    const { snapshot } = older.entry;
    if (newer.entry.snapshot !== snapshot || byAge(older.entry, newer.entry) >= 0 || !newer.entry.live) return false;
    if (!older.explanation.matches.every(({ term }) => newer.explanation.matches.some((match) => match.term === term)))
      return false;
    if (!rules.has(snapshot)) rules.set(snapshot, new Rewrites(snapshot));
    return Boolean(rules.get(snapshot)?.between(older.entry, newer.entry));
  };
  const ordered: Found[] = [];
  for (const hit of hits) {
    const place = ordered.findIndex((ahead) => overtakes(hit, ahead));
    if (place === -1) ordered.push(hit);
    else ordered.splice(place, 0, { ...hit, score: ordered[place].score });
  }
  return ordered;
}
