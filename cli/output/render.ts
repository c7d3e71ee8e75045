import { suggest } from "../../lib/model/hint.js";
import { citedPlace, shortId } from "../../lib/model/record/names.js";
import { oneLine } from "../../lib/model/text/plain-text.js";
import { ago } from "../../lib/model/time/time.js";
import type { Card } from "../../lib/operations/briefs/cards.js";
import { doubtNotes, missingNote, statusNote } from "../../lib/operations/core/cautions.js";
import type { Memory } from "../../lib/operations/core/present.js";
import type { Pair } from "../../lib/operations/rewrites/pairs.js";
import { type StoreChoice, shellCommand } from "./hints.js";
import { note, paint } from "./terminal.js";

const LINE_LENGTH = 240;

export function id(memory: { id: string }): string {
  return paint("yellow", shortId(memory.id));
}

/**
 * A memory on one line: a claim as it is, and a longer memory as its title followed by `line` or the start of its body.
 * Without `line`, a document that opens with a heading is shown by its title alone.
 */
export function gist({ title, body }: Pick<Memory, "title" | "body">, line?: string): string {
  const passage = line ?? (body.startsWith("# ") ? "" : body);
  const [head, rest] = [oneLine(title), oneLine(passage.slice(0, LINE_LENGTH * 8).replace(/^#+ /, ""))];
  return oneLine(rest.startsWith(head.replace(/…$/, "")) ? rest : rest ? `${head}: ${rest}` : head, LINE_LENGTH);
}

/** The day as --as-of reads days: in local time. */
function localDay(instant: string): string {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** What a reader must know before trusting a memory. */
export function marks(memory: Memory): string {
  const { scope, contested, stale, closed, expires } = memory;
  const missing = missingNote(memory);
  const status = statusNote(memory);
  const shown = [
    status && paint("red", `[${status}]`),
    scope === "global" && paint("cyan", "[global]"),
    contested && paint("red", "[contested]"),
    ...doubtNotes(memory).map((doubt) => paint("red", `[${doubt}]`)),
    stale && paint("red", missing ? `[stale: ${missing}]` : "[stale]"),
    expires && !closed && paint("dim", `[expires ${localDay(expires)}]`),
    closed && paint("red", `[${closed.reason} ${localDay(closed.at)}]`),
  ];
  return shown.map((mark) => (mark ? ` ${mark}` : "")).join("");
}

const SITUATIONS_LENGTH = 160;

/** The paths that a memory cites and the situations that it is for, in brackets; empty when it has none. */
export function situations({ cites = [], applies, commands, when, pinned }: Memory): string {
  const lists = Object.entries({ cites: cites.map(citedPlace), applies, commands, when });
  const parts = lists.flatMap(([key, items]) => (items?.length ? `${key}: ${items.join(", ")}` : []));
  const text = oneLine([...(pinned ? ["pinned"] : []), ...parts].join("; "), SITUATIONS_LENGTH);
  return text && paint("dim", `  (${text})`);
}

/** Short id, age, text. */
export function memoryLine(memory: Memory, now: number, passage?: string): string {
  return `${id(memory)}  ${paint("dim", ago(Date.parse(memory.created), now).padEnd(12))}  ${gist(memory, passage)}${marks(memory)}`;
}

/** Labelled lines, leaving out those with nothing to say. */
export function fields(values: Record<string, string | number | false | null | undefined>): string[] {
  const shown = Object.entries(values).filter(([, value]) => value || value === 0);
  const width = Math.max(...shown.map(([label]) => label.length));
  return shown.map(([label, value]) => `${paint("dim", label.padEnd(width))}  ${value}`);
}

/** Rows with their columns lined up. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = rows.reduce<number[]>(
    (widest, row) => row.map((cell, i) => Math.max(cell.length, widest[i] ?? 0)),
    [],
  );
  return rows.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i]))
      .join("  ")
      .trimEnd(),
  );
}

/** The lines, or when there are none a remark on stderr. */
export function orNothing(lines: string[], remark: string): string[] {
  if (!lines.length) note(remark);
  return lines;
}

/** A pair that the rule is unsure of, with the two ways to settle it. */
export function mayReplaceLines(pair: Pair, choice: StoreChoice): string[] {
  const settle = (name: string): string =>
    shellCommand(suggest(name, [shortId(pair.old.id), shortId(pair.new.id)]), choice);
  const text = (memory: Memory): string =>
    `${id(memory)}  ${gist(memory)}${memory.branch ? ` [on branch ${oneLine(memory.branch)}]` : ""}`;
  return [
    `may replace ${text(pair.old)}`,
    `       with ${text(pair.new)}`,
    paint("dim", `    if it does: ${settle("supersede")}`),
    paint("dim", `    if both are true: ${settle("keep")}`),
  ];
}

export function cardLines(cards: readonly Card[]): string[] {
  return cards.flatMap(({ name, scope, text }) => ["", paint("bold", `== ${name} (${scope}) ==`), text]).slice(1);
}

const LINES_SHOWN = 20;

/** The first lines of a list that may be long, and how many are left. */
export function abridged(lines: readonly string[]): string[] {
  return lines.length > LINES_SHOWN
    ? [...lines.slice(0, LINES_SHOWN), `and ${lines.length - LINES_SHOWN} more`]
    : [...lines];
}

/** Each place that a memory cites, and what has become of it. */
export function citedLines({ cites = [] }: Memory): string[] {
  return cites.map(
    ({ state, now, ...place }) => `${citedPlace(place)}${state ? `  ${state}` : ""}${now ? ` to ${now}` : ""}`,
  );
}
