/** How alike two texts are by their words alone. Every search and hook loads this, so it must not import the grammar. */

import { isStopWord } from "../search/english.js";
import { terms } from "../search/tokenizer.js";

/** Below this `overlap`, two memories with different titles and different subjects are never rivals. */
export const LEAST_OVERLAP = 0.5;

/** The terms by which a body is compared: its index terms, less the stop words. */
export function comparedTerms(body: string): Set<string> {
  return new Set(terms(body).filter((term) => !isStopWord(term)));
}

/** The Dice score of two sets: 0 when they share nothing, 1 when they are equal. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}
