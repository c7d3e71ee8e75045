import { DEFAULT_BRIEF_BYTES } from "../../model/defaults.js";
import { usageError } from "../../model/error.js";
import { inProse, suggest } from "../../model/hint.js";
import { SECTIONS, SMALLEST_BRIEF_BYTES, usefulness } from "../../model/record/usefulness.js";
import { counted } from "../../model/text/plain-text.js";
import { ROW } from "../../storage/digest/segment.js";
import { byAge, type Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { presentChecked } from "../core/checked.js";
import type { Session } from "../core/session.js";
import { habitsIn } from "../habits/habits.js";
import { byteLength, CUT, type Escape, factLine, habitLine } from "./lines.js";

/** Lines of a page, and the records that they cite. */
export interface PageLines {
  lines: string[];
  ids: string[];
}

interface Item {
  id: string;
  section: string;
  worth: number;
  line(): Promise<string> | string;
}

const TITLES = ["Contested", ...SECTIONS.map(({ title }) => title), "Habits"];
const SHORTEST_LINE_BYTES = 40;
const FOOTER_BYTES = 70;
const CUT_LEGEND = `${CUT} ends a long memory; ${inProse(suggest("show", ["ID"]))} prints it whole.`;
/** Once this many items in a row do not fit, the page is full. */
const MISFITS = 5;
const HABIT_WORTH = 0.5;

/** The durable view: whole items, the most useful first, within `budget` bytes, and the number left out. */
export async function brief(
  session: Session,
  snapshots: readonly Snapshot[],
  safe: Escape,
  budget: number = DEFAULT_BRIEF_BYTES,
): Promise<PageLines & { leftOut: number }> {
  if (!Number.isInteger(budget) || budget < SMALLEST_BRIEF_BYTES)
    throw usageError(`The budget must be a whole number of bytes, ${SMALLEST_BRIEF_BYTES} or more.`);
  const most = Math.ceil(budget / SHORTEST_LINE_BYTES);
  const itemOf = (entry: Entry, section: string, worth: number): Item => ({
    id: entry.id,
    section,
    worth,
    line: async () => factLine((await presentChecked(session, [entry]))[0], safe),
  });
  const contested = snapshots.flatMap((snapshot) => {
    // Rivals stay next to each other.
    const contests = snapshot.timeline.contests();
    const ids = new Set([...new Set([...contests.keys()].sort().map((id) => contests.field(id)))].flat());
    return [...ids].flatMap((id) => snapshot.get(id) ?? []);
  });
  const ranked = SECTIONS.flatMap(({ title }, section) =>
    snapshots
      .flatMap((snapshot) =>
        snapshot.surest(section, most, (entry) => entry.live && !snapshot.timeline.contests().has(entry.id)),
      )
      .sort((a, b) => b.confidence - a.confidence || byAge(b, a))
      .map((entry, place) => itemOf(entry, title, usefulness(section, entry.confidence, place))),
  );
  const habits = habitsIn(snapshots, session.environment.now())
    .sort((a, b) => (a.at < b.at ? 1 : a.at > b.at ? -1 : 0))
    .map(
      (habit, place): Item => ({
        id: habit.id,
        section: "Habits",
        worth: HABIT_WORTH / (1 + place / 5),
        line: () => habitLine(habit, safe),
      }),
    );
  const items = [
    ...contested.map((entry, place) => itemOf(entry, "Contested", 2 / (1 + place / 5))),
    ...ranked,
    ...habits,
  ].sort((a, b) => b.worth - a.worth);

  const sections = new Map<string, string[]>(TITLES.map((title) => [title, []]));
  const ids: string[] = [];
  const footer: string[] = [];
  let [room, misfits] = [budget - FOOTER_BYTES, 0];
  for (const item of items) {
    const lines = sections.get(item.section) as string[];
    const line = await item.line();
    const added = [...(lines.length ? [] : ["", `## ${item.section}`]), line];
    const note = !footer.length && line.includes(safe(CUT)) ? [CUT_LEGEND] : [];
    const bytes = byteLength([...added, ...note]);
    if (bytes <= room) {
      [room, misfits] = [room - bytes, 0];
      lines.push(...added);
      footer.push(...note);
      ids.push(item.id);
    } else if (++misfits === MISFITS) break;
  }
  const leftOut =
    snapshots.reduce((sum, snapshot) => sum + snapshot.count(ROW.memory).live, habits.length) - ids.length;
  if (leftOut)
    footer.push(
      `${counted(leftOut, "more memory", "more memories")} left out; ${inProse(suggest("search"))} finds them.`,
    );
  return {
    lines: [...[...sections.values()].flat(), ...(footer.length ? ["", ...footer] : [])].slice(1),
    ids,
    leftOut,
  };
}
