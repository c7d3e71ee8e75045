import { type SearchSegment, termsStartingWith } from "./corpus.js";
import { termsOneSlipFrom, termsWithPart } from "./inexact.js";
import { namedPeriod } from "./period.js";
import { distinctWords, type Lookups } from "./query.js";
import type { Search } from "./score.js";
import { searchOf } from "./search-of.js";
import { tokens } from "./tokenizer.js";

/** A longer query is pasted text, whose many unknown words are seldom typos and are costly to treat as such. */
const MOST_TYPED_WORDS = 24;
const FOR_PASTED: Lookups = { prefix: termsStartingWith };
const FOR_TYPED: Lookups = { ...FOR_PASTED, part: termsWithPart, typo: termsOneSlipFrom };

/** Reads a query against the segments. */
export function prepareSearch(segments: readonly SearchSegment[], query: string, now: number): Search {
  const all = tokens(query);
  const words = distinctWords(all);
  const lookups = words.length <= MOST_TYPED_WORDS ? FOR_TYPED : FOR_PASTED;
  return searchOf(segments, { all, words }, lookups, namedPeriod(query, now));
}
