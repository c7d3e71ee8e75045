import { oneLine } from "./plain-text.js";

/** Stored text on one line of markdown, where it can open no markup, link, tag or table cell. */
export function markdownText(text: string): string {
  return oneLine(text).replace(/[\\`*[\]<>|~&$]|(?<![a-z\d])_|_(?![a-z\d])|^[#+=-]/gi, "\\$&");
}

/** Stored text as a code span, which also stops a code host from making mentions and links of it. */
export function markdownCode(text: string): string {
  const line = oneLine(text);
  const fence = "`".repeat((line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  return `${fence} ${line} ${fence}`;
}

/** Stored text as a CSV cell that a spreadsheet will not take for a formula. */
export function csvText(text: string): string {
  const cell = /^\s*[=+@-]/.test(text) ? `'${text}` : text;
  return /[",;\n\r\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
