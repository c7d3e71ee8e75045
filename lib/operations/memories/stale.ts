import type { LostPath } from "../../model/cues/lost-paths.js";
import { byAge, type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Memory, masked, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { missingPaths } from "./missing-paths.js";

export function presentLost(lost: readonly LostPath[]): LostPath[] {
  return lost.map(({ path, now }) => ({ path: masked(path), ...(now && { now: masked(now) }) }));
}

async function mark(
  session: Session,
  entries: readonly Entry[],
  memories: readonly Memory[],
  missing: Map<string, LostPath[]>,
): Promise<void> {
  const citations = entries.flatMap((entry, i) =>
    isMemory(entry) && memories[i].scope === "project" ? entry.record.cites : [],
  );
  const verdicts = citations.length ? await (await import("./cited-code.js")).checkCitations(session, citations) : null;
  for (const [i, entry] of entries.entries()) {
    const memory = memories[i];
    if (memory.scope !== "project" || !isMemory(entry)) continue;
    if (memory.cites) {
      for (const [n, citation] of entry.record.cites.entries()) Object.assign(memory.cites[n], verdicts?.get(citation));
      memory.stale = memory.cites.some(({ state }) => state === "changed" || state === "gone");
    }
    const lost = missing.get(entry.id);
    if (lost) Object.assign(memory, { stale: true, missing: presentLost(lost) });
  }
}

/** Gives each presented memory that rests on the project's code its `stale` mark, and its `missing` paths. */
export async function markStale(
  session: Session,
  entries: readonly Entry[],
  memories: readonly Memory[],
): Promise<void> {
  const checked = entries
    .filter(isMemory)
    .filter(({ live, snapshot }) => live && snapshot.location.scope === "project");
  await mark(session, entries, memories, await missingPaths(session, checked));
}

/** A snapshot's live memories whose cited code has changed, or whose paths are gone. Oldest first. */
export async function staleIn(session: Session, snapshot: Snapshot): Promise<Memory[]> {
  if (snapshot.location.scope !== "project") return [];
  const live = snapshot.memories().filter((entry) => entry.live);
  const missing = await missingPaths(session, live);
  const citing = new Set(snapshot.timeline.citing);
  const entries = live.filter(({ id }) => citing.has(id) || missing.has(id)).sort(byAge);
  const memories = entries.map(present);
  await mark(session, entries, memories, missing);
  return memories.filter((memory) => memory.stale);
}

export async function stale(session: Session): Promise<Memory[]> {
  const [snapshot] = await view({ ...session, locations: [session.target] });
  return staleIn(session, snapshot);
}
