import { type SearchSegment, termsStartingWith } from "./corpus.js";
import { stemOf } from "./english.js";
import { isUnspaced, type Token } from "./tokenizer.js";

const SHORTEST_WORD = 5;
/** The most letters that stemming takes off a word, as in "-izations". */
const LONGEST_SUFFIX = 8;

/**
 * The terms that a word would have if one letter were added, dropped, changed or swapped with the next. The first letter
 * may only be swapped, which keeps the search to a small part of the vocabulary. Short words and anything with a digit
 * have none: there, one character makes a different thing.
 */
export function termsOneTypoFrom(segments: readonly SearchSegment[], { term, spelling }: Token): string[] {
  if (spelling.length < SHORTEST_WORD || /\d/.test(spelling) || isUnspaced(spelling)) return [];
  const near = termsStartingWith(segments, spelling[0]).filter((candidate) => {
    if (candidate.length > spelling.length + 1 || candidate.length < spelling.length - LONGEST_SUFFIX) return false;
    return corrections(spelling, candidate).some((word) => stemOf(word) === candidate);
  });
  return [...near, stemOf(spelling[1] + spelling[0] + spelling.slice(2))].filter((found) => found !== term);
}

/** The single edits of `word` that could give it the stem `target`, made where the two first differ. */
function corrections(word: string, target: string): string[] {
  let at = 0;
  while (at < target.length && word[at] === target[at]) at++;
  const wanted = target.charAt(at);
  const following = target.charAt(at + 1);
  // Nearly every term fails here, before any string is built or stemmed.
  if (following && following !== word[at] && following !== word[at + 1] && following !== word[at + 2]) return [];
  const head = word.slice(0, at);
  return [
    head + wanted + word.slice(at),
    head + wanted + word.slice(at + 1),
    head + word.slice(at + 1),
    head + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  ].filter((edited) => edited.startsWith(target.slice(0, -1)));
}
