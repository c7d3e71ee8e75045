import { FIRST_BODY_LINE, POSITION_BITS } from "./postings.js";
import { WEIGHTS } from "./weights.js";

/** Where one word of the query stands in a row. */
export interface WordPlaces {
  weight: number;
  places: Uint32Array;
}

const FARTHEST_NEIGHBOUR = 4;
const NO_LINE = 2 ** 30;

/**
 * The line that, with one neighbouring line, holds the most weight of distinct words. `line` is the best body line,
 * counted from 0, or null if the body holds none of them. The score is at most the sum of the weights.
 */
export function bestPassage(wordPlaces: readonly WordPlaces[]): { score: number; line: number | null } {
  let score = 0;
  let bodyScore = 0;
  let best = 0;
  // The lines that hold a word are visited in order. For each word, this is its first place on this line or later.
  const next = wordPlaces.map(() => 0);
  for (let line = -1, following = -1; following !== NO_LINE; line = following) {
    let own = 0;
    let above = 0;
    let below = 0;
    following = NO_LINE;
    for (let word = 0; word < wordPlaces.length; word++) {
      const { weight, places } = wordPlaces[word];
      const first = next[word];
      let at = first;
      while (at < places.length && places[at] >>> POSITION_BITS === line) at++;
      const later = at < places.length ? places[at] >>> POSITION_BITS : NO_LINE;
      if (at > first) own += weight;
      else {
        if (first > 0 && places[first - 1] >>> POSITION_BITS === line - 1) above += weight;
        if (later === line + 1) below += weight;
      }
      next[word] = at;
      following = Math.min(following, later);
    }
    const value = line < 0 ? 0 : own + WEIGHTS.nextLine * Math.max(above, below);
    score = Math.max(score, value);
    if (line >= FIRST_BODY_LINE && value > bodyScore) {
      bodyScore = value;
      best = line;
    }
  }
  return { score, line: bodyScore > 0 ? best - FIRST_BODY_LINE : null };
}

/**
 * Rewards words that follow each other in the query for standing close on one line. Words come in the query's order.
 * The score is at most the sum of the weights less the greatest.
 */
export function proximity(wordPlaces: readonly WordPlaces[]): number {
  let score = 0;
  for (let index = 1; index < wordPlaces.length; index++) {
    const [first, second] = [wordPlaces[index - 1], wordPlaces[index]];
    const distance = leastDistance(first.places, second.places);
    if (distance <= FARTHEST_NEIGHBOUR) score += Math.min(first.weight, second.weight) / Math.max(1, distance);
  }
  return score;
}

/** Standing in the opposite order costs one more. */
function leastDistance(first: Uint32Array, second: Uint32Array): number {
  let least = Number.POSITIVE_INFINITY;
  for (let a = 0, b = 0; a < first.length && b < second.length; ) {
    if (first[a] <= second[b]) least = Math.min(least, second[b] - first[a++]);
    else least = Math.min(least, first[a] - second[b++] + 1);
  }
  return least;
}
