import { type CueMatch, explainCue } from "../../model/cues/cue.js";
import { baseOf, isEverywhere } from "../../model/cues/glob-text.js";
import { packageOf } from "../../storage/host/packages.js";
import { byAge, type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "../core/session.js";

/** A memory that an event brings. */
export interface Recalled {
  entry: Entry;
  why: string;
  /** The line of its body that matched, from 0. */
  line?: number | null;
}

export interface Cued extends Recalled, Pick<CueMatch, "cue" | "matched"> {}

export const MOST_AN_EVENT = 3;

export type Segments = ReturnType<Snapshot["segments"]>;

/** The matched memories, each once by its narrowest cue, best first by `worth` and then newest first. */
export function byNarrowness(
  segments: Segments,
  matches: readonly CueMatch[],
  bonus: (entry: Entry) => number = () => 0,
): Cued[] {
  const best = new Map<string, Cued & { worth: number }>();
  for (const { segment, row, cue, matched } of matches) {
    const entry = segments[segment].entry(row);
    const worth = cue.narrowness + bonus(entry);
    if (worth > (best.get(entry.id)?.worth ?? Number.NEGATIVE_INFINITY))
      best.set(entry.id, { entry, cue, matched, worth, why: explainCue({ cue, matched }) });
  }
  return [...best.values()].sort((a, b) => b.worth - a.worth || byAge(b.entry, a.entry));
}

/** Tells whether a memory holds only in packages of a monorepo other than the one that `place` is in. */
export function inOtherPackage({ worktree }: Session, place: string | null): (entry: Entry) => boolean {
  const own = place ? packageOf(worktree, place) : null;
  return (entry) => {
    const globs = own !== null && isMemory(entry) ? entry.record.applies : undefined;
    if (!globs || isEverywhere(globs)) return false;
    const packages = globs.filter((glob) => glob[0] !== "!").map((glob) => packageOf(worktree, baseOf(glob)));
    return packages.every((other) => other !== null && !`${own}/`.startsWith(`${other}/`));
  };
}
