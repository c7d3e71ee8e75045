import { isDeepStrictEqual } from "node:util";
import { difference } from "../../model/record/decimal.js";
import { iso } from "../../model/time/time.js";
import { byAge, type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Memory, masked, present } from "../core/present.js";
import { type HabitReading, seriesIn } from "../habits/habits.js";
import type { Pair } from "../rewrites/pairs.js";

export interface HabitMove {
  habit: string;
  from: HabitReading | null;
  to: HabitReading | null;
  change: string | null;
}

/** What the difference between two states of a store means. */
export interface Changes {
  added: Memory[];
  replaced: Pair[];
  /** Forgotten, archived or expired; `closed.why` gives the evidence. */
  retracted: Memory[];
  /** Live again, because what had closed them is gone. */
  revived: Memory[];
  edited: Pair[];
  /** Their files were deleted. */
  removed: Memory[];
  /** Erased for good. */
  purged: { id: string; at: string; by: string }[];
  /** Said to be still true: one memory, or several together. */
  kept: Memory[][];
  habits: HabitMove[];
  /** Contested now, and not before. */
  contested: Memory[];
}

function said({ record }: Entry): unknown {
  return { ...record, titleLine: 0, bodyLine: 0, archived: false };
}

export function changesBetween(before: Snapshot, after: Snapshot): Changes {
  const memoriesOf = (snapshot: Snapshot, ids: Iterable<string>): Entry[] =>
    [...ids]
      .flatMap((id) => snapshot.get(id) ?? [])
      .filter(isMemory)
      .sort(byAge);
  const closedOnlyIn = (own: Snapshot, other: Snapshot): string[] =>
    [...own.timeline.closed().keys()].filter((id) => !other.timeline.closing(id));
  const touched = after.without(before).filter(isMemory).sort(byAge);
  const closed = memoriesOf(after, closedOnlyIn(after, before));
  const successorOf = ({ id }: Entry): Entry | undefined => after.get(after.timeline.closing(id)?.by ?? "");
  const successors = new Set(closed.map((entry) => successorOf(entry)?.id));
  const keptBefore = new Set(before.timeline.keepings.map(({ id }) => id));
  return {
    added: touched.filter(({ id, live }) => live && !successors.has(id) && !before.get(id)).map(present),
    replaced: closed.flatMap((old) => {
      const successor = successorOf(old);
      return successor ? [{ old: present(old), new: present(successor) }] : [];
    }),
    retracted: closed.filter((entry) => !successorOf(entry)).map(present),
    revived: memoriesOf(after, closedOnlyIn(before, after)).map(present),
    edited: touched.flatMap((entry) => {
      const old = before.get(entry.id);
      return old && !isDeepStrictEqual(said(old), said(entry)) ? [{ old: present(old), new: present(entry) }] : [];
    }),
    removed: before
      .without(after)
      .filter((entry) => isMemory(entry) && !after.get(entry.id) && !after.timeline.purges.has(entry.id))
      .sort(byAge)
      .map(present),
    purged: [...after.timeline.purges.values()]
      .filter(({ purges }) => !before.timeline.purges.has(purges))
      .map(({ purges, at, by }) => ({ id: purges, at: iso(at), by: masked(by) })),
    kept: after.timeline.keepings
      .filter(({ id }) => !keptBefore.has(id))
      .sort((a, b) => a.at - b.at)
      .map(({ link }) => memoriesOf(after, link.keeps ?? []).map(present))
      .filter(({ length }) => length),
    habits: habitMoves(before, after),
    contested: memoriesOf(
      after,
      [...after.timeline.contests().keys()].filter((id) => !before.timeline.contests().has(id)),
    ).map(present),
  };
}

function habitMoves(before: Snapshot, after: Snapshot): HabitMove[] {
  const names = new Set([...before.timeline.habits.keys(), ...after.timeline.habits.keys()]);
  return [...names].sort().flatMap((name) => {
    const [[from = null], [to = null]] = [seriesIn(before, name, 1), seriesIn(after, name, 1)];
    if (from?.id === to?.id && from?.digits === to?.digits) return [];
    const change = from && to && from.unit === to.unit ? difference(to.digits, from.digits) : null;
    return [{ habit: (to ?? from)?.habit as string, from, to, change }];
  });
}
