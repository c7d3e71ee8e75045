import { oneLine } from "../../model/plain-text.js";
import { shortId } from "../../model/records.js";
import { withUnit } from "../../model/searchable.js";
import type { Habit } from "../habits.js";
import type { Memory } from "../present.js";

/** Makes stored text safe for where it is going: a markdown page, or plain context. */
export type Escape = (text: string) => string;

const WHOLE_LENGTH = 600;

export function byteLength(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}

/** A memory's whole text or, where that is long, its title with the passage that matters. */
function statement({ id, title, body }: Memory, passage?: string): string {
  const head = title.replace(/…$/, "");
  if (body.length <= WHOLE_LENGTH)
    return oneLine(
      body.replace(/^#+ /, "").startsWith(head) ? body.replace(/^#+ /, "") : body ? `${title}: ${body}` : title,
    );
  const excerpt = passage && !passage.includes(head) ? `: ${oneLine(passage, WHOLE_LENGTH / 2)}` : "";
  return `${oneLine(title, WHOLE_LENGTH / 2)}${excerpt} (the rest: lerim show ${shortId(id)})`;
}

function cautions({ scope, contested, stale }: Memory): string {
  const marks = [
    scope === "global" && "personal",
    contested && "contested: another live memory disagrees",
    stale && "stale: the code it cites has changed",
  ];
  return marks.map((mark) => (mark ? ` [${mark}]` : "")).join("");
}

/** A memory as a dated, cited fact on one line. */
export function factLine(memory: Memory, safe: Escape, passage?: string): string {
  return `- (${shortId(memory.id)}, ${memory.created.slice(0, 10)}) ${safe(statement(memory, passage))}${cautions(memory)}`;
}

export function habitLine({ id, at, habit, digits, unit, change }: Habit, safe: Escape): string {
  return `- (${shortId(id)}, ${at.slice(0, 10)}) ${safe(oneLine(`${habit} stands at ${withUnit({ value: digits, unit })}`))}${change ? ` (${change})` : ""}`;
}
