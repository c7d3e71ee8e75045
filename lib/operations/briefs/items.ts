import { MARK } from "../../model/cues/cue.js";
import { SECTIONS, usefulness } from "../../model/record/usefulness.js";
import { byAge, type Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Habit } from "../habits/habits.js";

/** Something that a brief may show. */
export type Item = { section: string; worth: number } & ({ entry: Entry } | { habit: Habit });

export const TITLES: readonly string[] = ["Pinned", "Contested", ...SECTIONS.map(({ title }) => title), "Habits"];
const HABIT_WORTH = 0.5;

function surestFirst(a: Entry, b: Entry): number {
  return b.confidence - a.confidence || byAge(b, a);
}

function worthiestFirst(items: Item[]): Item[] {
  return items.sort((a, b) => b.worth - a.worth);
}

export function pinnedItems(snapshots: readonly Snapshot[]): Item[] {
  return snapshots
    .flatMap((snapshot) =>
      snapshot
        .marked(MARK.pinned)
        .filter(({ live }) => live)
        .sort(surestFirst),
    )
    .map((entry) => ({ entry, section: "Pinned", worth: 1 }));
}

/** Up to `most` of each section, from the memories that wait for a file or command, or from those that do not. */
export function rankedItems(
  snapshots: readonly Snapshot[],
  most: number,
  waiting: boolean,
  isKnown?: (entry: Entry) => boolean,
): Item[] {
  const ranked = SECTIONS.flatMap(({ title }, section) =>
    snapshots
      .flatMap((snapshot) =>
        snapshot.surest(
          section,
          waiting,
          most,
          (entry) => entry.live && !snapshot.timeline.contests().has(entry.id) && !isKnown?.(entry),
        ),
      )
      .sort(surestFirst)
      .map((entry, place) => ({ entry, section: title, worth: usefulness(section, entry.confidence, place) })),
  );
  return worthiestFirst(ranked);
}

/** What holds everywhere, and every contested claim, since someone must settle it. */
export function generalItems(
  snapshots: readonly Snapshot[],
  most: number,
  habits: readonly Habit[],
  isKnown?: (entry: Entry) => boolean,
): Item[] {
  const contested = snapshots.flatMap((snapshot) => {
    // Rivals stay next to each other.
    const contests = snapshot.timeline.contests();
    const ids = new Set([...new Set([...contests.keys()].sort().map((id) => contests.field(id)))].flat());
    return [...ids].flatMap((id) => snapshot.get(id) ?? []);
  });
  return worthiestFirst([
    ...contested.map((entry, place) => ({ entry, section: "Contested", worth: 2 / (1 + place / 5) })),
    ...rankedItems(snapshots, most, false, isKnown),
    ...habits
      .toSorted((a, b) => (a.at < b.at ? 1 : a.at > b.at ? -1 : 0))
      .map((habit, place) => ({ habit, section: "Habits", worth: HABIT_WORTH / (1 + place / 5) })),
  ]);
}
