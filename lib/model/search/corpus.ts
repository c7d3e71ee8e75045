import { COUNT_BITS, MAX_COUNT, type Postings, seekTerm, termAt, termCount } from "./postings.js";

/** One index with what is known about its rows. A search covers several segments as if they were one. */
export interface SearchSegment {
  postings: Postings;
  /** Per row. A row with 0 is ignored completely, in the statistics too. */
  visible: Uint8Array;
  /** Per row, in epoch milliseconds. */
  created: Float64Array;
}

/** The visible rows that hold exactly this term, ascending. It stops at the first beyond `most`. */
export function holders(segment: SearchSegment, term: string, most?: number): number[] {
  return visibleRuns(segment, term, most).map((at) => segment.postings.runs[at] >>> COUNT_BITS);
}

/** Where the runs of a term's visible rows start in `postings.runs`. */
export function visibleRuns({ postings, visible }: SearchSegment, term: string, most = visible.length): number[] {
  const found: number[] = [];
  const index = seekTerm(postings, term);
  if (index === termCount(postings) || termAt(postings, index) !== term) return found;
  const { runs, runStarts } = postings;
  postings.fetchRuns?.(runStarts[index], runStarts[index + 1]);
  for (let at = runStarts[index], end = runStarts[index + 1]; at < end; at += 1 + (runs[at] & MAX_COUNT)) {
    if (visible[runs[at] >>> COUNT_BITS] && found.push(at) > most) break;
  }
  return found;
}

/** The terms in any segment that start with `prefix`, sorted. Some may be held by hidden rows alone. */
export function termsStartingWith(segments: readonly SearchSegment[], prefix: string): string[] {
  const found = new Set<string>();
  for (const { postings } of segments) {
    for (let index = seekTerm(postings, prefix); index < termCount(postings); index++) {
      const term = termAt(postings, index);
      if (!term.startsWith(prefix)) break;
      found.add(term);
    }
  }
  return [...found].sort();
}

/** The terms of a segment that hold `text` anywhere. */
export function termsHolding({ postings: { vocabulary } }: SearchSegment, text: string): string[] {
  const found: string[] = [];
  for (let at = vocabulary.indexOf(text); at !== -1; ) {
    const end = vocabulary.indexOf("\n", at);
    found.push(vocabulary.slice(vocabulary.lastIndexOf("\n", at) + 1, end));
    at = vocabulary.indexOf(text, end);
  }
  return found;
}

/** How many visible rows hold any text, and their mean length in terms. */
export function corpusSize(segments: readonly SearchSegment[]): { rows: number; meanLength: number } {
  let rows = 0;
  let total = 0;
  for (const { postings, visible } of segments) {
    const { lengths, totals } = postings;
    rows += totals[0];
    total += totals[1];
    // Few rows are hidden, and finding them takes no loop over the rest.
    for (let row = visible.indexOf(0); row !== -1; row = visible.indexOf(0, row + 1)) {
      if (lengths[row]) rows--;
      total -= lengths[row];
    }
  }
  return { rows, meanLength: total / rows };
}
