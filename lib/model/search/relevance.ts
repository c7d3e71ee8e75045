import { type Clause, clausesOf } from "./clauses.js";
import { corpusSize, type SearchSegment, termsStartingWith } from "./corpus.js";
import { isEveryday } from "./everyday.js";
import { type Support, supported, type Word } from "./evidence.js";
import { type Form, wordForms } from "./query.js";
import type { RankOptions } from "./rank.js";
import { holdings, type Ranked, type Search, scoreRow } from "./score.js";
import { RELEVANCE } from "./weights.js";

/**
 * The visible rows that clearly bear on some clause of a prompt: at most `limit`, best supported first and newer first
 * among equals, and often none. A hit's score is that of a search for its clause, so scores need not descend. The
 * result does not depend on how the rows are split over segments.
 */
export function relevant(segments: readonly SearchSegment[], prompt: string, { accept, limit }: RankOptions): Ranked[] {
  const hits: Ranked[] = [];
  const clauses = clausesOf(prompt);
  if (clauses.length === 0) return hits;
  const { rows, meanLength } = corpusSize(segments);
  const crowding = Math.max(1, Math.log(rows) / Math.log(RELEVANCE.largeStore));
  const bar = RELEVANCE.bar + RELEVANCE.clauses * crowding * Math.log(clauses.length);
  const supports = weigh(segments, rows, clauses).flatMap((words) => supported(segments, words, bar));
  const createdOf = ({ segment, row }: Support): number => segments[segment].created[row];
  supports.sort(
    (a, b) => b.evidence - a.evidence || createdOf(b) - createdOf(a) || a.segment - b.segment || a.row - b.row,
  );
  const asked = new Set<number>();
  for (const { segment, row, evidence, words } of supports) {
    // A runner-up under the bar may go with a clear match, but not stand in for one that the filter refused.
    if (!(hits.length < limit) || (hits.length === 0 && evidence < bar)) break;
    const key = row * segments.length + segment;
    if (asked.has(key)) continue;
    asked.add(key);
    if (accept && !accept(segment, row)) continue;
    const forms = words.flatMap((word) => word.forms);
    const search: Search = { segments, forms, meanLength, period: null, dateWeight: 0, rarest: 0 };
    hits.push(scoreRow(search, segment, row, holdings(search, segment, row)));
  }
  return hits;
}

/** The words of each clause, read against the segments. */
function weigh(segments: readonly SearchSegment[], rows: number, clauses: readonly Clause[]): Word[][] {
  const { smallStore, everyday, unknownName, single } = RELEVANCE;
  // Among the many words of a longer prompt, prefixes match mostly by chance, and they are costly to look up.
  const lookups = clauses.length === 1 ? { prefix: termsStartingWith } : {};
  const known = new Map<string, Word>();
  const weighed = clauses.map(({ words, context, names }) =>
    words.map((token): Word => {
      const { term, spelling } = token;
      let word = known.get(term);
      if (word) return word;
      // "healthy" must not earn again what "health" has.
      const forms = wordForms(segments, rows, context, token, known.size, lookups).filter(
        (form) => form.kind !== "prefix" || !words.some((other) => other.term === form.term),
      );
      const holders = holderCount(forms);
      const rarity = 1 - Math.log(holders) / Math.log(rows + smallStore);
      const factor = isEveryday(term) ? everyday : forms.length === 0 && names.includes(spelling) ? unknownName : 1;
      // Being in one memory of five does not make a word rare.
      const doubt = Math.max(0, 1 - Math.log(rows / holders) / Math.log(smallStore));
      word = { weight: rarity * factor, doubt, forms };
      known.set(term, word);
      return word;
    }),
  );
  let total = 0;
  for (const { weight } of known.values()) total += weight;
  // One shared word is enough only in a prompt that says little else.
  for (const word of known.values()) word.doubt = known.size === 1 ? 0 : word.doubt + single * (total - word.weight);
  return weighed;
}

/** How many rows hold a word's closest form. A word that none holds is as rare as can be. */
function holderCount(forms: readonly Form[]): number {
  return forms[0]?.runs.reduce((sum, found) => sum + found.length, 0) ?? 1;
}
