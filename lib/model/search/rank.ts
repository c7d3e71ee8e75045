import { findCandidates } from "./candidates.js";
import type { Shelf } from "./corpus.js";
import { holdings, prepareSearch, type Ranked, type Search, type Survey, scoreRow, survey } from "./score.js";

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
  const createdOf = ({ shelf, row }: Ranked): number => shelves[shelf].created[row];
  for (const hit of bestFirst(prepareSearch(shelves, query, now), limit)) {
    const last = hits[hits.length - 1];
    if (hits.length >= limit && (hit.score !== last.score || createdOf(hit) !== createdOf(last))) break;
    if (!accept || accept(hit.shelf, hit.row)) hits.push(hit);
  }
  return hits;
}

interface Seat {
  shelf: number;
  row: number;
  created: number;
}

/** Rows that hold the query's words in the same way, as memories written to one pattern do. One is scored for all. */
interface Lookalikes {
  scored: Ranked;
  seats: Seat[];
}

/**
 * Every matching row in order. Rows are scored in growing batches, highest ceiling first, and one is given out once no
 * unscored row can reach it: the order is exact, yet a common word does not make every holder be scored.
 */
function* bestFirst(search: Search, limit: number): Generator<Ranked> {
  const surveys = search.shelves.map((_, shelf) => survey(search, shelf));
  const ascending = sortedCeilings(surveys);
  let waiting: Lookalikes[] = [];
  for (let depth = Math.ceil(limit) + 8, roof = Number.POSITIVE_INFINITY; roof > 0; depth *= 2) {
    const floor = ascending[ascending.length - depth] ?? 0;
    if (floor === roof) continue;
    waiting = waiting.concat(scoreBatch(search, surveys, floor, roof));
    waiting.sort((a, b) => b.scored.score - a.scored.score);
    roof = floor;
    let given = 0;
    while (given < waiting.length && waiting[given].scored.score >= floor) {
      const tied = [waiting[given++]];
      while (waiting[given]?.scored.score === tied[0].scored.score) tied.push(waiting[given++]);
      yield* newestFirst(tied);
    }
    waiting = waiting.slice(given);
  }
}

function sortedCeilings(surveys: readonly Survey[]): Float64Array {
  const all = new Float64Array(surveys.reduce((sum, { rows }) => sum + rows.length, 0));
  let at = 0;
  for (const { rows, ceilings } of surveys) {
    for (let index = 0; index < rows.length; index++) all[at++] = ceilings[rows[index]];
  }
  return all.sort();
}

/** Scores the rows whose ceiling is at least `floor` and under `roof`. */
function scoreBatch(search: Search, surveys: readonly Survey[], floor: number, roof: number): Lookalikes[] {
  const byLikeness = new Map<number, Seat[]>();
  surveys.forEach(({ rows, ceilings, shapes }, shelf) => {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (ceilings[row] < floor || ceilings[row] >= roof) continue;
      const likeness = ceilings[row] * (shapes[row] + 0.5);
      const seats = byLikeness.get(likeness);
      const seat = { shelf, row, created: search.shelves[shelf].created[row] };
      if (seats) seats.push(seat);
      else byLikeness.set(likeness, [seat]);
    }
  });
  const groups = [...byLikeness.values()];
  const held = groups.map(([{ shelf, row }]) => holdings(search, shelf, row));
  const heldTerms = held.map((some) => some.map(({ form }) => form.term));
  const queryTerms = search.forms.map(({ term }) => term);
  return findCandidates(heldTerms, queryTerms).map((id) => {
    const seats = groups[id];
    return { scored: scoreRow(search, seats[0].shelf, seats[0].row, held[id]), seats };
  });
}

function* newestFirst(tied: readonly Lookalikes[]): Generator<Ranked> {
  const all: { scored: Ranked; seat: Seat }[] = [];
  for (const { scored, seats } of tied) for (const seat of seats) all.push({ scored, seat });
  all.sort(({ seat: a }, { seat: b }) => b.created - a.created || a.shelf - b.shelf || a.row - b.row);
  for (const { scored, seat } of all) yield { ...scored, shelf: seat.shelf, row: seat.row };
}
