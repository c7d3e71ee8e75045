/** Abbreviations that lead into more words, whatever their case. */
const LEADING = new Set("e.g i.e cf vs viz mr mrs ms dr prof approx incl excl esp resp a.k.a w.r.t".split(" "));
/** Abbreviations that are also words, and are told apart by the number that follows. */
const NUMBERING = new Set(
  "no nr fig sec ch vol p pp ver rev ca min max jan feb mar apr jun jul aug sep sept oct nov dec".split(" "),
);
const NAME_PARTS = new Set("Inc Ltd Corp Co Jr Sr St Mt".split(" "));

// A code span is matched only so that the stops inside it are passed over.
const BOUNDARY =
  /``[^\n]{1,300}?``|`[^`\n]+`|[.!?]["'”’)\]*_]{0,4}(?=\s|$)|[。！？।؟]+[」』”）]*|\n(?=[ \t]*(?:\n|[-*+] |\d+[.)] |#+ ))/g;

/** The sentences of a text, as written. A blank line, a list item or a heading also starts one. */
export function sentences(text: string): string[] {
  const found: string[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(BOUNDARY)) {
    const end = index + mark.length;
    if (mark[0] === "`") continue;
    const before = text.slice(Math.max(start, index - 40), index);
    if (mark[0] === "." && !isFullStop(before, text.slice(end, end + 20).trimStart())) continue;
    // In `"why?" is a question` and `use ?? here` the sentence goes on.
    if (
      /^[!?]/.test(mark) &&
      (/\s[!?]*$/.test(before) || (mark.length > 1 && /^ [a-z]/.test(text.slice(end, end + 2))))
    ) {
      continue;
    }
    found.push(text.slice(start, end));
    start = end;
  }
  found.push(text.slice(start));
  return found.map((sentence) => sentence.trim()).filter((sentence) => sentence !== "");
}

function isFullStop(before: string, after: string): boolean {
  const word = before.slice(before.search(/[^\s(["']*$/));
  const lower = word.toLowerCase();
  if (LEADING.has(lower) && word !== "ms") return false;
  if (NAME_PARTS.has(word) || /(^|\n)\s*\d+$/.test(before)) return false;
  if (NUMBERING.has(lower) && word !== "P") return !/^\d/.test(after);
  // "written in C. It is fast" ends a sentence; "ask J. Doe" does not.
  if (/^([A-Z]\.)*[A-Z]$/.test(word)) return /^(The|This|That|It|Its|We|They|An?|Use|Do|Never|Always|If) /.test(after);
  const mayGoOn = word === "" || word.endsWith(".") || /^(etc|al|[ap]\.m)$/.test(lower);
  return !mayGoOn || /^[A-Z]/.test(after);
}

/** Words between spaces, less lone punctuation. Chinese and Japanese count a word for every two characters. */
export function wordCount(sentence: string): number {
  const spaced = sentence.replace(/[\u3040-\u30ff\u3400-\u9fff]{1,2}/g, " w ");
  return spaced.split(/\s+/).filter((word) => /[\w\u00c0-\u1fff\uac00-\ud7af]/.test(word)).length;
}
