import { withUnit } from "../../lib/model/record/searchable.js";
import { csvText, markdownText } from "../../lib/model/text/inert-text.js";
import { ago, spanInWords } from "../../lib/model/time/time.js";
import type { Habit, HabitReading } from "../../lib/operations/habits/habits.js";
import { table } from "./render.js";

export function amount({ digits, unit }: HabitReading): string {
  return withUnit({ value: digits, unit });
}

/** One line a habit. Ages are counted from the time that the habits were read at. */
export function habitTable(habits: readonly Habit[]): string[] {
  return table(
    habits.map((habit) => {
      const age = ({ at }: HabitReading): string => ago(Date.parse(at), Date.parse(habit.due) - habit.dueIn);
      const { previous, change } = habit;
      const before =
        previous && `${change ? `${change} since ${previous.digits}` : `was ${amount(previous)}`} (${age(previous)})`;
      const next = habit.late
        ? `overdue by ${spanInWords(-habit.dueIn)}`
        : `next reading in ${spanInWords(habit.dueIn)}`;
      return [
        habit.habit + (habit.scope === "global" ? " [global]" : ""),
        amount(habit),
        before ?? "first reading",
        age(habit),
        next,
        habit.source ?? "",
      ];
    }),
  );
}

const BARS = "▁▂▃▄▅▆▇█";
const SPARKLINE_LENGTH = 60;

function sparkline(values: readonly number[]): string {
  // Halved, so that the range of huge values stays finite.
  const [low, high] = [Math.min(...values) / 2, Math.max(...values) / 2];
  return values
    .map((value) => BARS[high === low ? 3 : Math.round(((value / 2 - low) / (high - low)) * (BARS.length - 1))])
    .join("");
}

export function seriesLines(readings: readonly HabitReading[]): string[] {
  if (!readings.length) return [];
  const last = readings[readings.length - 1];
  const comparable = readings.filter(({ unit }) => unit === last.unit);
  return [
    `${last.habit}  ${sparkline(comparable.slice(-SPARKLINE_LENGTH).map(({ value }) => value))}  every ${last.every}`,
    ...table(
      readings.map((reading) => [
        reading.id.slice(0, 8),
        reading.at,
        amount(reading),
        reading.change ?? "",
        reading.source ?? "",
      ]),
    ),
  ];
}

const COLUMNS = ["habit", "date", "value", "unit", "change", "source"];

/** Every reading with its date, as a table to paste elsewhere. */
export function sheet(readings: readonly HabitReading[], format: "csv" | "markdown"): string[] {
  const text = format === "csv" ? csvText : markdownText;
  const number = (digits: string | null): string => digits?.replace(/^\+/, "") ?? "";
  const rows = readings.map(({ habit, at, digits, unit, change, source }) => [
    text(habit),
    at,
    number(digits),
    text(unit ?? ""),
    number(change),
    text(source ?? ""),
  ]);
  if (format === "csv") return [COLUMNS, ...rows].map((row) => row.join(","));
  return [COLUMNS, COLUMNS.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
}
