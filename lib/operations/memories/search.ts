import { DEFAULT_SEARCH_LIMIT } from "../../model/defaults.js";
import { hint, suggest } from "../../model/hint.js";
import { shortId } from "../../model/record/names.js";
import { rank } from "../../model/search/rank.js";
import type { Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { accepts, checkLimit, checkQuery, type Filter } from "../core/filter.js";
import { sendQueues } from "../core/send-queues.js";
import type { Session } from "../core/session.js";
import { viewAt } from "../core/view.js";
import { withView } from "../core/with-view.js";
import { type Found, findWith, presentHits } from "./hits.js";
import type { CuedHit } from "./whole-hits.js";

export interface SearchOptions extends Filter {
  limit?: number;
  /** Adds the parts of each score. */
  explain?: boolean;
  /** Files or folders. Matches about them come first, and those that apply only elsewhere are left out. */
  path?: string | readonly string[];
}

/** An id as lerim prints it, short or whole. */
const PRINTED_ID = /\b[0-9a-f]{8}(?:[0-9a-f]{1,4})?\b/gi;

/** The records whose ids a query holds, and the query without those ids. */
function idsNamed(snapshots: readonly Snapshot[], query: string): { named: Entry[]; rest: string } {
  const words = new Set(query.toLowerCase().match(PRINTED_ID));
  if (!words.size) return { named: [], rest: query };
  const spellings = (id: string): string[] => [8, 9, 10, 11, 12].map((length) => id.slice(0, length));
  const named = snapshots.flatMap((snapshot) =>
    snapshot.matching((id) => spellings(id).some((word) => words.has(word))),
  );
  const known = new Set(named.flatMap(({ id }) => spellings(id)));
  return { named, rest: query.replace(PRINTED_ID, (word) => (known.has(word.toLowerCase()) ? "" : word)) };
}

/** With a `path` and no words, this is `about`. */
export async function search(session: Session, query: string, options: SearchOptions = {}): Promise<CuedHit[]> {
  const { path } = options;
  if (path !== undefined && !`${query ?? ""}`.trim()) return (await import("./about.js")).about(session, path, options);
  checkQuery(query);
  const limit = checkLimit(options.limit ?? DEFAULT_SEARCH_LIMIT);
  await sendQueues(session);
  const past = options.asOf === undefined ? null : await viewAt(session, options.asOf);
  const find = (snapshots: Snapshot[]): Promise<Searched> =>
    searchIn(session, snapshots, query, { ...options, limit }, past?.time ?? session.environment.now());
  const { hits, closed } = await (past ? find(past.snapshots) : withView(session, find));
  for (const id of closed) session.environment.note(hint`${id} is closed; ${suggest("history", [id])} tells why.`);
  return hits;
}

interface Searched {
  hits: CuedHit[];
  /** The short ids in the query that are of closed memories, and so were left out. */
  closed: string[];
}

async function searchIn(
  session: Session,
  snapshots: Snapshot[],
  query: string,
  options: SearchOptions & { limit: number },
  time: number,
): Promise<Searched> {
  const { path, all, limit } = options;
  const wanted = accepts(options);
  const { named, rest } = idsNamed(snapshots, query);
  const byId = named.filter((entry) => (all || entry.live) && wanted(entry)).slice(0, limit);

  const find = (accept: (entry: Entry) => boolean): Found[] =>
    named.length && !/[\p{L}\p{N}]/u.test(rest)
      ? []
      : findWith(rank, snapshots, rest, {
          limit,
          all,
          now: time,
          accept: (entry) => wanted(entry) && !byId.some(({ id }) => id === entry.id) && accept(entry),
        });
  const place = path !== undefined && (await (await import("./about.js")).aboutPaths(session, snapshots, path, all));
  const found = place
    ? [
        ...find(({ id }) => place.found.has(id)),
        ...find((entry) => !place.found.has(entry.id) && !place.excludes(entry)),
      ]
    : find(() => true);
  const score = found[0]?.score ?? 1;
  const whole = byId.map((entry) => ({ entry, score }));
  return {
    hits: [
      ...(whole.length ? await (await import("./whole-hits.js")).presentWhole(session, whole) : []),
      ...(await presentHits(session, found.slice(0, limit - byId.length), options.explain)),
    ],
    closed: named.filter(({ live }) => !live && !all).map(({ id }) => shortId(id)),
  };
}
