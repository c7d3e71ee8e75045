import type { SearchSegment } from "./corpus.js";
import { bestPassage, proximity } from "./passage.js";
import { closeness, type Period } from "./period.js";
import { COUNT_BITS, FIRST_BODY_LINE, MAX_COUNT, POSITION_BITS, WHEN_LINE } from "./postings.js";
import type { Form, MatchKind } from "./query.js";
import { WEIGHTS } from "./weights.js";

/** Why a row has its score. */
export interface Explanation {
  /** The parts, which add up to the score. `newer` is what a hit gains by moving ahead of one that it may replace. */
  parts: { words: number; passage: number; proximity: number; date: number; newer?: number };
  /** Each word of the query that the row holds, the index term that matched it, and its share of `parts.words`. */
  matches: { word: string; term: string; kind: MatchKind; score: number }[];
}

export interface Ranked {
  segment: number;
  row: number;
  score: number;
  /** The 0-based body line of the best passage; null if only the title or tags match. */
  line: number | null;
  explanation: Explanation;
}

/** A query read against the segments it will search. */
export interface Search {
  segments: readonly SearchSegment[];
  forms: Form[];
  meanLength: number;
  period: Period | null;
  /** What a memory from within the period earns. */
  dateWeight: number;
  /** The weight of a word that one memory holds. */
  rarest: number;
}

/** What one pass over the runs tells about the rows of a segment, far more cheaply than scoring them. */
export interface Survey {
  /** The rows that hold a word of the query. */
  rows: number[];
  /** Per row, a number that its score cannot exceed. */
  ceilings: Float64Array;
  /** Per row, a hash of the forms it holds and their places. Rows equal in this and in ceiling score alike. */
  shapes: Int32Array;
}

export function survey(search: Search, segment: number): Survey {
  const { length } = search.segments[segment].postings.lengths;
  const found: Survey = { rows: [], ceilings: new Float64Array(length), shapes: new Int32Array(length) };
  for (let form = 0; form < search.forms.length; form++) surveyForm(search, segment, form, found);
  if (search.period) for (const row of found.rows) found.ceilings[row] += datePart(search, segment, row);
  return found;
}

function surveyForm({ segments, forms, meanLength }: Search, segment: number, form: number, found: Survey): void {
  const { runs, lengths } = segments[segment].postings;
  const { rows, ceilings, shapes } = found;
  const { passage, proximity } = WEIGHTS;
  const starts = forms[form].runs[segment];
  // The margin covers rounding, as the score adds the same numbers in another order.
  const weight = forms[form].weight * (1 + 1e-6);
  for (let index = 0; index < starts.length; index++) {
    const run = starts[index];
    const row = runs[run] >>> COUNT_BITS;
    const first = ceilings[row] === 0;
    if (first) rows.push(row);
    ceilings[row] += weight * (frequency(runs, run, lengths[row] / meanLength) + passage + (first ? 0 : proximity));
    let shape = shapes[row] + form + 1;
    for (let at = run + (runs[run] & MAX_COUNT); at > run; at--) shape = Math.imul(shape, 0x2c1b3c6d) ^ runs[at];
    shapes[row] = Math.imul(shape, 0x297a2d39);
  }
}

/** A form that a row holds, and where its run starts. */
export interface Holding {
  form: Form;
  run: number;
}

/** The forms that a row holds, in the query's order. */
export function holdings(
  { segments, forms }: Pick<Search, "segments" | "forms">,
  segment: number,
  row: number,
): Holding[] {
  const { runs } = segments[segment].postings;
  const held: Holding[] = [];
  for (const form of forms) {
    const starts = form.runs[segment];
    for (let low = 0, high = starts.length; low < high; ) {
      const middle = (low + high) >>> 1;
      const found = runs[starts[middle]] >>> COUNT_BITS;
      if (found < row) low = middle + 1;
      else high = middle;
      if (found === row) {
        held.push({ form, run: starts[middle] });
        break;
      }
    }
  }
  return held;
}

/** Scores a row from its holdings. Each word of the query counts once, by its best form. */
export function scoreRow(search: Search, segment: number, row: number, held: readonly Holding[]): Ranked {
  const { runs, lengths } = search.segments[segment].postings;
  const best: { form: Form; score: number; weight: number; places: Uint32Array }[] = [];
  for (const { form, run } of held) {
    const score = form.weight * frequency(runs, run, lengths[row] / search.meanLength);
    const rival = best.at(-1);
    if (rival?.form.word === form.word) {
      if (rival.weight + rival.score >= form.weight + score) continue;
      best.pop();
    }
    best.push({ form, score, weight: form.weight, places: runs.subarray(run + 1, run + 1 + (runs[run] & MAX_COUNT)) });
  }
  const passage = bestPassage(best);
  // What a memory is for holds of each of its passages.
  const foreseen = best.filter(({ places }) => places[0] >>> POSITION_BITS === WHEN_LINE);
  if (foreseen.length) {
    const rest = bestPassage(best.filter((word) => !foreseen.includes(word)));
    passage.score = foreseen.reduce((sum, { weight }) => sum + weight, rest.score);
  }
  const parts = {
    words: best.reduce((sum, { score }) => sum + score, 0),
    passage: WEIGHTS.passage * passage.score,
    proximity: WEIGHTS.proximity * proximity(best),
    date: datePart(search, segment, row),
  };
  const matches = best.map(({ form, score }) => ({ word: form.spelling, term: form.term, kind: form.kind, score }));
  const score = parts.words + parts.passage + parts.proximity + parts.date;
  return { segment, row, score, line: passage.line, explanation: { parts, matches } };
}

/** BM25's saturating term frequency for one run. */
function frequency(runs: Uint32Array, run: number, relativeLength: number): number {
  const { saturation, length, heading, when } = WEIGHTS;
  let count = runs[run] & MAX_COUNT;
  for (let at = run + 1, end = at + count; at < end && runs[at] >>> POSITION_BITS < FIRST_BODY_LINE; at++) {
    count += (runs[at] >>> POSITION_BITS === WHEN_LINE ? when : heading) - 1;
  }
  return (count * (saturation + 1)) / (count + saturation * (1 - length + length * relativeLength));
}

function datePart({ segments, period, dateWeight }: Search, segment: number, row: number): number {
  return period ? dateWeight * (closeness(period, segments[segment].created[row]) || 0) : 0;
}
