import { normalized } from "./normal-form.js";

// Code, flags, paths, variables and some units keep their case: `-v` is not `-V`, and Mb is not MB.
const EXACT_OR_WORDS = /(```[\s\S]*?```|`[^`\n]*`)|(\s+)|([^\s`]+)/g;
const CASE_MATTERS = /^[("']*[-$%]|[/\\_=]|^[\d.,]*(?:[KMGT]i?b(?:ps)?|m[WV]h?)\b/;

/** Text with none of this needs only lower case. */
const NOT_PLAIN = /[^ -~]|[`/\\_=$%*]|[KMGT]i?b|m[WV]| {2}|(?:^|[ ("'])-/;

// A code span is matched only so that the marks inside it are passed over.
const CODE_OR_EMPHASIS =
  /`[^`\n]*`|(?<![^\s(])(\*{1,3}|_{1,2}(?=[^\s_]+ ))(?![\s*/.])([^*\n]{0,200}?[^\s*/])\1(?![^\s.,:;!?)])/g;

/** The text without the bullet that opens it and without marks of emphasis. Globs and `__names__` stay whole. */
export function withoutMarkup(text: string): string {
  return text.replace(/^[-*] +(?=\D)/, "").replace(CODE_OR_EMPHASIS, (match, mark, inner) => (mark ? inner : match));
}

function foldedByWord(text: string): string {
  return withoutMarkup(normalized(text, "NFC").trim())
    .replace(EXACT_OR_WORDS, (match, code, space) =>
      code || CASE_MATTERS.test(match) ? match : space ? " " : match.toLowerCase(),
    )
    .replaceAll("’", "'");
}

/** Equal for two texts that differ only in spacing, letter case, emphasis, Unicode form or their closing stop. */
export function textKey(text: string): string {
  const key = NOT_PLAIN.test(text) ? foldedByWord(text) : text.trim().toLowerCase();
  let end = key.length;
  while (end > 0 && ".!。！".includes(key[end - 1])) end--;
  // A stop that stands alone or ends a path is a value: "the folder is ..".
  return end === 0 || " /".includes(key[end - 1]) ? key : key.slice(0, end);
}

/** A hash of the text's key. */
export function textHash(text: string): number {
  return fnv1a(textKey(text));
}

export function fnv1a(key: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
