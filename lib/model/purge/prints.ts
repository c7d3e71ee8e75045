import type { Marker } from "../record/records.js";
import { textKey } from "../text/same-text.js";

export type Hash = (text: string) => string;

const SHORT_TEXT = 16;

/** Enough to know a text again. A short one gets so few bits that many other texts of its length fit them too. */
export function printOf(text: string, salt: string, sha1Hex: Hash): string {
  const key = textKey(text);
  return `p${sha1Hex(`${salt}\n${key}`).slice(0, key.length < SHORT_TEXT ? 4 : 8)}`;
}

export function recognises({ salt, prints }: Marker, text: string, sha1Hex: Hash): boolean {
  return prints.length > 0 && prints.includes(printOf(text, salt, sha1Hex));
}
