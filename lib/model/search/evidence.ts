import type { SearchSegment } from "./corpus.js";
import { proximity, type WordPlaces } from "./passage.js";
import { COUNT_BITS, FIRST_BODY_LINE, MAX_COUNT, POSITION_BITS, TAGS_LINE, WHEN_LINE } from "./postings.js";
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
  segment: number;
  row: number;
  evidence: number;
  words: readonly Word[];
}

/** The rows that a clause speaks for: none unless the best reaches `bar`, and then also those close behind it. */
export function supported(segments: readonly SearchSegment[], words: readonly Word[], bar: number): Support[] {
  const total = words.reduce((sum, { weight }) => sum + weight, 0);
  const held = words.filter(({ forms }) => forms.length > 0).sort((a, b) => b.weight - a.weight);
  const found: Support[] = [];
  const seen = segments.map(() => new Set<number>());
  let best = 0;
  const floor = (): number => Math.max(0, Math.max(bar, best) - RELEVANCE.runnerUp);
  // Rows are met through the rarest word they hold, so the many that hold only common ones are seldom met at all.
  for (let first = 0; first < held.length; first++) {
    const rest = held.slice(first);
    if (ceilingOf(rest, total) < (best < bar ? bar : floor())) break;
    const candidates: Candidate[] = [];
    for (let segment = 0; segment < segments.length; segment++) {
      tally(segments[segment], segment, rest, total, floor(), seen[segment], candidates);
    }
    // Proximity is the costly part, so it is worked out only while it can still change the outcome.
    for (const { segment, row, sure, ceiling } of candidates.sort((a, b) => b.ceiling - a.ceiling)) {
      if (ceiling < floor()) break;
      const near = ceiling > sure ? proximity(wordPlaces(segments, segment, row, words)) : 0;
      const evidence = sure + RELEVANCE.proximity * near;
      found.push({ segment, row, evidence, words });
      best = Math.max(best, evidence);
    }
  }
  return best < bar ? [] : found.filter(({ evidence }) => evidence >= floor());
}

/** A row's evidence without proximity, and what it could reach with it. */
interface Candidate {
  segment: number;
  row: number;
  sure: number;
  ceiling: number;
}

/** The most evidence that a row can have from these words, weightiest first, of a clause that weighs `total`. */
function ceilingOf(words: readonly Word[], total: number): number {
  const sum = words.reduce((so, { weight }) => so + weight, 0);
  const most = words.length === 1 ? -words[0].doubt : RELEVANCE.tag * RELEVANCE.proximity * (sum - words[0].weight);
  return RELEVANCE.tag * sum + most - lacking(total - sum);
}

function lacking(weight: number): number {
  return RELEVANCE.missing * Math.log1p(weight);
}

/** Per row, its place in the tally under way, from 1. All 0 between tallies, so that none allocates by the store's size. */
let slots = new Uint32Array(0);

/** Adds to `candidates` the unseen rows that hold the first of the words and could reach `floor`, and marks them seen. */
function tally(
  { postings: { runs, lengths } }: SearchSegment,
  segment: number,
  words: readonly Word[],
  total: number,
  floor: number,
  seen: Set<number>,
  candidates: Candidate[],
): void {
  const rows: number[] = [];
  if (slots.length < lengths.length) slots = new Uint32Array(lengths.length);
  const most = words[0].forms.reduce((sum, form) => sum + form.runs[segment].length, 1);
  // Per slot: the number of the last word it held, counted from 1; those words' weight; what they earn; the most one earns.
  const last = new Uint8Array(most);
  const matched = new Float64Array(most);
  const earned = new Float64Array(most);
  const greatest = new Float64Array(most);
  for (let number = 1; number <= words.length && (number === 1 || rows.length); number++) {
    const { weight, forms } = words[number - 1];
    for (const form of forms) {
      const starts = form.runs[segment];
      const trusted = weight * trust(form.kind);
      for (let index = 0, end = starts.length; index < end; index++) {
        const row = runs[starts[index]] >>> COUNT_BITS;
        let slot = slots[row];
        if (slot === 0) {
          if (number > 1 || seen.has(row)) continue;
          seen.add(row);
          slot = rows.push(row);
          slots[row] = slot;
        } else if (last[slot] === number) continue;
        const gain = trusted * prominence(runs, starts[index], lengths[row]);
        last[slot] = number;
        matched[slot] += weight;
        earned[slot] += gain;
        if (gain > greatest[slot]) greatest[slot] = gain;
      }
    }
  }
  const alone = words[0].doubt + lacking(total - words[0].weight);
  for (let slot = 1; slot <= rows.length; slot++) {
    const row = rows[slot - 1];
    slots[row] = 0;
    const sure = earned[slot] - (last[slot] === 1 ? alone : lacking(total - matched[slot]));
    const ceiling = sure + RELEVANCE.proximity * (earned[slot] - greatest[slot]);
    if (ceiling >= floor) candidates.push({ segment, row, sure, ceiling });
  }
}

/** Where a row holds each word, by the first of the word's forms that it has. */
function wordPlaces(
  segments: readonly SearchSegment[],
  segment: number,
  row: number,
  words: readonly Word[],
): WordPlaces[] {
  const { runs, lengths } = segments[segment].postings;
  const found: WordPlaces[] = [];
  for (const { weight, forms } of words) {
    const held = holdings({ segments, forms }, segment, row)[0];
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
    const line = runs[at] >>> POSITION_BITS;
    if (line === TAGS_LINE || line === WHEN_LINE) return RELEVANCE.tag;
  }
  return 1;
}
