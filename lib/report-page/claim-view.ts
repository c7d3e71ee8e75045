/** How one memory is worded and labelled, wherever it is shown. */

import { shortId } from "../model/record/names.js";
import { ownTitle } from "../model/record/own-title.js";
import type { ReportEntry } from "../model/report/data.js";
import { oneLine } from "../model/text/plain-text.js";
import type { Closing } from "../model/time/timeline.js";
import { dateText } from "./days.js";
import { type Child, disclosure, element } from "./dom.js";
import type { MemoryEntry, Standing } from "./standing.js";

export const EXCERPT_LENGTH = 320;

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
  const status = record.type === "memory" && record.status;
  return [
    status && badge(status[0].toUpperCase() + status.slice(1), "warning"),
    timeline.contests().has(id) && badge("Contested", "alert"),
    stale && badge("Stale", "warning"),
  ];
}

export function origin({ id, created, author }: ReportEntry): Child[] {
  return [dateText(created), author, element("code", {}, shortId(id))];
}

export function wholeText({ record }: MemoryEntry): HTMLElement {
  return element("p", { class: "whole", dir: "auto" }, record.body);
}

/** A memory in a box of its own. The words that `other` lacks are marked. */
export function claimView(label: string, entry: MemoryEntry, other?: MemoryEntry): HTMLElement {
  const { record } = entry;
  const title = ownTitle(record);
  const words = (text: string): string[] => text.split(/([\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*)/u);
  const known = other && new Set(words(other.record.body.toLowerCase()));
  const excerpt = words(oneLine(record.body, EXCERPT_LENGTH)).map((word, i) =>
    i % 2 && known && !known.has(word.toLowerCase()) ? element("mark", {}, word) : word,
  );
  return element(
    "div",
    { class: "claim" },
    element("span", { class: "label" }, label),
    title && element("strong", { dir: "auto" }, title),
    element("p", { dir: "auto" }, ...excerpt),
    record.body.length > EXCERPT_LENGTH && disclosure(["Whole text"], () => [wholeText(entry)]),
    facts(...origin(entry)),
  );
}

export function sideBySide(...boxes: Child[]): HTMLElement {
  return element("div", { class: "side-by-side" }, ...boxes);
}
