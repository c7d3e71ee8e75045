/** How one memory is worded and labelled, wherever it is shown. */

import type { Labels } from "../model/record/fields.js";
import { shortId } from "../model/record/names.js";
import { ownTitle } from "../model/record/own-title.js";
import type { ReportEntry } from "../model/report/data.js";
import { firstHeading } from "../model/text/markdown.js";
import type { Closing } from "../model/time/timeline.js";
import { memoryLink } from "./address.js";
import { dateText } from "./days.js";
import { type Child, disclosure, element } from "./dom.js";
import { EXCERPT_LENGTH, excerptOf, isOneLiner } from "./excerpt.js";
import { inlineMarkdown, markdownView } from "./markdown-view.js";
import type { MemoryEntry, Standing } from "./standing.js";

/** How much of what two texts share is shown before the place where they part. */
const LEAD_IN = 100;

export const CLOSED: Readonly<Record<Closing["reason"], string>> = {
  superseded: "Replaced",
  forgotten: "Retracted",
  archived: "Archived",
  expired: "Expired",
};

export function badge(text: string, tone: "alert" | "warning" | "plain"): HTMLElement {
  return element("span", { class: `badge ${tone}` }, text);
}

/** Each fact is isolated, so that one written right to left cannot reorder its neighbours. */
export function facts(...parts: Child[]): HTMLElement {
  const shown = parts.map((part) => (part && typeof part === "string" ? element("bdi", {}, part) : part));
  return element("span", { class: "facts" }, ...shown);
}

/** What a reader must know before trusting a memory. */
export function marks({ timeline }: Standing, { id, stale, record }: ReportEntry): Child[] {
  const closing = timeline.closing(id);
  if (closing) return [badge(`${CLOSED[closing.reason]} ${dateText(closing.at)}`, "plain")];
  const { status, pinned, expires }: Partial<Labels> = record.type === "memory" ? record : {};
  return [
    pinned && badge("Pinned", "plain"),
    expires && badge(`Expires ${dateText(Date.parse(expires))}`, "plain"),
    status && badge(status[0].toUpperCase() + status.slice(1), "warning"),
    timeline.contests().has(id) && badge("Contested", "alert"),
    stale && badge("Stale", "warning"),
  ];
}

export function origin({ id, created, author }: ReportEntry): Child[] {
  return [dateText(created), author, element("code", {}, shortId(id))];
}

export function wholeText({ record }: MemoryEntry): HTMLElement {
  return markdownView(record.body);
}

/** Left out where it only repeats the first words of an excerpt that `isFromTop`. */
export function titleView({ record }: MemoryEntry, isFromTop: boolean): Child {
  const isShown = !isFromTop || ownTitle(record) || firstHeading(record.body.slice(0, EXCERPT_LENGTH))?.line === 1;
  return isShown && inlineMarkdown(element("strong", { class: "title", dir: "auto" }), record.title);
}

/** Where to start an excerpt of `text` so that its first difference from `other` is in view. */
function startOfChange(text: string, other: string): number {
  if (text === other || Math.max(text.length, other.length) <= EXCERPT_LENGTH) return 0;
  let shared = 0;
  while (text[shared] === other[shared]) shared++;
  if (shared < 2 * LEAD_IN) return 0;
  return shared - LEAD_IN + text.slice(shared - LEAD_IN, shared).search(/\s|$/);
}

/** A memory in a box of its own. The words that `other` lacks are marked. */
export function claimView(label: string, entry: MemoryEntry, other?: MemoryEntry): HTMLElement {
  const { body } = entry.record;
  const start = other ? startOfChange(body, other.record.body) : 0;
  const words = (text: string): string[] => text.split(/([\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*)/u);
  const known = other && new Set(words(other.record.body.toLowerCase()));
  const excerpt = words(excerptOf(start ? `…${body.slice(start)}` : body).textContent).map((word, i) =>
    i % 2 && known && !known.has(word.toLowerCase()) ? element("mark", {}, word) : word,
  );
  const [date, author, id] = origin(entry);
  return element(
    "div",
    { class: "claim" },
    element("span", { class: "label" }, label),
    titleView(entry, !start),
    element("p", { dir: "auto" }, ...excerpt),
    (start > 0 || !isOneLiner(body)) && disclosure(["Whole text"], () => [wholeText(entry)]),
    facts(date, author, element("a", { href: memoryLink(entry.id) }, id)),
  );
}

export function sideBySide(...boxes: Child[]): HTMLElement {
  return element("div", { class: "side-by-side" }, ...boxes);
}
