import { isStopWord } from "../search/english.js";
import { terms } from "../search/tokenizer.js";

const OPENING = /^(?:The|An?) ([a-z]+) /;
/** Words that may stand first and be no part of what the rule takes for the subject. */
const ASIDE = /^(?:current|now|still|often)$|(?:s|ly)$/;

/**
 * A claim that opens "The billing ..." can replace only one that says "billing" too. Asking this first spares
 * most searches from reading any claim's grammar, which takes as long as ranking does.
 */
export function mayShareSubject(older: string, newer: string): boolean {
  const first = OPENING.exec(newer)?.[1];
  // In "The queue replaced cron as the scheduler" the subject comes last.
  if (!first || ASIDE.test(first) || newer.includes(" as ")) return true;
  const [term] = terms(first);
  return isStopWord(term) || terms(older).includes(term);
}
