import { LerimError, usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { refuseCredentials } from "../../model/record/checks.js";
import { isDecimal } from "../../model/record/decimal.js";
import { DEFAULT_CADENCE, type Reading } from "../../model/record/records.js";
import { withUnit } from "../../model/record/searchable.js";
import { oneLine } from "../../model/text/plain-text.js";
import { withoutPrivateFields } from "../../model/text/private-text.js";
import { isCadence, parseMoment } from "../../model/time/time.js";
import { newId } from "../../storage/write/naming.js";
import { NewFiles, subject } from "../core/new-files.js";
import type { Session } from "../core/session.js";
import { write } from "../core/write.js";
import { type Habit, habitNamed, seriesIn, withDue } from "./habits.js";

export interface ReadingOptions {
  /** The unit and the cadence carry over from the last reading. */
  unit?: string;
  every?: string;
  source?: string;
  /** When it was measured, if not now: a date, an instant or a span ago. */
  at?: string;
}

export interface Recorded extends Habit {
  status: "added" | "queued";
  /** False when `at` put it before the latest reading. */
  live: boolean;
}

const MOST_CHARACTERS = { name: 100, unit: 100, source: 1000 };

function checkedText(field: keyof typeof MOST_CHARACTERS, text: unknown): string | undefined {
  if (text === undefined) return undefined;
  if (typeof text !== "string") throw usageError(`The ${field} must be text.`);
  if (text.length <= MOST_CHARACTERS[field]) return oneLine(text.normalize("NFC"));
  throw new LerimError(
    "size",
    `Refused (size): a habit's ${field} is limited to ${MOST_CHARACTERS[field]} characters.`,
    { hint: "Shorten it." },
  );
}

/** Adds a reading, even when the value has not changed. */
export async function recordReading(
  session: Session,
  habit: string,
  measured: string | number,
  options: ReadingOptions = {},
): Promise<Recorded> {
  const given = withoutPrivateFields({ ...options, name: habit }, session.environment.note);
  const [name, unit, source] = [
    checkedText("name", given.name),
    checkedText("unit", given.unit),
    checkedText("source", given.source),
  ];
  if (!name) throw usageError("The habit's name is empty.");
  refuseCredentials({ name, unit, source });
  const value = String(measured).trim().replace("−", "-");
  if (!isDecimal(value))
    throw usageError(`"${value}" is not a number.`, hint`Write it as 1234.5, and give any unit with ${flag("unit")}.`);
  const every = options.every?.trim();
  if (every !== undefined && !isCadence(every)) {
    throw usageError(
      `"${every}" is not a span of up to 100 years.`,
      hint`For example: ${flag("every", "12h")}, 7d, 2w or 3mo.`,
    );
  }
  const now = session.environment.now();
  const at = options.at === undefined ? undefined : parseMoment(options.at, now, "start");
  if (at !== undefined && at > now)
    throw usageError(`--at ${options.at} is in the future.`, "A reading is something already measured.");

  const { plan, queued, snapshot } = await write(session.target, ({ snapshot }) => {
    const known = habitNamed(snapshot, name) ?? name;
    const [last] = seriesIn(snapshot, known, 1);
    const taken = new Set(snapshot.timeline.habits.get(known)?.map((link) => link.at));
    let time = at ?? Math.max(now, last ? Date.parse(last.at) + 1 : now);
    // Of two readings given the same date, the later word stands.
    while (taken.has(time)) time++;
    const reading: Reading = {
      type: "reading",
      id: newId(),
      habit: known,
      value,
      unit: (unit ?? last?.unit) || null,
      every: every ?? last?.every ?? DEFAULT_CADENCE,
      source: source || null,
      at: time,
    };
    const out = new NewFiles(snapshot);
    out.reading(reading);
    return { reading, files: out.files, message: subject("Measure", `${known} ${withUnit(reading)}`) };
  });
  const { id, habit: known } = plan.reading;
  const live = snapshot.timeline.closing(id) === null;
  const series = seriesIn(snapshot, known, live ? 2 : undefined);
  const index = series.findIndex((reading) => reading.id === id);
  return { status: queued ? "queued" : "added", ...withDue(series[index], series[index - 1], now), live };
}
