import { corpusSize, type SearchSegment } from "./corpus.js";
import { termsOneSlipFrom, termsWithPart, termsWithPrefix } from "./inexact.js";
import { namedPeriod } from "./period.js";
import { distinctWords, type Lookups, rarity, wordForms } from "./query.js";
import type { Search } from "./score.js";
import { tokens } from "./tokenizer.js";
import { WEIGHTS } from "./weights.js";

/** A longer query is pasted text, whose many unknown words are seldom typos and are costly to treat as such. */
const MOST_TYPED_WORDS = 24;
const FOR_PASTED: Lookups = { prefix: termsWithPrefix };
const FOR_TYPED: Lookups = { ...FOR_PASTED, part: termsWithPart, typo: termsOneSlipFrom };

/** Reads a query against the segments. Its forms are grouped by word, in the query's order. */
export function prepareSearch(segments: readonly SearchSegment[], query: string, now: number): Search {
  const { rows, meanLength } = corpusSize(segments);
  const all = tokens(query);
  const words = distinctWords(all);
  const lookups = words.length <= MOST_TYPED_WORDS ? FOR_TYPED : FOR_PASTED;
  const forms = words.flatMap((token, word) => wordForms(segments, rows, all, token, word, lookups));
  return { segments, forms, meanLength, period: namedPeriod(query, now), dateWeight: WEIGHTS.date * rarity(1, rows) };
}
