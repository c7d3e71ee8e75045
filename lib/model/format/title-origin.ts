/** A title that lerim made from a body is only a copy of it, so it gives way when the body is edited by hand. */
import { titleFrom } from "../record/draft.js";
import { shortId } from "../record/names.js";
import { textHash } from "../text/same-text.js";
import type { Document } from "./front-matter.js";
import { slugOf } from "./paths.js";

export const TITLE_ORIGIN = "title_from";

/** It holds a hash of the title, so that a title which is then edited by hand counts as the writer's own. */
function bodyMark(title: string): string {
  return `body-${textHash(title).toString(36)}`;
}

/** The line of front matter that says where a title came from; none where nothing could suggest the body. */
export function titleOriginLines(title: string, body: string): string[] {
  if (title === titleFrom(body)) return [`${TITLE_ORIGIN}: ${bodyMark(title)}`];
  return isEarlierWording(title, body) ? [`${TITLE_ORIGIN}: writer`] : [];
}

/** The title to serve for a file whose `title` key holds `title`. */
export function standingTitle(title: string, { fields, body }: Document, path: string): string {
  if (title === body || body === "") return title;
  const origin = fields.hint(TITLE_ORIGIN);
  // Files from before the mark: `remember` named each after its title and id.
  const isCopy = origin
    ? origin === bodyMark(title)
    : path.endsWith(`/${slugOf(title)}-${shortId(fields.hint("id") ?? "")}.md`) && isEarlierWording(title, body);
  return isCopy ? titleFrom(body) : title;
}

/** Whether the title reads as the body's opening did before some of its words were changed. */
function isEarlierWording(title: string, body: string): boolean {
  const opening = titleFrom(body);
  const [before, after] = [title, opening].map((text): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  const shared = before.filter((word) => after.includes(word)).length;
  const isSentence = /[.!?。…]$/.test(title);
  if (isSentence) return 2 * shared >= before.length && 3 * shared >= after.length;
  return (
    opening === body &&
    !/[.!?。]$/.test(body) &&
    before[0] === after[0] &&
    shared < before.length &&
    2 * shared >= Math.max(before.length, after.length)
  );
}
