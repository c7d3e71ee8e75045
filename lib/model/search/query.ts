import { otherSpellings } from "./abbreviations.js";
import { type SearchSegment, visibleRuns } from "./corpus.js";
import { isStopWord, stemOf } from "./english.js";
import { isUnspaced, type Token } from "./tokenizer.js";
import { WEIGHTS } from "./weights.js";

export type MatchKind = "exact" | "abbreviation" | "compound" | "prefix" | "typo" | "part";

/** How the terms of each inexact kind are found. A kind that is left out does not match. */
export interface Lookups {
  prefix?: (segments: readonly SearchSegment[], term: string) => string[];
  part?: (segments: readonly SearchSegment[], token: Token) => string[];
  typo?: (segments: readonly SearchSegment[], token: Token) => string[];
}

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
const MOST_FORMS = 32;

/** BM25's inverse document frequency, in the variant that stays positive in the smallest store. */
export function rarity(holderCount: number, rows: number): number {
  return Math.log(1 + (rows - holderCount + 0.5) / (holderCount + 0.5));
}

/** The forms of one of the tokens in `all` that some visible row holds, in the order of `MatchKind`. */
export function wordForms(
  segments: readonly SearchSegment[],
  rows: number,
  all: readonly Token[],
  token: Token,
  word: number,
  { prefix, part, typo }: Lookups,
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
  if (!prefix) return forms;
  const addShortest = (terms: readonly string[], kind: MatchKind): void => {
    for (const term of [...terms].sort((a, b) => a.length - b.length)) if (forms.length < MOST_FORMS) add(term, kind);
  };
  for (const term of roots(token)) add(term, "prefix");
  if (token.term.length >= SHORTEST_PREFIX || isUnspaced(token.term)) {
    addShortest(
      prefix(segments, token.term).filter((longer) => !extendsNumber(token.term, longer)),
      "prefix",
    );
  }
  if (forms.length > 0) return forms;
  for (const term of typo?.(segments, token) ?? []) add(term, "typo");
  addShortest(part?.(segments, token) ?? [], "part");
  return forms;
}

/** What a kind of match counts, against 1 for the word itself. */
export function trust(kind: MatchKind): number {
  return kind === "exact"
    ? 1
    : kind === "abbreviation" || kind === "compound"
      ? (1 + WEIGHTS.inexact) / 2
      : WEIGHTS.inexact;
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

/** "500" is not the beginning of "5000", though "20.11" is of "20.11.1". */
function extendsNumber(term: string, longer: string): boolean {
  return /^\d\d/.test(longer.slice(term.length - 1));
}
