import { documentOf } from "../model/record/searchable.js";
import type { ReportEntry } from "../model/report/data.js";
import { readClaim } from "../model/rule/rewrite-rule.js";
import { type Stored, verdictBetween } from "../model/rule/stored-pair.js";
import { type HitOptions, orderedHits } from "../model/search/hit-order.js";
import { buildPostings, type Postings } from "../model/search/postings.js";
import { rank } from "../model/search/rank.js";
import { isMemory, type MemoryEntry, type Standing } from "./standing.js";

export interface Hit {
  entry: ReportEntry;
  /** The line of the body that matches best, from 0. */
  line: number | null;
}

export interface Wanted extends Pick<HitOptions<ReportEntry>, "limit" | "accept"> {
  query: string;
  /** Closed memories too. */
  all: boolean;
}

type Row = ReportEntry & { row: number; live: boolean };

/** Searches a report with the library's own index, ranking and order. One index serves every date. */
export class Finder {
  readonly #entries: readonly ReportEntry[];
  readonly #created: Float64Array;
  #postings: Postings | undefined;

  constructor(entries: readonly ReportEntry[]) {
    this.#entries = entries;
    this.#created = Float64Array.from(entries, ({ created }) => created);
  }

  /** Builds the index on the first call. */
  index(): Postings {
    this.#postings ??= buildPostings(this.#entries.map(({ record }) => documentOf(record)));
    return this.#postings;
  }

  /** The best matches or, with no query, the newest memories. */
  find(standing: Standing, { query, all, limit, accept }: Wanted): Hit[] {
    const isShown = ({ id }: ReportEntry): boolean => all || standing.isLive(id);
    if (!query.trim()) {
      const listed = standing.entries.filter(
        (entry) => isMemory(entry) && isShown(entry) && (!accept || accept(entry)),
      );
      return listed
        .reverse()
        .slice(0, limit)
        .map((entry) => ({ entry, line: null }));
    }
    // Entries are in order of age, so those of any date are the first rows.
    const visible = new Uint8Array(this.#entries.length);
    visible.set(standing.entries.map((entry) => Number(isShown(entry))));
    const entry = (row: number): Row => ({ ...this.#entries[row], row, live: standing.isLive(this.#entries[row].id) });
    const searched = {
      segments: [{ postings: this.index(), visible, created: this.#created, entry }],
      byAge: (a: Row, b: Row): number => a.row - b.row,
      rewrites: (older: Row, newer: Row): boolean =>
        isMemory(older) && isMemory(newer) && Boolean(verdictBetween(standing.timeline, stored(older), stored(newer))),
    };
    return orderedHits(rank, searched, query, { limit, accept, now: standing.now });
  }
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
