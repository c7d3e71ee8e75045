import { changeSince, nextReading } from "../model/record/habit.js";
import { withUnit } from "../model/record/searchable.js";
import { counted } from "../model/text/plain-text.js";
import { spanInWords } from "../model/time/time.js";
import { chart } from "./chart.js";
import { badge, facts } from "./claim-view.js";
import { dateText } from "./days.js";
import { disclosure, element, quiet } from "./dom.js";
import { paged, pagedList } from "./paged.js";
import type { ReadingEntry, Standing } from "./standing.js";

export interface Habit {
  /** Oldest first. */
  series: ReadingEntry[];
  latest: ReadingEntry;
  due: number;
  late: boolean;
}

/** The late ones first, and otherwise by name. */
export function habitsIn(standing: Standing): Habit[] {
  const habits = standing.habits().map((series) => {
    const latest = series[series.length - 1];
    return { series, latest, ...nextReading(latest.created, latest.record.every, standing.now) };
  });
  return habits.sort(
    (a, b) => Number(b.late) - Number(a.late) || a.latest.record.habit.localeCompare(b.latest.record.habit),
  );
}

export function habitsView(habits: readonly Habit[], now: number): HTMLElement {
  return habits.length ? pagedList("habits", habits, (habit) => habitView(habit, now)) : quiet("No habits.");
}

function habitView({ series, latest, due, late }: Habit, now: number): HTMLElement {
  const { habit, unit, every } = latest.record;
  const change = changeSince(series.at(-2)?.record, latest.record);
  // Readings in another unit do not belong on the same axis.
  const drawn = series.filter(({ record }) => record.unit === unit);
  const points = drawn.map(({ created, record }) => ({ at: created, value: Number(record.value) }));
  const label = `${counted(drawn.length, "reading")}, from ${withUnit(drawn[0].record)} to ${withUnit(latest.record)}`;
  return element(
    "li",
    {},
    element("h2", {}, element("bdi", {}, habit), late && badge(`Late by ${spanInWords(now - due)}`, "warning")),
    element(
      "p",
      { class: "value" },
      element("bdi", {}, withUnit(latest.record)),
      change && element("span", {}, change),
    ),
    facts(`Read ${dateText(latest.created)}`, `every ${every}`, `due ${dateText(due)}`),
    chart(label, { points, until: now, lateSince: late ? due : null }),
    drawn.length < series.length && quiet("Readings in other units are in the table only."),
    disclosure([`Table of ${counted(series.length, "reading")}`], () => table(habit, series)),
  );
}

function table(habit: string, series: readonly ReadingEntry[]): HTMLElement[] {
  const rows = series
    .map(({ created, record, author }, i) => [
      dateText(created),
      withUnit(record),
      changeSince(series[i - 1]?.record, record),
      author,
      record.source,
    ])
    .reverse();
  const head = ["Date", "Value", "Change", "By", "Source"].map((name) => element("th", { scope: "col" }, name));
  const body = element("tbody");
  const more = paged(
    body,
    () => rows,
    ([date, ...cells]) =>
      element("tr", {}, element("th", { scope: "row" }, date), ...cells.map((cell) => element("td", {}, cell))),
  );
  const caption = element("caption", {}, `${habit}, newest first`);
  return [element("table", {}, caption, element("thead", {}, element("tr", {}, ...head)), body), more];
}
