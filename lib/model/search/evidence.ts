import type { Shelf } from "./corpus.js";
import { proximity, type Sighting } from "./passage.js";
import { COUNT_BITS, FIRST_BODY_LINE, MAX_COUNT, POSITION_BITS, TAGS_LINE } from "./postings.js";
import { type Form, trust } from "./query.js";
import { holdings } from "./score.js";
import { RELEVANCE } from "./weights.js";

/** A word of a clause. */
export interface Word {
  /** From 0, for a word that says nothing, to 1 for one that names a single memory; more for an unknown name. */
  weight: number;
  /** What a row loses if it shares only this word with the clause. */
  doubt: number;
  forms: Form[];
}

/** How strongly the words of one clause speak for a row. */
export interface Support {
  shelf: number;
  row: number;
  evidence: number;
  words: readonly Word[];
}

/** The rows that a clause speaks for: none unless the best reaches `bar`, and then also those close behind it. */
export function supported(shelves: readonly Shelf[], words: readonly Word[], bar: number): Support[] {
  const { runnerUp } = RELEVANCE;
  const hopeful: Hopeful[] = [];
  for (let shelf = 0; shelf < shelves.length; shelf++) tally(shelves, shelf, words, bar - runnerUp, hopeful);
  if (!hopeful.some(({ ceiling }) => ceiling >= bar)) return [];
  let best = Number.NEGATIVE_INFINITY;
  // Proximity is the costly part, so it is worked out only while it can still change the outcome.
  for (const support of hopeful.sort((a, b) => b.ceiling - a.ceiling)) {
    if (support.ceiling < (best < bar ? bar : best - runnerUp)) break;
    if (support.ceiling > support.evidence) {
      support.evidence += RELEVANCE.proximity * proximity(sightings(shelves, support));
    }
    best = Math.max(best, support.evidence);
  }
  return best < bar ? [] : hopeful.filter(({ evidence }) => evidence >= best - runnerUp);
}

/** A row whose evidence lacks proximity as yet, and what it could reach with it. */
interface Hopeful extends Support {
  ceiling: number;
}

/** What a row holds of a clause's words. */
interface Tally {
  first: Word;
  last: Word;
  /** The words' weight in the clause, what they earn in this row, and the most that one of them earns. */
  matched: number;
  earned: number;
  greatest: number;
}

/** Adds to `hopeful` the rows of a shelf whose evidence could reach `floor`. */
function tally(
  shelves: readonly Shelf[],
  shelf: number,
  words: readonly Word[],
  floor: number,
  hopeful: Hopeful[],
): void {
  const { runs, lengths } = shelves[shelf].postings;
  const tallies = new Map<number, Tally>();
  let total = 0;
  for (const word of words) {
    total += word.weight;
    for (const form of word.forms) {
      const starts = form.runs[shelf];
      const weight = word.weight * trust(form.kind);
      for (let index = 0; index < starts.length; index++) {
        const row = runs[starts[index]] >>> COUNT_BITS;
        const earned = weight * prominence(runs, starts[index], lengths[row]);
        const held = tallies.get(row);
        if (!held) tallies.set(row, { first: word, last: word, matched: word.weight, earned, greatest: earned });
        else if (held.last !== word) {
          held.last = word;
          held.matched += word.weight;
          held.earned += earned;
          if (earned > held.greatest) held.greatest = earned;
        }
      }
    }
  }
  tallies.forEach(({ first, last, matched, earned, greatest }, row) => {
    const shared = first === last ? earned - first.doubt : earned;
    if (first === last && shared < floor) return;
    const evidence = shared - RELEVANCE.missing * Math.log1p(total - matched);
    const ceiling = evidence + RELEVANCE.proximity * (earned - greatest);
    if (ceiling >= floor) hopeful.push({ shelf, row, evidence, words, ceiling });
  });
}

/** Where a row holds each word, by the first of the word's forms that it has. */
function sightings(shelves: readonly Shelf[], { shelf, row, words }: Support): Sighting[] {
  const { runs, lengths } = shelves[shelf].postings;
  const found: Sighting[] = [];
  for (const { weight, forms } of words) {
    const held = holdings({ shelves, forms }, shelf, row)[0];
    if (!held) continue;
    const { form, run } = held;
    found.push({
      weight: weight * trust(form.kind) * prominence(runs, run, lengths[row]),
      places: runs.subarray(run + 1, run + 1 + (runs[run] & MAX_COUNT)),
    });
  }
  return found;
}

/** How far a run's places show that the row is about its term. A long body holds many words by the way. */
function prominence(runs: Uint32Array, run: number, length: number): number {
  if (runs[run + 1] >>> POSITION_BITS >= FIRST_BODY_LINE) {
    return length > RELEVANCE.shortBody ? RELEVANCE.body * Math.sqrt(RELEVANCE.shortBody / length) : RELEVANCE.body;
  }
  for (let at = run + 1, end = at + (runs[run] & MAX_COUNT); at < end; at++) {
    if (runs[at] >>> POSITION_BITS === TAGS_LINE) return RELEVANCE.tag;
  }
  return 1;
}
