import type { ReportEntry } from "../model/report/data.js";
import { readClaim } from "../model/rule/rewrite-rule.js";
import { type Stored, verdictBetween } from "../model/rule/stored-pair.js";
import { type HitOptions, orderedHits, type Searched } from "../model/search/hit-order.js";
import { rank } from "../model/search/rank.js";
import { type Row, segmentsOf } from "./segments.js";
import { isMemory, type MemoryEntry, type Standing } from "./standing.js";

export interface Hit {
  entry: ReportEntry;
  /** The line of the body that matches best, from 0. */
  line: number | null;
  /** Why it is listed, where no words were searched for. */
  reason?: string;
}

export interface Wanted extends Pick<HitOptions<ReportEntry>, "limit" | "accept"> {
  query: string;
  /** Closed memories too. */
  all: boolean;
}

/** The best matches, by the library's own ranking and order; or, with no query, the newest memories. */
export function find(standing: Standing, { query, all, limit, accept }: Wanted): Hit[] {
  if (!query.trim()) {
    return standing.entries
      .filter((entry) => isMemory(entry) && (all || standing.isLive(entry.id)) && (!accept || accept(entry)))
      .reverse()
      .slice(0, limit)
      .map((entry) => ({ entry, line: null }));
  }
  const searched: Searched<Row> = {
    segments: segmentsOf(standing, all),
    byAge: (a, b) => a.age - b.age,
    rewrites: (older, newer) =>
      isMemory(older) && isMemory(newer) && Boolean(verdictBetween(standing.timeline, stored(older), stored(newer))),
  };
  return orderedHits(rank, searched, query, { limit, accept, now: standing.now });
}

const claims = new WeakMap<MemoryEntry, Stored>();

function stored(entry: MemoryEntry): Stored {
  const known = claims.get(entry) ?? {
    entry,
    claim: entry.record.primitive === "summary" ? null : readClaim(entry.record.body),
  };
  claims.set(entry, known);
  return known;
}
