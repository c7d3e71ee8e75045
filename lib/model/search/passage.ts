import { FIRST_BODY_LINE, POSITION_BITS } from "./postings.js";
import { WEIGHTS } from "./weights.js";

/** Where one word of the query stands in a row. */
export interface WordPlaces {
  weight: number;
  places: Uint32Array;
}

const FARTHEST_NEIGHBOUR = 4;

/**
 * The line that, with one neighbouring line, holds the most weight of distinct words. `line` is the best body line,
 * counted from 0, or null if the body holds none of them. The score is at most the sum of the weights.
 */
export function bestPassage(wordPlaces: readonly WordPlaces[]): { score: number; line: number | null } {
  const lines = new Map<number, { own: number; above: number; below: number }>();
  const lineSets = wordPlaces.map(({ places }) => new Set(places.map((place) => place >>> POSITION_BITS)));
  for (const held of lineSets) for (const line of held) lines.set(line, { own: 0, above: 0, below: 0 });
  lineSets.forEach((held, index) => {
    const { weight } = wordPlaces[index];
    for (const line of held) {
      const [before, here, after] = [lines.get(line - 1), lines.get(line), lines.get(line + 1)];
      if (here) here.own += weight;
      if (before && !held.has(line - 1)) before.below += weight;
      if (after && !held.has(line + 1)) after.above += weight;
    }
  });
  let score = 0;
  let bodyScore = 0;
  let best = Number.POSITIVE_INFINITY;
  for (const [line, { own, above, below }] of lines) {
    const value = own + WEIGHTS.nextLine * Math.max(above, below);
    score = Math.max(score, value);
    if (line >= FIRST_BODY_LINE && (value > bodyScore || (value === bodyScore && line < best))) {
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
