import { shorten } from "./markdown.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Text that cannot move a terminal's cursor, recolour it or reverse it. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(CONTROLS, "\ufffd");
}

/** The text on one line, cut to `most` characters. */
export function oneLine(text: string, most = Number.POSITIVE_INFINITY): string {
  return shorten(text.replace(/\s{2,}|[^\S ]/g, " ").trim(), most);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
