import { corpusSize, type SearchSegment } from "./corpus.js";
import { isEveryday } from "./everyday.js";
import type { Period } from "./period.js";
import { type Lookups, rarity, wordForms } from "./query.js";
import type { Search } from "./score.js";
import type { Token } from "./tokenizer.js";
import { WEIGHTS } from "./weights.js";

/** The search for `words`, which are among the tokens in `all`. Its forms are grouped by word, in order. */
export function searchOf(
  segments: readonly SearchSegment[],
  { all, words }: { all: readonly Token[]; words: readonly Token[] },
  lookups: Lookups,
  period: Period | null = null,
): Search {
  const { rows, meanLength } = corpusSize(segments);
  const forms = words.flatMap((token, word) => {
    const share = isEveryday(token.term) ? WEIGHTS.everyday : 1;
    return wordForms(segments, rows, all, token, word, lookups).map((form) => ({
      ...form,
      weight: form.weight * share,
    }));
  });
  const rarest = rarity(1, rows);
  return { segments, forms, meanLength, period, dateWeight: WEIGHTS.date * rarest, rarest };
}
