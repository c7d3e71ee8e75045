import type { SearchSegment } from "./corpus.js";
import type { Ranked, rank } from "./rank.js";

interface Listed {
  id: string;
  created: number;
  live: boolean;
}

/** What is searched: the indexes, the entry behind each row, and how two entries stand to each other. */
export interface Searched<E> {
  segments: readonly (SearchSegment & { entry(row: number): E })[];
  /** Oldest first, and never 0 for two entries. */
  byAge(a: E, b: E): number;
  /** Whether the newer repeats, replaces or may replace the older. */
  rewrites(older: E, newer: E): boolean;
}

export interface HitOptions<E> {
  limit: number;
  now: number;
  accept?: (entry: E) => boolean;
}

export interface Placed<E> extends Ranked {
  entry: E;
}

/** How many of the best hits are checked for one that may replace another. */
const COMPARED_HITS = 10;

/** The best matches by `ranker`, each id once, in the order in which they are shown. */
export function orderedHits<E extends Listed>(
  ranker: typeof rank,
  searched: Searched<E>,
  query: string,
  { limit, now, accept }: HitOptions<E>,
): Placed<E>[] {
  const { segments } = searched;
  const seen = new Set<string>();
  const acceptOnce = (segment: number, row: number): boolean => {
    const entry = segments[segment].entry(row);
    if (seen.has(entry.id) || (accept && !accept(entry))) return false;
    seen.add(entry.id);
    return true;
  };
  const hits = ranker(segments, query, { limit: limit && Math.max(limit, COMPARED_HITS), now, accept: acceptOnce });
  const ranked = tiesById(
    searched,
    hits.map((hit) => ({ ...hit, entry: segments[hit.segment].entry(hit.row) })),
  );
  return [...newerFirst(searched, ranked.slice(0, COMPARED_HITS)), ...ranked.slice(COMPARED_HITS)].slice(0, limit);
}

/** The ranker leaves hits of one score and date in the order of the digest, which no answer may depend on. */
function tiesById<E extends Listed>({ byAge }: Searched<E>, hits: readonly Placed<E>[]): Placed<E>[] {
  const runs: Placed<E>[][] = [];
  for (const hit of hits) {
    const run = runs.at(-1);
    if (run?.[0].score === hit.score && run[0].entry.created === hit.entry.created) run.push(hit);
    else runs.push([hit]);
  }
  return runs.flatMap((run) => run.sort((a, b) => byAge(b.entry, a.entry)));
}

/** Moves each hit ahead of any that it may replace, unless the query names something that only the older one says. */
function newerFirst<E extends Listed>({ byAge, rewrites }: Searched<E>, hits: readonly Placed<E>[]): Placed<E>[] {
  const overtakes = (newer: Placed<E>, older: Placed<E>): boolean =>
    byAge(older.entry, newer.entry) < 0 &&
    newer.entry.live &&
    older.explanation.matches.every(({ term }) => newer.explanation.matches.some((match) => match.term === term)) &&
    rewrites(older.entry, newer.entry);
  const ordered: Placed<E>[] = [];
  for (const hit of hits) {
    const place = ordered.findIndex((ahead) => overtakes(hit, ahead));
    if (place === -1) ordered.push(hit);
    else ordered.splice(place, 0, raised(hit, ordered[place].score));
  }
  return ordered;
}

/** The hit with a higher score, and the gain as one of its parts. */
function raised<E>(hit: Placed<E>, score: number): Placed<E> {
  if (score === hit.score) return hit;
  const parts = { ...hit.explanation.parts, newer: score - hit.score };
  return { ...hit, score, explanation: { ...hit.explanation, parts } };
}
