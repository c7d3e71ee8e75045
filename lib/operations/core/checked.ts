import type { Entry } from "../../storage/snapshot/entry.js";
import { type Memory, present } from "./present.js";
import type { Session } from "./session.js";

/** Memories as callers see them, checked against the code that they cite. Most cite none, and load nothing for it. */
export async function presentChecked(session: Session, entries: readonly Entry[]): Promise<Memory[]> {
  const memories = entries.map(present);
  if (memories.some(({ cites }) => cites))
    await (await import("../memories/stale.js")).markStale(session, entries, memories);
  return memories;
}
