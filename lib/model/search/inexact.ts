/**
 * Inexact matching, by FlexSearch. Indexing a whole vocabulary takes longer than a search, so each lookup first narrows
 * it by a cheap test that every match passes. An answer thus never depends on what earlier queries left in the index.
 */

import { type SearchSegment, termsHolding, termsStartingWith } from "./corpus.js";
import { stemOf } from "./english.js";
import { isUnspaced, type Token } from "./tokenizer.js";
import { foldY, wordIndex } from "./word-index.js";

/** How many of a word's first letters narrow the vocabulary. */
const LEAD = 4;
const SHORTEST_GUESSED = 5;
const SHORTEST_STEM = 3;
/** The most letters that stemming takes off a word, as in "-izations". */
const LONGEST_SUFFIX = 8;

/** The terms that hold the word anywhere: "script" is a part of "typescript". */
export function termsWithPart(segments: readonly SearchSegment[], { term, spelling }: Token): string[] {
  if (term.length < SHORTEST_GUESSED || !mayBeGuessed(spelling)) return [];
  return inEach(segments, (segment) => {
    const words = termsHolding(segment, term.slice(0, LEAD)).filter(
      (word) => word.length > term.length && !hasDigit(word),
    );
    return words.length === 0 ? [] : wordIndex(segment.postings, "full").add(words).find(term);
  });
}

/** The terms that a word would have with one letter added, dropped, changed or swapped. The first may only be swapped. */
export function termsOneSlipFrom(segments: readonly SearchSegment[], { spelling }: Token): string[] {
  if (!mayBeGuessed(spelling)) return [];
  const folded = foldY(spelling);
  const inStem = inEach(segments, (segment) => {
    const words = termsStartingWith([segment], spelling[0]).filter((word) => sharesLetters(word, folded));
    if (words.length === 0) return [];
    const index = wordIndex(segment.postings, "tolerant").add(words);
    const found: string[] = [];
    // The index holds stems, and where a misspelt word's stem ends is not known.
    for (let end = Math.max(SHORTEST_STEM, spelling.length - LONGEST_SUFFIX); end <= spelling.length; end++) {
      const suffix = spelling.slice(end);
      const near = oneSlipFrom(folded.slice(0, end), (text) => index.find(text));
      found.push(...near.filter((stem) => stem[0] === spelling[0] && (!suffix || stemOf(stem + suffix) === stem)));
    }
    return found;
  });
  // The index cannot see a slip in the suffix, and never varies a first letter.
  const respelt = Array.from(spelling, (_, at) => [swapped(spelling, at), without(spelling, at || 1)]).flat();
  return [...inStem, ...respelt.map(stemOf)];
}

/** A tolerant index forgives a dropped letter and a swap. An added or changed letter is found by leaving it out. */
function oneSlipFrom(text: string, find: (text: string) => string[]): string[] {
  const found = find(text);
  for (let at = 1; at < text.length; at++) {
    const rest = without(text, at);
    found.push(...find(rest).filter((word) => foldY(word) === rest || without(foldY(word), at) === rest));
  }
  return found;
}

/** Whether all of a word's letters but one stand at most one place from where `text` has them. */
function sharesLetters(word: string, text: string): boolean {
  if (word.length > text.length + 1) return false;
  let strays = 0;
  for (let at = 1; at < word.length && strays < 2; at++) {
    const letter = word[at] === "y" ? "i" : word[at];
    if (letter !== text[at] && letter !== text[at - 1] && letter !== text[at + 1]) strays++;
  }
  return strays < 2 && !hasDigit(word);
}

/** In a short word or a number, one character makes a different thing. */
function mayBeGuessed(spelling: string): boolean {
  return spelling.length >= SHORTEST_GUESSED && !hasDigit(spelling) && !isUnspaced(spelling);
}

function hasDigit(word: string): boolean {
  return /\d/.test(word);
}

function without(word: string, at: number): string {
  return word.slice(0, at) + word.slice(at + 1);
}

function swapped(word: string, at: number): string {
  return word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
}

function inEach(segments: readonly SearchSegment[], find: (segment: SearchSegment) => string[]): string[] {
  return [...new Set(segments.flatMap(find))].sort();
}
