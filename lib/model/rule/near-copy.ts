/** Suspects, with no grammar, that one text is an edit of another. */

import { cached } from "../lists.js";
import type { Text } from "../record/own-title.js";
import { gist } from "../text/paraphrase.js";
import { withoutMarkup } from "../text/same-text.js";
import { wordCount } from "../text/sentences.js";
import { comparedTerms, LEAST_OVERLAP, overlap } from "./likeness.js";

/** The overlap of texts that neither begin nor end alike. */
const LEAST_REWORDED = 0.65;
/** The overlap of what follows a shared lead. With less, the texts are two items of its list. */
const LEAST_AFTER_LEAD = 0.4;
/** The overlap of the meanings of two entries whose names differ. With less, they define two things. */
const LEAST_RENAMED = 0.8;

/** "NAME: meaning" or "NAME - meaning". */
const ENTRY = /^(.{1,80}?)(?::| [-–—]) +(.+)/s;
const DENIALS = ["not", "never", "no"];

interface Wording {
  text: string;
  terms: Set<string>;
}

/** One text may be compared with thousands. */
const wordings = new WeakMap<Text, Wording>();

function wordingOf(memory: Text): Wording {
  return cached(wordings, memory, () => ({ text: withoutMarkup(memory.body), terms: comparedTerms(memory.body) }));
}

/** Whether the newer says much the same as the older, but takes some of it back. One that only rewords it does not. */
export function isNearCopy(older: Text, newer: Text): boolean {
  const [was, is] = [wordingOf(older), wordingOf(newer)];
  const whole = overlap(was.terms, is.terms);
  if (whole < LEAST_OVERLAP || !takesBack(was, is)) return false;
  // Two words are too few to be a copy, unless they make a choice.
  if (was.terms.size < 3 && wordCount(was.text) < 3 && !/^(?:use|prefer) /i.test(was.text)) return false;
  return isEdit(was, is, whole) && (areSwapped(was, is) || saidIn(was) !== saidIn(is));
}

function saidIn({ text }: Wording): string {
  return gist(text).split(" ").sort().join(" ");
}

/** "Prefer A over B" and "Prefer B over A". */
function areSwapped(was: Wording, is: Wording): boolean {
  const [before, after] = [[...was.terms], [...is.terms]];
  return before.length === after.length && before.filter((term, index) => term !== after[index]).length === 2;
}

function isEdit(was: Wording, is: Wording, whole: number): boolean {
  const lead = sharedLead(was.text, is.text);
  const rests = [was, is].map(({ text }) => text.slice(lead));
  const [first, second] = rests.map((rest) => ENTRY.exec(rest));
  // An edit of an entry keeps its name, or else its meaning.
  if (first?.[1] !== second?.[1] && first?.[2] !== second?.[2]) {
    if (lead || !first || !second || !shareAnEnd(was, is)) return false;
    return Math.min(whole, overlapOf(first[2], second[2])) >= LEAST_RENAMED;
  }
  if (lead) return overlapOf(rests[0], rests[1]) >= LEAST_AFTER_LEAD;
  return whole >= LEAST_REWORDED || shareAnEnd(was, is);
}

function overlapOf(a: string, b: string): number {
  return overlap(comparedTerms(a), comparedTerms(b));
}

/** A word or a piece of code is gone, two words have changed places, or little was added but a denial. */
function takesBack(was: Wording, is: Wording): boolean {
  return (
    [...was.terms].some((term) => !is.terms.has(term)) ||
    areSwapped(was, is) ||
    (was.text.match(/`[^`\n]+`/g) ?? []).slice(0, 100).some((code) => !is.text.includes(code.slice(1, -1))) ||
    (is.terms.size <= was.terms.size + 2 && DENIALS.some((term) => is.terms.has(term) && !was.terms.has(term)))
  );
}

function shareAnEnd(a: Wording, b: Wording): boolean {
  const [first, second] = [[...a.terms], [...b.terms]];
  return first[0] === second[0] || first.at(-1) === second.at(-1);
}

/** The length of the longest opening that both have and that ends in a colon. */
function sharedLead(a: string, b: string): number {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return a.slice(0, same).lastIndexOf(": ") + 1;
}
