import type { Entry } from "../../storage/snapshot/entry.js";
import { type Memory, present } from "./present.js";
import type { Session } from "./session.js";

/** Memories as callers see them, checked against their rivals and the project's code. */
export async function presentChecked(session: Session, entries: readonly Entry[]): Promise<Memory[]> {
  const memories = entries.map(present);
  (await import("../rewrites/doubt.js")).markDoubt(entries, memories);
  // Most memories name no path, and load nothing for it.
  if (memories.some(({ scope, cites }, i) => scope === "project" && (cites || entries[i].namedPaths.length)))
    await (await import("../memories/stale.js")).markStale(session, entries, memories);
  return memories;
}
