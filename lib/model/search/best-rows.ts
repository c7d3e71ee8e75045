import { holdings, type Ranked, type Search, type Survey, scoreRow, survey } from "./score.js";

export interface RowOptions {
  /** A filter that applies before the limit. Asked best first, at most once a row, and no further than needed. */
  accept?: (segment: number, row: number) => boolean;
  limit: number;
}

/**
 * The best `limit` visible rows for a search, best first and newer first among equal scores, followed by any that tie
 * with the last in both score and date. The result does not depend on how the rows are split over segments.
 */
export function bestRows(search: Search, { accept, limit }: RowOptions): Ranked[] {
  const hits: Ranked[] = [];
  if (!(limit > 0)) return hits;
  const createdOf = ({ segment, row }: Ranked): number => search.segments[segment].created[row];
  for (const hit of bestFirst(search, limit)) {
    const last = hits[hits.length - 1];
    if (hits.length >= limit && (hit.score !== last.score || createdOf(hit) !== createdOf(last))) break;
    if (!accept || accept(hit.segment, hit.row)) hits.push(hit);
  }
  return hits;
}

/** A row of a segment, with when its memory was created. */
interface DatedRow {
  segment: number;
  row: number;
  created: number;
}

/** Rows that hold the query's words in the same way, as memories written to one pattern do. One is scored for all. */
interface Lookalikes {
  scored: Ranked;
  members: DatedRow[];
}

/**
 * Every matching row in order. Rows are scored in growing batches, highest ceiling first, and one is given out once no
 * unscored row can reach it: the order is exact, yet a common word does not make every holder be scored.
 */
function* bestFirst(search: Search, limit: number): Generator<Ranked> {
  const surveys = search.segments.map((_, segment) => survey(search, segment));
  let waiting: Lookalikes[] = [];
  for (let depth = Math.ceil(limit) + 8, roof = Number.POSITIVE_INFINITY; roof > 0; depth *= 2) {
    const floor = ceilingAt(surveys, depth);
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

/** The ceiling that is `depth`th from the highest; 0 if there are fewer. Only those that may be as high are sorted. */
function ceilingAt(surveys: readonly Survey[], depth: number): number {
  if (depth > surveys.reduce((sum, { rows }) => sum + rows.length, 0)) return 0;
  // The highest so far gather in the upper half, and the lower half takes their challengers.
  const highest = new Float64Array(2 * depth);
  let [challengers, bar] = [0, 0];
  for (const { rows, ceilings } of surveys) {
    for (let index = 0; index < rows.length; index++) {
      const ceiling = ceilings[rows[index]];
      if (ceiling <= bar) continue;
      highest[challengers++] = ceiling;
      if (challengers < depth) continue;
      bar = highest.sort()[depth];
      challengers = 0;
    }
  }
  return highest.sort()[depth];
}

/** Scores the rows whose ceiling is at least `floor` and under `roof`. */
function scoreBatch(search: Search, surveys: readonly Survey[], floor: number, roof: number): Lookalikes[] {
  const byLikeness = new Map<number, DatedRow[]>();
  surveys.forEach(({ rows, ceilings, shapes }, segment) => {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (ceilings[row] < floor || ceilings[row] >= roof) continue;
      const likeness = ceilings[row] * (shapes[row] + 0.5);
      const members = byLikeness.get(likeness);
      const member = { segment, row, created: search.segments[segment].created[row] };
      if (members) members.push(member);
      else byLikeness.set(likeness, [member]);
    }
  });
  return Array.from(byLikeness.values(), (members) => {
    const [{ segment, row }] = members;
    return { scored: scoreRow(search, segment, row, holdings(search, segment, row)), members };
  });
}

function* newestFirst(tied: readonly Lookalikes[]): Generator<Ranked> {
  const all: { scored: Ranked; member: DatedRow }[] = [];
  for (const { scored, members } of tied) for (const member of members) all.push({ scored, member });
  all.sort(({ member: a }, { member: b }) => b.created - a.created || a.segment - b.segment || a.row - b.row);
  for (const { scored, member } of all) yield { ...scored, segment: member.segment, row: member.row };
}
