import { otherSpellings } from "./abbreviations.js";
import { type SearchSegment, termsStartingWith, visibleRuns } from "./corpus.js";
import { isStopWord, stemOf } from "./english.js";
import { isUnspaced, type Token, tokens } from "./tokenizer.js";
import { termsOneTypoFrom } from "./typo.js";
import { WEIGHTS } from "./weights.js";

export type MatchKind = "exact" | "abbreviation" | "compound" | "prefix" | "typo";

/** An index term that stands for a word of the query. */
export interface Form {
  /** The word's number among the distinct words of the query, and how it was written. */
  word: number;
  spelling: string;
  term: string;
  kind: MatchKind;
  /** The term's rarity, discounted if the match is inexact. */
  weight: number;
  /** For each segment, where the runs of its visible holders start. */
  runs: number[][];
}

const SHORTEST_PREFIX = 3;
const SHORTEST_ROOT = 5;
const MOST_COMPLETIONS = 32;
/** A longer query is pasted text, whose many unknown words are seldom typos and are costly to treat as such. */
const MOST_TYPED_WORDS = 24;

/** BM25's inverse document frequency, in the variant that stays positive in the smallest store. */
export function rarity(holderCount: number, rows: number): number {
  return Math.log(1 + (rows - holderCount + 0.5) / (holderCount + 0.5));
}

/** The forms of a query's words that some visible row holds, grouped by word in the query's order. */
export function queryForms(segments: readonly SearchSegment[], query: string, rows: number): Form[] {
  const all = tokens(query);
  const words = distinctWords(all);
  const reach = words.length <= MOST_TYPED_WORDS ? "typo" : "prefix";
  return words.flatMap((token, word) => wordForms(segments, rows, all, token, word, reach));
}

/** The forms of one of the tokens in `all`, of every kind up to `reach`, in the order of `MatchKind`. */
export function wordForms(
  segments: readonly SearchSegment[],
  rows: number,
  all: readonly Token[],
  token: Token,
  word: number,
  reach: "compound" | "prefix" | "typo",
): Form[] {
  const forms: Form[] = [];
  let ceiling = Number.POSITIVE_INFINITY;
  const add = (term: string, kind: MatchKind): void => {
    if (forms.some((form) => form.term === term) || (kind !== "exact" && isStopWord(term))) return;
    const runs = segments.map((segment) => visibleRuns(segment, term));
    const holderCount = runs.reduce((sum, found) => sum + found.length, 0);
    if (holderCount === 0) return;
    // A rare variant of a common word is no better evidence than the word itself.
    const full = Math.min(ceiling, rarity(holderCount, rows));
    if (kind === "exact") ceiling = full;
    forms.push({ word, spelling: token.spelling, term, kind, weight: full * trust(kind), runs });
  };

  add(token.term, "exact");
  if (isStopWord(token.term)) return forms;
  for (const term of otherSpellings(token.term)) add(term, "abbreviation");
  for (const term of compounds(all, token)) add(term, "compound");
  if (reach === "compound") return forms;
  for (const term of roots(token)) add(term, "prefix");
  for (const term of completions(segments, token)) if (forms.length < MOST_COMPLETIONS) add(term, "prefix");
  if (forms.length === 0 && reach === "typo") for (const term of termsOneTypoFrom(segments, token)) add(term, "typo");
  return forms;
}

/** What a kind of match counts, against 1 for the word itself. */
export function trust(kind: MatchKind): number {
  return kind === "exact" ? 1 : kind === "prefix" || kind === "typo" ? WEIGHTS.inexact : (1 + WEIGHTS.inexact) / 2;
}

/** Each term once. Stop words count only in a query that has nothing else. */
export function distinctWords(all: readonly Token[]): Token[] {
  const telling = all.filter((token, index) => !isStopWord(token.term) && !endsPairs(token, all[index - 1]));
  const byTerm = new Map<string, Token>();
  for (const token of telling.length > 0 ? telling : all) if (!byTerm.has(token.term)) byTerm.set(token.term, token);
  return [...byTerm.values()];
}

/** The lone last character of unspaced text would match far more than the pair that already holds it. */
function endsPairs({ term }: Token, previous: Token | undefined): boolean {
  return previous !== undefined && isUnspaced(term) && previous.term !== term && previous.term.endsWith(term);
}

/** The word written as one with either neighbour: "roll back" finds "rollback". */
function compounds(all: readonly Token[], token: Token): string[] {
  const index = all.indexOf(token);
  return [index - 1, index]
    .filter((first) => first >= 0 && first + 1 < all.length && !isStopWord(all[first].term))
    .map((first) => all[first].spelling + all[first + 1].spelling)
    .filter((joined) => !/\d/.test(joined))
    .map(stemOf);
}

/** The beginnings of a word: "postgresql" finds "postgres", and a half-typed "authenticat" the stem "authent". */
function roots({ spelling }: Token): string[] {
  const found: string[] = [];
  if (/\d/.test(spelling)) return found;
  for (let length = SHORTEST_ROOT; length < spelling.length; length++) found.push(spelling.slice(0, length));
  return found;
}

/** Longer terms that begin with the word, shortest first. A number is not the beginning of a larger one. */
function completions(segments: readonly SearchSegment[], { term }: Token): string[] {
  if (term.length < SHORTEST_PREFIX && !isUnspaced(term)) return [];
  const endsInDigit = /\d$/.test(term);
  return termsStartingWith(segments, term)
    .filter((longer) => !(endsInDigit && /\d/.test(longer.charAt(term.length))))
    .sort((a, b) => a.length - b.length);
}
