/** Matches a whole request against what writers said their memories are for. */
import { bestRows, type RowOptions } from "./best-rows.js";
import { type SearchSegment, termsStartingWith } from "./corpus.js";
import { isStopWord } from "./english.js";
import { isEveryday } from "./everyday.js";
import { distinctWords } from "./query.js";
import type { Ranked } from "./score.js";
import { searchOf } from "./search-of.js";
import { tokens } from "./tokenizer.js";

/** A longer request is about several things, or shares words with most memories by chance. */
const MOST_WORDS = 32;

export interface Fit extends Ranked {
  /** Its score, where about 1 is one word that no other memory holds. */
  fit: number;
}

/** The rows that fit a request best. None for one that is only everyday words, or too long to be about one thing. */
export function fits(segments: readonly SearchSegment[], request: string, options: RowOptions): Fit[] {
  const all = tokens(request);
  const words = distinctWords(all);
  if (words.length > MOST_WORDS || words.every(({ term }) => isStopWord(term) || isEveryday(term))) return [];
  const search = searchOf(segments, { all, words }, { prefix: termsStartingWith });
  return bestRows(search, options).map((hit) => ({ ...hit, fit: hit.score / search.rarest / 3 }));
}

/** The rows that hold most of the telling words of an error's message. */
export function aboutError(segments: readonly SearchSegment[], message: string, options: RowOptions): Ranked[] {
  const isTelling = ({ term }: { term: string }): boolean => !isStopWord(term) && !isEveryday(term);
  const words = distinctWords(tokens(message)).filter(isTelling).length;
  return fits(segments, message, options).filter(({ explanation }) => {
    const shared = explanation.matches.filter((match) => match.kind === "exact" && isTelling(match)).length;
    return shared >= 3 && shared >= words * 0.6;
  });
}
