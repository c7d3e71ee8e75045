import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { changeSince, nextReading } from "../../model/record/habit.js";
import type { Reading } from "../../model/record/records.js";
import { iso } from "../../model/time/time.js";
import type { Scope } from "../../storage/location/store-location.js";
import type { Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import { type AsOf, viewAt } from "../core/view.js";

export interface HabitReading {
  id: string;
  habit: string;
  value: number;
  /** The value with its digits as they were typed. */
  digits: string;
  unit: string | null;
  every: string;
  source: string | null;
  at: string;
  /** The exact, signed difference from the reading before; null for the first, or when the unit changed. */
  change: string | null;
  scope: Scope;
}

/** A habit's live reading. */
export interface Habit extends HabitReading {
  previous: HabitReading | null;
  /** When the next reading is expected. */
  due: string;
  /** Milliseconds until then; zero or less when it is late. */
  dueIn: number;
  late: boolean;
}

function readingOf(snapshot: Snapshot, id: string): Reading {
  return (snapshot.get(id) as Entry<Reading>).record;
}

function presentReading(reading: Reading, before: Reading | undefined, scope: Scope): HabitReading {
  const { id, habit, value, unit, every, source, at } = reading;
  const change = changeSince(before, reading);
  return {
    id,
    habit: masked(habit),
    value: Number(value),
    digits: value,
    unit: masked(unit),
    every,
    source: masked(source),
    at: iso(at),
    change,
    scope,
  };
}

/** A habit's live readings, oldest first; with `last`, only that many of the latest. */
export function seriesIn(snapshot: Snapshot, name: string, last?: number): HabitReading[] {
  const links = snapshot.timeline.habits.get(name) ?? [];
  const readings = links.slice(last ? -last - 1 : 0).map(({ id }) => readingOf(snapshot, id));
  return readings
    .map((reading, i) => presentReading(reading, readings[i - 1], snapshot.location.scope))
    .slice(last ? -last : 0);
}

export function withDue(reading: HabitReading, previous: HabitReading | undefined, now: number): Habit {
  const { due, late } = nextReading(Date.parse(reading.at), reading.every, now);
  return { ...reading, previous: previous ?? null, due: iso(due), dueIn: due - now, late };
}

export function habitsIn(snapshots: readonly Snapshot[], now: number): Habit[] {
  return snapshots.flatMap((snapshot) =>
    [...snapshot.timeline.habits.keys()].sort().map((name) => {
      const [latest, previous] = seriesIn(snapshot, name, 2).reverse();
      return withDue(latest, previous, now);
    }),
  );
}

/** The most overdue first. */
export function lateIn(snapshots: readonly Snapshot[], now: number): Habit[] {
  return habitsIn(snapshots, now)
    .filter(({ late }) => late)
    .sort((a, b) => a.dueIn - b.dueIn);
}

/** The stored spelling of a habit's name: letter case does not make a new habit. */
export function habitNamed(snapshot: Snapshot, name: string): string | undefined {
  const { habits } = snapshot.timeline;
  return habits.has(name)
    ? name
    : [...habits.keys()].sort().find((known) => known.toLowerCase() === name.toLowerCase());
}

export async function habits(session: Session, { asOf }: AsOf = {}): Promise<Habit[]> {
  const { snapshots, time } = await viewAt(session, asOf);
  return habitsIn(snapshots, time);
}

export async function due(session: Session): Promise<Habit[]> {
  const { snapshots, time } = await viewAt(session);
  return lateIn(snapshots, time);
}

/** The readings of one habit or, with no name, of all. */
export async function readings(session: Session, name?: string, { asOf }: AsOf = {}): Promise<HabitReading[]> {
  const { snapshots } = await viewAt(session, asOf);
  if (name === undefined)
    return snapshots.flatMap((snapshot) =>
      [...snapshot.timeline.habits.keys()].sort().flatMap((each) => seriesIn(snapshot, each)),
    );
  for (const snapshot of snapshots) {
    const known = habitNamed(snapshot, name.normalize("NFC").trim());
    if (known) return seriesIn(snapshot, known);
  }
  if (asOf !== undefined) return [];
  throw new LerimError("unknown-habit", `No habit is named "${name}".`, {
    hint: hint`${suggest("habit")} lists them; ${suggest("habit", ["<name>", "<value>"])} starts one.`,
  });
}
