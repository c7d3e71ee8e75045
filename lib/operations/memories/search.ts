import { DEFAULT_SEARCH_LIMIT } from "../../model/defaults.js";
import { rank } from "../../model/search/rank.js";
import { accepts, checkLimit, checkQuery, type Filter } from "../core/filter.js";
import { sendQueues } from "../core/send-queues.js";
import type { Session } from "../core/session.js";
import { viewAt } from "../core/view.js";
import { findWith, type Hit, presentHits } from "./hits.js";

export interface SearchOptions extends Filter {
  limit?: number;
  /** Adds the parts of each score. */
  explain?: boolean;
}

export async function search(session: Session, query: string, options: SearchOptions = {}): Promise<Hit[]> {
  checkQuery(query);
  const limit = checkLimit(options.limit ?? DEFAULT_SEARCH_LIMIT);
  await sendQueues(session);
  const { snapshots, time } = await viewAt(session, options.asOf);
  return presentHits(
    session,
    findWith(rank, snapshots, query, { limit, accept: accepts(options), all: options.all, now: time }),
    options.explain,
  );
}
