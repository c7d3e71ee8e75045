/** One version of a memory, or a reading, in a box that is set beside another. */

import { labelsOf } from "../model/record/fields.js";
import { readingSentence } from "../model/record/searchable.js";
import type { ReportEntry } from "../model/report/data.js";
import { linkTo, memoryLink } from "./address.js";
import { claimView } from "./claim-view.js";
import { dateText } from "./days.js";
import { element } from "./dom.js";
import { isMemory, type ReadingEntry } from "./standing.js";

/** The labels in which two versions of one memory differ, as this one has them. */
function differingLabels({ id, record }: ReportEntry, other: ReportEntry): string[] {
  if (id !== other.id || record.type !== "memory" || other.record.type !== "memory") return [];
  const [own, theirs] = [record, other.record].map((memory) => new Map(Object.entries(labelsOf(memory))));
  const said = (value: unknown): string => [value ?? []].flat().join(", ") || "none";
  return [...new Set([...own.keys(), ...theirs.keys()])]
    .filter((key) => said(own.get(key)) !== said(theirs.get(key)))
    .map((key) => `${key}: ${said(own.get(key))}`);
}

/** An earlier version is found on the last day at whose end it stood, and has no address if there was none. */
function earlierAddress({ id, created, from }: ReportEntry, until: number): string | undefined {
  const eve = new Date(until).setHours(0, 0, 0, 0) - 1;
  return eve >= Math.max(created, from ?? created) ? memoryLink(id, dateText(eve)) : undefined;
}

function readingView({ record, leftOut }: ReadingEntry): HTMLElement {
  const text = leftOut
    ? "This reading is left out of the published report."
    : element("a", { href: linkTo({ section: "habits" }) }, readingSentence(record));
  return element("div", { class: "claim" }, element("p", { dir: "auto" }, text));
}

export function comparisonView(label: string, entry: ReportEntry, against?: ReportEntry): HTMLElement {
  if (!isMemory(entry)) return readingView(entry as ReadingEntry);
  const other = against && isMemory(against) && !entry.leftOut && !against.leftOut ? against : undefined;
  const box = claimView(label, entry, other);
  const link = box.querySelector(":scope > .facts a");
  if (link && entry.until !== undefined) {
    const href = earlierAddress(entry, entry.until);
    if (href) link.setAttribute("href", href);
    else link.replaceWith(...link.childNodes);
  }
  for (const line of other ? differingLabels(entry, other) : [])
    box.lastElementChild?.before(element("p", {}, element("mark", {}, line)));
  return box;
}
