import { relevant as pickRelevant } from "../../model/search/relevance.js";
import { ROW } from "../../storage/digest/segment.js";
import type { Entry } from "../../storage/snapshot/entry.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { findWith, type Hit, presentHits } from "../memories/hits.js";

const MOST_MEMORIES = 3;

/** At most three memories that clearly bear on a prompt, and none when none does. It takes no lock. */
export async function relevant(session: Session, prompt: string): Promise<Hit[]> {
  // Summaries are of whole conversations, and of any project's.
  const accept = ({ type }: Entry): boolean => type !== ROW.summary;
  const options = { limit: MOST_MEMORIES, now: session.environment.now(), accept };
  return presentHits(session, findWith(pickRelevant, await view(session), prompt, options));
}
