import { usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import type { Session } from "../core/session.js";
import type { AsOf } from "../core/view.js";
import { type Habit, type HabitReading, habits, readings } from "./habits.js";
import type { ReadingOptions, Recorded } from "./record-reading.js";

export interface HabitRequest extends ReadingOptions, AsOf {
  name?: string;
  value?: string | number;
  /** A sheet, `csv` or `markdown`, holds every reading even when no habit is named. */
  format?: "text" | "csv" | "markdown";
}

/** The options that only one kind of request takes, each with its flag. */
const FOR_RECORDING = { unit: "unit", every: "every", source: "source", at: "at" };
const FOR_LISTING = { format: "format", asOf: "as-of" };

/** With a value, records a reading. With a name alone, gives its series. With neither, lists the habits. */
export async function habit(
  session: Session,
  request: HabitRequest = {},
): Promise<Recorded | Habit[] | HabitReading[]> {
  const { name, value, format = "text" } = request;
  const isRecording = value !== undefined;
  for (const [option, flagName] of Object.entries(isRecording ? FOR_LISTING : FOR_RECORDING)) {
    if (request[option as keyof HabitRequest] === undefined) continue;
    throw usageError(
      "An option is out of place, so nothing was done.",
      hint`${flag(flagName)} goes ${isRecording ? "without" : "with"} a value.`,
    );
  }
  if (isRecording) return (await import("./record-reading.js")).recordReading(session, name ?? "", value, request);
  return name === undefined && format === "text" ? habits(session, request) : readings(session, name, request);
}
