/** A memory or a reading beside another, with the part in which they differ in view. */

import { labelsOf } from "../model/record/fields.js";
import { shortId } from "../model/record/names.js";
import { ownTitle } from "../model/record/own-title.js";
import { readingSentence } from "../model/record/searchable.js";
import type { ReportEntry } from "../model/report/data.js";
import { oneLine } from "../model/text/plain-text.js";
import { linkTo, memoryLink } from "./address.js";
import { EXCERPT_LENGTH, facts } from "./claim-view.js";
import { dateText } from "./days.js";
import { type Child, element } from "./dom.js";

/** In pieces, of which every other one is a word. */
const CONTEXT = 16;
const MOST_PIECES = 120;

function textOf({ record, leftOut }: ReportEntry): string {
  if (record.type === "memory") return record.body;
  return leftOut ? "This reading is left out of the published report." : readingSentence(record);
}

function piecesOf(entry: ReportEntry): string[] {
  return textOf(entry).split(/([\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*)/u);
}

/** From the first difference to the last, with some words around. The words that `other` lacks there are marked. */
function differingPart(own: readonly string[], other: readonly string[]): Child[] {
  const shorter = Math.min(own.length, other.length);
  let [start, tail] = [0, 0];
  while (start < shorter && own[start] === other[start]) start++;
  while (tail < shorter - start && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const end = own.length - tail;
  const known = new Set(other.slice(start, other.length - tail).map((piece) => piece.toLowerCase()));
  const isNew = (i: number): boolean => i % 2 === 1 && i >= start && i < end && !known.has(own[i].toLowerCase());
  const places = [start, ...[...own.keys()].filter(isNew), end];
  const shown: Child[] = [];
  let next = 0;
  for (const place of own.length <= MOST_PIECES ? own.keys() : places) {
    const [from, to] = [Math.max(next, place - CONTEXT), Math.min(own.length, place + CONTEXT)];
    if (shown.length > 2 * MOST_PIECES) break;
    if (from > next) shown.push(" … ");
    for (let i = from; i < to; i++) shown.push(isNew(i) ? element("mark", {}, own[i]) : own[i]);
    next = Math.max(next, to);
  }
  return next < own.length ? [...shown, " …"] : shown;
}

/** The labels in which two versions of one memory differ, as this one has them. */
function differingLabels({ id, record }: ReportEntry, other: ReportEntry): string[] {
  if (id !== other.id || record.type !== "memory" || other.record.type !== "memory") return [];
  const [own, theirs] = [record, other.record].map((memory) => new Map(Object.entries(labelsOf(memory))));
  const said = (value: unknown): string => [value ?? []].flat().join(", ") || "none";
  return [...new Set([...own.keys(), ...theirs.keys()])]
    .filter((key) => said(own.get(key)) !== said(theirs.get(key)))
    .map((key) => `${key}: ${said(own.get(key))}`);
}

/** An earlier version is found on the last day at whose end it stood, and has no link if there was none. */
function addressOf({ id, created, from, until, record, leftOut }: ReportEntry): string | undefined {
  if (leftOut) return undefined;
  if (record.type === "reading") return linkTo({ section: "habits" });
  if (until === undefined) return memoryLink(id);
  const eve = new Date(until).setHours(0, 0, 0, 0) - 1;
  return eve >= Math.max(created, from ?? created) ? memoryLink(id, dateText(eve)) : undefined;
}

/** One box. It leads to the whole memory. */
export function comparisonView(label: string | null, entry: ReportEntry, against?: ReportEntry): HTMLElement {
  const { id, record, created, author } = entry;
  const other = entry.leftOut || against?.leftOut ? undefined : against;
  const title = record.type === "memory" && ownTitle(record);
  const [href, name] = [addressOf(entry), element("code", {}, shortId(id))];
  const isCompared = other && textOf(other) !== textOf(entry);
  const text = isCompared ? differingPart(piecesOf(entry), piecesOf(other)) : [oneLine(textOf(entry), EXCERPT_LENGTH)];
  return element(
    "div",
    { class: "claim" },
    label && element("span", { class: "label" }, label),
    title && element("strong", { dir: "auto" }, title),
    element("p", { dir: "auto" }, ...text),
    ...(other ? differingLabels(entry, other) : []).map((line) => element("p", {}, element("mark", {}, line))),
    facts(dateText(created), author, href ? element("a", { href }, name) : name),
  );
}
