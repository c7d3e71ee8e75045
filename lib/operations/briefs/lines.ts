import { commandLine, suggest } from "../../model/hint.js";
import { shortId } from "../../model/record/names.js";
import { withUnit } from "../../model/record/searchable.js";
import { oneLine } from "../../model/text/plain-text.js";
import type { Memory } from "../core/present.js";
import type { Habit } from "../habits/habits.js";

/** Makes stored text safe for where it is going: a markdown page, or plain context. */
export type Escape = (text: string) => string;

const WHOLE_LENGTH = 600;
const LEAD_LENGTH = 140;
const REPLACED_NAMED = 3;

/** Ends a long memory in a list, where a `lerim show` command on each line would take a third of the room. */
export const CUT = "(…)";

export function byteLength(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}

/** A memory's whole text or, where that is long, its title with the passage that matters. */
function statement({ id, title, body }: Memory, passage?: string): string {
  const head = title.replace(/…$/, "");
  const text = body.replace(/^#+ /, "");
  if (body.length <= WHOLE_LENGTH) return oneLine(text.startsWith(head) ? text : body ? `${title}: ${body}` : title);
  // A title of one word, such as a file's name, says too little alone.
  const lead = /\s/.test(title) ? undefined : body.split("\n").find((line) => /^[^#]*\p{L}/u.test(line));
  const shown =
    passage && !passage.includes(head) ? oneLine(passage, WHOLE_LENGTH / 2) : oneLine(lead ?? "", LEAD_LENGTH);
  const rest = passage === undefined ? CUT : `(the rest: ${commandLine(suggest("show", [shortId(id)]))})`;
  return `${oneLine(title, WHOLE_LENGTH / 2)}${shown && `: ${shown}`} ${rest}`;
}

function cautions({ scope, contested, stale, closed }: Memory): string {
  const marks = [
    scope === "global" && "personal",
    contested && "contested: another live memory disagrees",
    stale && !closed && "stale: the code it cites has changed",
  ];
  return marks.map((mark) => (mark ? ` [${mark}]` : "")).join("");
}

/** A memory as a dated, cited fact on one line. */
export function factLine(memory: Memory, safe: Escape, passage?: string): string {
  return `- (${shortId(memory.id)}, ${memory.created.slice(0, 10)}) ${safe(statement(memory, passage))}${cautions(memory)}`;
}

/** The mark that names what a memory replaced; empty if nothing. */
export function replacing({ supersedes }: Memory): string {
  return supersedes.length ? ` [replaces ${supersedes.slice(0, REPLACED_NAMED).map(shortId).join(", ")}]` : "";
}

export function habitLine({ id, at, habit, digits, unit, change }: Habit, safe: Escape): string {
  return `- (${shortId(id)}, ${at.slice(0, 10)}) ${safe(oneLine(`${habit} stands at ${withUnit({ value: digits, unit })}`))}${change ? ` (${change})` : ""}`;
}
