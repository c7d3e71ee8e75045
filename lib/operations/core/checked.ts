import type { Entry } from "../../storage/snapshot/entry.js";
import { mayBeStale } from "../memories/may-be-stale.js";
import { type Memory, present } from "./present.js";
import type { Session } from "./session.js";

/** Memories as callers see them, checked against their rivals and the project's code. */
export async function presentChecked(session: Session, entries: readonly Entry[]): Promise<Memory[]> {
  const memories = entries.map(present);
  (await import("../rewrites/doubt.js")).markDoubt(entries, memories);
  if (memories.some(mayBeStale)) await (await import("../memories/stale.js")).markStale(session, entries, memories);
  return memories;
}
