import type { Explanation, Ranked, rank } from "../model/search/rank.js";
import { byAge, type Entry, type Snapshot } from "../storage/snapshot.js";
import { presentChecked } from "./checked.js";
import type { Memory } from "./present.js";
import { Rewrites } from "./rewrites.js";
import type { Session } from "./session.js";

export interface Hit extends Memory {
  score: number;
  /** The line of the file that matches best. */
  match: { line: number; text: string };
  explanation?: Explanation;
}

export interface Found extends Ranked {
  entry: Entry;
}

interface FindOptions {
  limit: number;
  now: number;
  accept?: (entry: Entry) => boolean;
  /** Closed memories too. */
  all?: boolean;
}

/** How many of the best hits are checked for one that may replace another. */
const COMPARED_HITS = 10;

/** The best matches over several stores, ranked as one by `ranker`. */
export function findWith(
  ranker: typeof rank,
  snapshots: readonly Snapshot[],
  query: string,
  { limit, now, accept, all = false }: FindOptions,
): Found[] {
  const shelves = snapshots.flatMap((snapshot) => snapshot.shelves(all));
  const seen = new Set<string>();
  const acceptOnce = (shelf: number, row: number): boolean => {
    const entry = shelves[shelf].entry(row);
    if (seen.has(entry.id) || (accept && !accept(entry))) return false;
    seen.add(entry.id);
    return true;
  };
  const hits = ranker(shelves, query, { limit: limit && Math.max(limit, COMPARED_HITS), now, accept: acceptOnce });
  const ranked = tiesById(hits.map((hit) => ({ ...hit, entry: shelves[hit.shelf].entry(hit.row) })));
  return [...newerFirst(ranked.slice(0, COMPARED_HITS)), ...ranked.slice(COMPARED_HITS)].slice(0, limit);
}

/** The ranker leaves hits of one score and date in the order of the digest, which no answer may depend on. */
function tiesById(hits: readonly Found[]): Found[] {
  const runs: Found[][] = [];
  for (const hit of hits) {
    const run = runs.at(-1);
    if (run?.[0].score === hit.score && run[0].entry.created === hit.entry.created) run.push(hit);
    else runs.push([hit]);
  }
  return runs.flatMap((run) => run.sort((a, b) => byAge(b.entry, a.entry)));
}

/** Moves each hit ahead of any that it may replace, unless the query names something that only the older one says. */
function newerFirst(hits: readonly Found[]): Found[] {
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

export async function presentHits(session: Session, found: readonly Found[], explain = false): Promise<Hit[]> {
  const memories = await presentChecked(
    session,
    found.map(({ entry }) => entry),
  );
  return found.map(({ entry: { record }, score, line, explanation }, i) => {
    const memory = memories[i];
    const [titleLine, bodyLine] = record.type === "memory" ? [record.titleLine, record.bodyLine] : [1, 1];
    const text = line === null ? undefined : memory.body.split("\n", line + 1)[line];
    const match =
      line === null || text === undefined ? { line: titleLine, text: memory.title } : { line: bodyLine + line, text };
    return { ...memory, score: Number(score.toPrecision(6)), match, ...(explain && { explanation }) };
  });
}
