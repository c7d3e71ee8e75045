import { isEverywhere } from "../../model/cues/glob-text.js";
import { commandLine, suggest } from "../../model/hint.js";
import { shortId } from "../../model/record/names.js";
import { withUnit } from "../../model/record/searchable.js";
import { decisionText } from "../../model/text/decision.js";
import { oneLine } from "../../model/text/plain-text.js";
import { doubtNotes, missingNote, statusNote } from "../core/cautions.js";
import type { Memory } from "../core/present.js";
import type { Habit } from "../habits/habits.js";

/** Makes stored text safe for where it is going: a markdown page, or plain context. */
export type Escape = (text: string) => string;

const WHOLE_LENGTH = 600;
const LEAD_LENGTH = 140;
const REPLACED_NAMED = 3;
const PLACES_NAMED = 2;
const PLACE_LENGTH = 100;

/** Ends a long memory in a list, where a `lerim show` command on each line would take a third of the room. */
export const CUT = "(…)";

export function byteLength(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}

/** A memory's body, after its title where that says something else. */
export function wholeText({ title, body }: Memory): string {
  const text = body.replace(/^#+ /, "");
  return text.startsWith(title.replace(/…$/, "")) ? text : body ? `${title}: ${body}` : title;
}

/** A memory's whole text or, where that is long, its title with the passage that matters. */
function statement(memory: Memory, matched?: string): string {
  const { id, title, body } = memory;
  if (body.length <= WHOLE_LENGTH) return oneLine(wholeText(memory));
  const head = title.replace(/…$/, "");
  // The line of a decision record that matches a prompt is mostly the question, or an option that was turned down.
  const decided = matched === undefined ? "" : decisionText(body);
  const passage = decided || (matched?.includes(head) ? undefined : matched);
  // A title of one word, such as a file's name, says too little alone.
  const lead = /\s/.test(title) ? undefined : body.split("\n").find((line) => /^[^#]*\p{L}/u.test(line));
  const shown = passage ? oneLine(passage, WHOLE_LENGTH / 2) : oneLine(lead ?? "", LEAD_LENGTH);
  const rest = matched === undefined ? CUT : `(the rest: ${commandLine(suggest("show", [shortId(id)]))})`;
  return `${oneLine(title, WHOLE_LENGTH / 2)}${shown && `: ${shown}`} ${rest}`;
}

/** The first few of a memory's places, after a word that says what they are to it. */
function placeMark(word: string, places: readonly string[], safe: Escape): string {
  if (!places.length) return "";
  const named = places.slice(0, PLACES_NAMED).map((place) => safe(oneLine(place, PLACE_LENGTH)));
  return ` [${word} ${named.join(", ")}${places.length > named.length ? ` and ${places.length - named.length} more` : ""}]`;
}

/** Where a memory holds, and the code that it rests on. */
function placeMarks({ applies = [], commands = [], cites = [] }: Memory, safe: Escape): string {
  const globs = isEverywhere(applies) ? [] : applies.filter((glob) => glob[0] !== "!");
  const excluded = applies.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1));
  return [
    globs.length ? placeMark("in", globs, safe) : placeMark("when running", commands, safe),
    placeMark("not in", excluded, safe),
    placeMark("cites", [...new Set(cites.map(({ path }) => path))], safe),
  ].join("");
}

function cautions(memory: Memory, safe: Escape): string {
  const { scope, contested, stale, closed, expires } = memory;
  const marks = [
    statusNote(memory),
    scope === "global" && "personal",
    contested && "contested: another live memory disagrees",
    ...doubtNotes(memory).map((doubt) => safe(doubt)),
    stale && !closed && `stale: ${safe(missingNote(memory)) || "the code it cites has changed"}`,
    expires && !closed && `expires ${safe(expires.slice(0, 10))}`,
  ];
  return marks.map((mark) => (mark ? ` [${mark}]` : "")).join("");
}

/** A memory as a dated, cited fact on one line. */
export function factLine(memory: Memory, safe: Escape, passage?: string): string {
  return `- (${shortId(memory.id)}, ${memory.created.slice(0, 10)}) ${safe(statement(memory, passage))}${placeMarks(memory, safe)}${cautions(memory, safe)}`;
}

/** The mark that names what a memory replaced; empty if nothing. */
export function replacing({ supersedes }: Memory): string {
  return supersedes.length ? ` [replaces ${supersedes.slice(0, REPLACED_NAMED).map(shortId).join(", ")}]` : "";
}

export function habitLine({ id, at, habit, digits, unit, change }: Habit, safe: Escape): string {
  return `- (${shortId(id)}, ${at.slice(0, 10)}) ${safe(oneLine(`${habit} stands at ${withUnit({ value: digits, unit })}`))}${change ? ` (${change})` : ""}`;
}
