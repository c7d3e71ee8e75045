import { findCandidates } from "./candidates.js";
import type { Shelf } from "./corpus.js";
import { type Holding, holdings, prepareSearch, type Ranked, type Search, scoreCeilings, scoreRow } from "./score.js";

export type { Explanation, Ranked } from "./score.js";

export interface RankOptions {
  /** Epoch milliseconds. Only used to read a date in the query, such as "yesterday". */
  now: number;
  /** A filter that applies before the limit. Asked best first, at most once a row, and no further than needed. */
  accept?: (shelf: number, row: number) => boolean;
  limit: number;
}

/**
 * The best `limit` visible rows for a query, best first and newer first among equal scores, followed by any that tie
 * with the last in both score and date. The result does not depend on how the rows are split over shelves.
 */
export function rank(shelves: readonly Shelf[], query: string, { now, accept, limit }: RankOptions): Ranked[] {
  const hits: Ranked[] = [];
  if (!(limit > 0)) return hits;
  for (const hit of bestFirst(prepareSearch(shelves, query, now), limit)) {
    if (hits.length >= limit && compare(shelves, hits[hits.length - 1], hit) !== 0) break;
    if (!accept || accept(hit.shelf, hit.row)) hits.push(hit);
  }
  return hits;
}

function compare(shelves: readonly Shelf[], a: Ranked, b: Ranked): number {
  return b.score - a.score || shelves[b.shelf].created[b.row] - shelves[a.shelf].created[a.row];
}

/**
 * Every matching row in order. Rows are scored in growing batches, highest ceiling first, and one is given out once no
 * unscored row can reach it: the order is exact, yet a common word does not make every holder be scored.
 */
function* bestFirst(search: Search, limit: number): Generator<Ranked> {
  const { shelves } = search;
  const ceilings = shelves.map((_, shelf) => scoreCeilings(search, shelf));
  const ascending = sortedTogether(ceilings);
  let waiting: Ranked[] = [];
  let scoredDownTo = Number.POSITIVE_INFINITY;
  for (let depth = limit + 8; scoredDownTo > Number.MIN_VALUE; depth *= 2) {
    const floor = ascending[ascending.length - Math.ceil(depth)] || Number.MIN_VALUE;
    waiting = waiting.concat(scoreBatch(search, ceilings, floor, scoredDownTo));
    waiting.sort((a, b) => compare(shelves, a, b) || a.shelf - b.shelf || a.row - b.row);
    scoredDownTo = floor;
    const unsure = waiting.findIndex((hit) => hit.score < floor);
    yield* waiting.splice(0, unsure < 0 ? waiting.length : unsure);
  }
}

function sortedTogether(ceilings: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(ceilings.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const some of ceilings) {
    all.set(some, at);
    at += some.length;
  }
  return all.sort();
}

/** Scores the rows whose ceiling is at least `floor` and under `roof`. */
function scoreBatch(search: Search, ceilings: readonly Float64Array[], floor: number, roof: number): Ranked[] {
  const batch: { shelf: number; row: number; held: Holding[] }[] = [];
  ceilings.forEach((some, shelf) => {
    for (let row = 0, end = some.length; row < end; row++) {
      if (some[row] >= floor && some[row] < roof) batch.push({ shelf, row, held: holdings(search, shelf, row) });
    }
  });
  const rows = batch.map(({ held }) => held.map(({ form }) => form.term));
  return findCandidates(
    rows,
    search.forms.map(({ term }) => term),
  ).map((id) => scoreRow(search, batch[id].shelf, batch[id].row, batch[id].held));
}
