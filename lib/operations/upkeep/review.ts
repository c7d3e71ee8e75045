import { DEFAULT_REVIEW_LIMIT } from "../../model/defaults.js";
import { usageError } from "../../model/error.js";
import { commandLine } from "../../model/hint.js";
import { type Choice, choicesFor, REASONS, type Reason } from "../../model/review.js";
import { FACT } from "../../storage/digest/segment.js";
import { byAge, type Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { checkLimit } from "../core/filter.js";
import { type Memory, present } from "../core/present.js";
import { inSessionStore, type Session } from "../core/session.js";
import { view } from "../core/view.js";
import { staleIn } from "../memories/stale.js";
import { areAlike, nearDuplicates } from "../rewrites/near-duplicates.js";
import { rewritesIn } from "../rewrites/pairs.js";

export interface ReviewOptions {
  limit?: number;
  /** Only items that are listed for this reason. */
  reason?: Reason;
}

export interface ReviewItem {
  reason: Reason;
  /** Oldest first. */
  memories: Memory[];
  /** The ways to settle it. Each has its commands as data, and as they are typed. */
  choices: (Choice & { commands: string[] })[];
}

export interface Review {
  items: ReviewItem[];
  /** How many there are of each, whatever the limit. */
  counts: Record<Reason, number>;
}

function contests(snapshot: Snapshot): Entry[][] {
  const contested = snapshot.timeline.contests();
  const taken = new Set<string>();
  return [...contested.keys()].sort().flatMap((id) => {
    const ids = taken.has(id) ? [] : contested.field(id).filter((rival) => !taken.has(rival));
    for (const rival of ids) taken.add(rival);
    return ids.length > 1 ? [ids.flatMap((rival) => snapshot.get(rival) ?? []).sort(byAge)] : [];
  });
}

/**
 * What needs a decision in one store. No item names a memory that settling an earlier one could close, so the items can
 * be settled in their order, each in any of its ways.
 */
export async function review(session: Session, options: ReviewOptions = {}): Promise<Review> {
  const limit = checkLimit(options.limit ?? DEFAULT_REVIEW_LIMIT);
  if (options.reason && !REASONS.includes(options.reason)) throw usageError(`The reasons are ${REASONS.join(", ")}.`);
  const [snapshot] = await view({ ...session, locations: [session.target] });
  const found: { reason: Reason; memories: () => Memory[] }[] = [];
  const mayClose = new Set<string>();
  const add = (reason: Reason, all: readonly { id: string }[], closing: number, memories: () => Memory[]): void => {
    if (all.some(({ id }) => mayClose.has(id))) return;
    if (!options.reason || options.reason === reason) for (const { id } of all.slice(0, closing)) mayClose.add(id);
    found.push({ reason, memories });
  };

  for (const rivals of contests(snapshot)) add("contested", rivals, rivals.length, () => rivals.map(present));
  const live = snapshot.memories().filter((entry) => entry.live);
  const pairs = [...rewritesIn(snapshot).map(({ older, newer }) => [older, newer]), ...nearDuplicates(live)];
  for (const [older, newer] of pairs.sort(([a], [b]) => byAge(a, b))) {
    if (snapshot.timeline.contests().areRivals(older.id, newer.id)) continue;
    add(areAlike(older, newer) ? "duplicate" : "doubt", [older, newer], 1, () => [older, newer].map(present));
  }
  for (const memory of await staleIn(session, snapshot)) add("stale", [memory], 1, () => [memory]);
  const uncued = live.filter((entry) => !entry.has(FACT.cued));
  for (const entry of uncued.sort((a, b) => byAge(b, a))) add("no-cues", [entry], 0, () => [present(entry)]);

  const counts = Object.fromEntries(REASONS.map((reason) => [reason, 0])) as Review["counts"];
  for (const { reason } of found) counts[reason]++;
  const wanted = found.filter(({ reason }) => reason === (options.reason ?? reason)).slice(0, limit);
  const items = wanted.map(({ reason, memories: presented }): ReviewItem => {
    const memories = presented();
    const choices = choicesFor(reason, memories).map((choice) => ({
      ...choice,
      commands: choice.steps.map((step) => commandLine(inSessionStore(session, step))),
    }));
    return { reason, memories, choices };
  });
  return { items, counts };
}
