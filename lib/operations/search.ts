import { usageError } from "../model/error.js";
import { DEFAULT_SEARCH_LIMIT } from "../model/records.js";
import { type Explanation, type Ranked, rank } from "../model/search/rank.js";
import { hasNotes } from "../storage/queue.js";
import { byAge, type Entry, type Snapshot } from "../storage/snapshot.js";
import { accepts, checkLimit, type Filter } from "./filter.js";
import { newerFirst } from "./newer-first.js";
import { type Memory, present } from "./present.js";
import type { Session } from "./session.js";
import { viewAt } from "./view.js";

/** How many of the best hits are checked for one that may replace another. */
const COMPARED_HITS = 10;
const MAX_QUERY_LENGTH = 64 * 1024;

export interface SearchOptions extends Filter {
  limit?: number;
  /** Adds the parts of each score. */
  explain?: boolean;
}

export interface Hit extends Memory {
  score: number;
  /** The line of the file that matches best. */
  match: { line: number; text: string };
  explanation?: Explanation;
}

export interface Found extends Ranked {
  entry: Entry;
}

export async function search(session: Session, query: string, options: SearchOptions = {}): Promise<Hit[]> {
  checkQuery(query);
  const limit = checkLimit(options.limit ?? DEFAULT_SEARCH_LIMIT);
  await sendQueues(session);
  const { snapshots, time } = await viewAt(session, options.asOf);
  const found = find(snapshots, query, { limit, accept: accepts(options), all: options.all, now: time });
  return found.map((hit) => ({ ...presentHit(hit), ...(options.explain && { explanation: hit.explanation }) }));
}

export function checkQuery(query: string): void {
  if (typeof query !== "string" || !query.trim())
    throw usageError("The query is empty.", "Give some words, or run `lerim memory list`.");
  if (query.length > MAX_QUERY_LENGTH)
    throw usageError(`The query is longer than ${MAX_QUERY_LENGTH} characters.`, "Shorten it.");
}

/** Finishes writes that found the store busy, where the way is free now. It never waits for a lock. */
export async function sendQueues({ sites }: Session): Promise<void> {
  for (const site of sites) if (hasNotes(site.root)) await (await import("./write.js")).sendQueue(site);
}

interface FindOptions {
  limit: number;
  now: number;
  accept?: (entry: Entry) => boolean;
  /** Closed memories too. */
  all?: boolean;
}

/** The best matches over several stores, ranked as one. */
export function find(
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
  const ranked = rank(shelves, query, { limit: limit && Math.max(limit, COMPARED_HITS), now, accept: acceptOnce })
    .map((hit) => ({ ...hit, entry: shelves[hit.shelf].entry(hit.row) }))
    .sort((a, b) => b.score - a.score || byAge(b.entry, a.entry));
  return [...newerFirst(ranked.slice(0, COMPARED_HITS)), ...ranked.slice(COMPARED_HITS)].slice(0, limit);
}

export function presentHit({ entry, score, line }: Found): Hit {
  const memory = present(entry);
  const { record } = entry;
  const [titleLine, bodyLine] = record.type === "memory" ? [record.titleLine, record.bodyLine] : [1, 1];
  const text = line === null ? undefined : memory.body.split("\n")[line];
  const match =
    line === null || text === undefined ? { line: titleLine, text: memory.title } : { line: bodyLine + line, text };
  return { ...memory, score: Number(score.toPrecision(6)), match };
}
