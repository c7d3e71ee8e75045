import { normalized } from "./normal-form.js";

// Code, flags, paths and variables keep their case: `-v` is not `-V`.
const EXACT_OR_WORDS = /(```[\s\S]*?```|`[^`\n]*`)|(\s+)|([^\s`]+)/g;
const CASE_MATTERS = /^[("']*[-$%]|[/\\_=]/;

/** Text with none of this needs only lower case. */
const NOT_PLAIN = /[^ -~]|[`/\\_=$%]| {2}|(?:^|[ ("'])-/;

function foldedByWord(text: string): string {
  return normalized(text, "NFC")
    .trim()
    .replace(EXACT_OR_WORDS, (match, code, space) =>
      code || CASE_MATTERS.test(match) ? match : space ? " " : match.toLowerCase(),
    )
    .replaceAll("’", "'");
}

/** Equal for two texts that differ only in spacing, letter case, Unicode form or their closing stop. */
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
