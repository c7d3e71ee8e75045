import { LerimError } from "../error.js";
import { hint, suggest } from "../hint.js";
import { FIELDS, type Field, isEmpty, LABEL_KEYS, type LabelKey } from "../record/fields.js";
import { MAX_FRONT_MATTER_LENGTH } from "../record/limits.js";
import type { Citation, Keeping, Marker, MemoryRecord, Reading, Tombstone } from "../record/records.js";
import { conflictMarkers, fencedMarkers, joinLines, shorten } from "../text/markdown.js";
import { iso } from "../time/time.js";
import { citationText } from "./citation.js";
import { joinDocument } from "./front-matter.js";
import { titleOriginLines } from "./title-origin.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that YAML cannot hold as they are
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** More replaced memories than this share one line and go without their titles, to fit in front matter. */
const MOST_NAMED = 100;
const LONGEST_QUOTE = 1000;

/** The file of a memory whose fields came from `completeDraft`. `titleOf` names the memories that it replaces. */
export function memoryText(
  record: Omit<MemoryRecord, "type" | "archived" | "titleLine" | "bodyLine"> & { created: number },
  titleOf: (id: string) => string | undefined,
): string {
  const body = record.body.trim();
  return file(body, [
    ...entry("id", record.id),
    ...entry("title", record.title),
    ...LABEL_KEYS.filter(isAlwaysWritten).flatMap((key) => labelLines(key, record[key])),
    `created: ${iso(record.created)}`,
    ...LABEL_KEYS.filter((key) => !isAlwaysWritten(key)).flatMap((key) => labelLines(key, record[key])),
    ...replaced(record.supersedes, titleOf),
    ...entry("restores", record.restores),
    ...citationLines(record.cites),
    ...titleOriginLines(record.title, body),
    ...markerLines(body).flatMap(([, lines]) => lines),
  ]);
}

export function citationLines(cites: readonly Citation[]): string[] {
  return list("cites", cites.map(citationText).map(scalar));
}

/** The keys that count the conflict markers which a body quotes, so that a real conflict in its file is still noticed. */
export function markerLines(body: string): [key: string, lines: string[]][] {
  const quoted = conflictMarkers(body).length;
  return [
    ["quoted_markers", quoted ? [`quoted_markers: ${quoted}`] : []],
    ["fenced_markers", /^[ \t]*(```|~~~)/m.test(body) ? [`fenced_markers: ${fencedMarkers(body).length}`] : []],
  ];
}

function isAlwaysWritten(key: LabelKey): boolean {
  return (FIELDS[key].fallback ?? null) !== null;
}

const WRITERS: Record<Field["type"], (key: string, value: never) => string[]> = {
  text: entry,
  tags: (key, tags: string[]) => [`${key}: [${tags.map(flowScalar).join(", ")}]`],
  list: (key, items: string[]) => list(key, items.map(scalar)),
  globs: (key, globs: string[]) => list(key, globs.map(scalar)),
  switch: (key) => [`${key}: true`],
  // YAML 1.1 reads an exponent as a number only after a decimal point.
  fraction: (key, value: number) => [`${key}: ${String(value).replace(/^(\d)e/, "$1.0e")}`],
};

/** A label's lines of front matter; none for an empty one that may be left out. */
export function labelLines(key: LabelKey, value: unknown): string[] {
  return isEmpty(value) && !isAlwaysWritten(key) ? [] : WRITERS[FIELDS[key].type](key, value as never);
}

export function tombstoneText(tombstone: Tombstone, closedTitle: string): string {
  return file(`> ${shorten(printable(closedTitle), LONGEST_QUOTE)}`.trimEnd(), [
    ...entry("id", tombstone.id),
    ...entry("closes", tombstone.closes),
    `at: ${iso(tombstone.at)}`,
    ...entry("reason", tombstone.reason),
    ...entry("by", tombstone.by),
    ...entry("why", tombstone.why),
    ...list("overrules", (tombstone.overrules ?? []).map(scalar)),
  ]);
}

export function keepingText({ id, keeps, at }: Keeping, titles: readonly string[]): string {
  const quotes = titles.map((title) => `> ${shorten(printable(title), LONGEST_QUOTE)}`.trimEnd());
  return file(quotes.join("\n\n"), [...entry("id", id), ...list("keeps", keeps.map(scalar)), `at: ${iso(at)}`]);
}

export function markerText({ id, purges, at, by, replaced, spares, salt, prints }: Marker): string {
  return file("", [
    ...entry("id", id),
    ...entry("purges", purges),
    `at: ${iso(at)}`,
    ...entry("by", by),
    ...list("replaced", replaced.map(scalar)),
    ...list("spares", spares.map(scalar)),
    ...entry("salt", salt),
    ...list("prints", prints.map(scalar)),
  ]);
}

/** One JSON line. The value is a string, so that 0.50 keeps its digits. */
export function readingText({ id, habit, value, unit, every, source, at }: Reading): string {
  return `${JSON.stringify({ id, habit, value, unit, every, source, at: iso(at) })}\n`;
}

/** Refuses what could not be read back. */
function file(body: string, frontMatter: readonly string[]): string {
  const block = `\n${frontMatter.join("\n")}`;
  if (block.length > MAX_FRONT_MATTER_LENGTH) {
    throw new LerimError(
      "size",
      `Refused (size): the front matter would be over ${MAX_FRONT_MATTER_LENGTH / 1024} KB.`,
      {
        hint: hint`Give a shorter reason, or replace fewer memories at once: ${suggest("consolidate", [], { apply: true })} closes any number.`,
      },
    );
  }
  return joinDocument(frontMatter, body);
}

function replaced(ids: readonly string[], titleOf: (id: string) => string | undefined): string[] {
  if (ids.length > MOST_NAMED) return [`supersedes: [${ids.map(scalar).join(", ")}]`];
  return list(
    "supersedes",
    ids.map((id) => `${scalar(id)}${comment(titleOf(id) ?? "")}`),
  );
}

export function entry(key: string, value: string | null): string[] {
  return value === null ? [] : [`${key}: ${scalar(value)}`];
}

function list(key: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [`${key}:`, ...items.map((item) => `  - ${item}`)];
}

function comment(title: string): string {
  const text = shorten(printable(title), 200);
  return text === "" ? "" : ` # ${text}`;
}

function printable(text: string): string {
  return joinLines(text).replace(UNPRINTABLE, " ").trim();
}

/** Plain only where YAML 1.1 and 1.2 readers all give the same string back. */
function scalar(text: string): string {
  const startsAsText = /^[A-Za-z\u00c0-\u1fff\u3040-\ud7ff]/.test(text) || /^[0-9a-f]{12}$/.test(text);
  const isTyped = /^(y|n|yes|no|on|off|true|false|null|\d+|\d*e[-+]?\d+|0b[01]+)$/i.test(text);
  const hasSyntax = /:\s|\s#|[:\s]$/.test(text) || text.search(UNPRINTABLE) >= 0;
  return startsAsText && !isTyped && !hasSyntax ? text : quoted(text);
}

function flowScalar(text: string): string {
  return /[,[\]{}:?]/.test(text) ? quoted(text) : scalar(text);
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
