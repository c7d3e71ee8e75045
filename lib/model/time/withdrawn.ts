import { addTo } from "../lists.js";
import { reach } from "./graph.js";
import type { Timeline } from "./timeline.js";

/** The evidence given for a shared memory whose successor is left out. It stays closed. */
export const SUCCESSOR_WITHDRAWN = "What replaced it was withdrawn.";

/**
 * What a change both added and took back: its forgotten records, with their earlier wordings in the same change.
 * One that was restored since, and stands, is not among them.
 */
export function withdrawnIn(timeline: Timeline, isNew: (id: string) => boolean): Set<string> {
  const earlier = new Map<string, string[]>();
  const forgotten: string[] = [];
  for (const [id, { reason, by }] of timeline.stated) {
    if (!isNew(id)) continue;
    if (reason === "forgotten") forgotten.push(id);
    else if (by) addTo(earlier, by, id);
  }
  const withdrawn = new Set([...reach(earlier, forgotten)].filter((id) => timeline.closing(id)));
  const restored = [...timeline.restores].filter(([successor]) => !withdrawn.has(successor));
  for (const [, original] of restored) withdrawn.delete(original);
  return withdrawn;
}
