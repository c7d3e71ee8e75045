import { readingSentence } from "../../lib/model/record/searchable.js";
import { ago } from "../../lib/model/time/time.js";
import type { Habit } from "../../lib/operations/habits/habits.js";
import type { Recorded } from "../../lib/operations/habits/record-reading.js";
import { amount, habitTable, seriesLines, sheet } from "../output/habit-text.js";
import { cardLines, id, orNothing } from "../output/render.js";
import { note } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { AS_OF } from "../parse/flags.js";

function recordedLines(recorded: Recorded, now: number): string[] {
  const { previous, live, scope } = recorded;
  note(previous || !live ? `Recorded in the ${scope} store.` : `Started a new habit in the ${scope} store.`);
  const line = [
    id(recorded),
    "habit",
    `due ${recorded.due}`,
    readingSentence({ ...recorded, value: recorded.digits }),
  ].join("\t");
  if (!live) return [line, "a later reading stays the live value"];
  return previous ? [line, `was ${amount(previous)} (${ago(Date.parse(previous.at), now)}), now closed`] : [line];
}

const habit = command({
  usage: "habit [name] [value]",
  summary: "Record a number; show one habit's series; or list them all",
  positionals: { name: { describe: "What is measured" }, value: { describe: "A new reading" } },
  options: {
    unit: { type: "string", describe: "The unit; it carries over" },
    every: {
      type: "string",
      describe: "How often a reading is due, such as 12h or 2w; it carries over, and starts as 7d",
    },
    source: { type: "string", describe: "Where the reading comes from" },
    at: { type: "string", describe: "When it was measured, if not now" },
    format: {
      type: "string",
      choices: ["text", "csv", "markdown"],
      describe: "A dated sheet of every reading, or text",
    },
    ...AS_OF,
  },
  examples: [
    "lerim habit hook-latency 41.5 --unit ms --every 7d --source bench-0412",
    "lerim habit",
    "lerim habit hook-latency --format csv",
  ],
  run: (store, args) => store.habit(args),
  render: (result, { name, format = "text" }, store) => {
    if (!Array.isArray(result)) return recordedLines(result, store.now());
    if (format !== "text") return sheet(result, format);
    return orNothing(name === undefined ? habitTable(result as Habit[]) : seriesLines(result), "No readings.");
  },
});

const due = command({
  usage: "due",
  summary: "List the habits whose next reading is late",
  examples: ["lerim due"],
  run: (store) => store.due(),
  render: (habits) => orNothing(habitTable(habits), "Nothing is due."),
});

const cards = command({
  usage: "cards",
  summary: "Print USER.md and MEMORY.md, which people write and lerim only reads",
  examples: ["lerim cards"],
  run: (store) => store.cards(),
  render: (found, _args, store) =>
    orNothing(cardLines(found), `No cards. Write USER.md or MEMORY.md in ${store.path}.`),
});

export const commands: Command[] = [habit, due, cards];
