import { COUNT_BITS, MAX_COUNT, type Postings, seekTerm, termAt, termCount } from "./postings.js";

/** One index with what is known about its rows. A search covers several shelves as if they were one. */
export interface Shelf {
  postings: Postings;
  /** Per row. A row with 0 is ignored completely, in the statistics too. */
  visible: Uint8Array;
  /** Per row, in epoch milliseconds. */
  created: Float64Array;
}

/** The visible rows that hold exactly this term, ascending. */
export function holders(shelf: Shelf, term: string): number[] {
  return visibleRuns(shelf, term).map((at) => shelf.postings.runs[at] >>> COUNT_BITS);
}

/** Where the runs of a term's visible rows start in `postings.runs`. */
export function visibleRuns({ postings, visible }: Shelf, term: string): number[] {
  const found: number[] = [];
  const index = seekTerm(postings, term);
  if (index === termCount(postings) || termAt(postings, index) !== term) return found;
  const { runs, runStarts } = postings;
  for (let at = runStarts[index], end = runStarts[index + 1]; at < end; at += 1 + (runs[at] & MAX_COUNT)) {
    if (visible[runs[at] >>> COUNT_BITS]) found.push(at);
  }
  return found;
}

/** The terms on any shelf that start with `prefix`, sorted. Some may be held by hidden rows alone. */
export function termsStartingWith(shelves: readonly Shelf[], prefix: string): string[] {
  const found = new Set<string>();
  for (const { postings } of shelves) {
    for (let index = seekTerm(postings, prefix); index < termCount(postings); index++) {
      const term = termAt(postings, index);
      if (!term.startsWith(prefix)) break;
      found.add(term);
    }
  }
  return [...found].sort();
}

/** How many visible rows hold any text, and their mean length in terms. */
export function corpusSize(shelves: readonly Shelf[]): { rows: number; meanLength: number } {
  let rows = 0;
  let total = 0;
  for (const { postings, visible } of shelves) {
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
