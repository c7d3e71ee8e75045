import { stemOf } from "../format/paths.js";
import type { MemoryRecord } from "../record/records.js";
import { oneLine } from "../text/plain-text.js";

export const PURGED = "[purged]";

/** Shorter text turns up by chance, so it counts as quoted only where it stands alone. */
const SHORTEST_QUOTE = 12;

/** The pieces of a memory that a message or a reason may repeat. */
export function quotesOf({ title, body }: Pick<MemoryRecord, "title" | "body">, path: string): string[] {
  const parts = [...body.split(/\n|(?<=[.!?])\s/), stemOf(path)].filter(({ length }) => length >= SHORTEST_QUOTE);
  return [title, ...parts].map((text) => oneLine(text).replace(/[.!?…]+$/, "")).filter(Boolean);
}

/** The text with each quote replaced, whether it is whole or was cut short with an ellipsis. */
export function withoutQuotes(text: string, quotes: Iterable<string>): string {
  let result = text;
  for (const quote of quotes) {
    const opening = quote.slice(0, SHORTEST_QUOTE);
    for (let at = result.indexOf(opening); at !== -1; at = result.indexOf(opening, at + 1)) {
      let end = at;
      while (end - at < quote.length && result[end] === quote[end - at]) end++;
      const [before, after] = [result.slice(0, at), result.slice(end)];
      const cut = /^\s?(…|\.\.\.)/.exec(after)?.[0] ?? "";
      const standsAlone = (): boolean => /(^|: )$/.test(before) && /^[.!?]*(\n|$)/.test(after);
      if (quote.length < SHORTEST_QUOTE ? !standsAlone() : end - at < quote.length && !cut) continue;
      result = before + PURGED + after.slice(cut.length);
      at += PURGED.length - 1;
    }
  }
  return result;
}
