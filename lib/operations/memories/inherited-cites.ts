import type { Citation } from "../../model/record/records.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
import { present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { cite, MOST_CITATIONS } from "./cite.js";
import { markStale } from "./stale.js";

/** The citations of replaced memories. Lines that have changed are cited afresh, since the successor speaks of today's. */
export async function inheritedCites(session: Session, replaced: readonly MemoryEntry[]): Promise<Citation[]> {
  const memories = replaced.map(present);
  await markStale(session, replaced, memories);
  const byPlace = new Map<string, Citation>();
  for (const [i, { record }] of replaced.entries()) {
    for (const [j, old] of record.cites.entries()) {
      const place = old.from === null ? old.path : `${old.path}:${old.from}-${old.to}`;
      const [fresh] = memories[i].cites?.[j]?.state === "changed" ? await cite(session, [place]).catch(() => []) : [];
      byPlace.set(place, fresh ?? old);
    }
  }
  return [...byPlace.values()].slice(-MOST_CITATIONS);
}
