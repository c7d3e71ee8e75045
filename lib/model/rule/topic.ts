/** The index terms that say what a claim is about. */

import { isStopWord } from "../search/english.js";
import { tokens } from "../search/tokenizer.js";
import { isSpeaker } from "./change.js";
import { PREPOSITIONS } from "./grammar.js";
import { splitScope } from "./new-value.js";
import { dimensionOf, isNumber } from "./quantity.js";
import type { Statement } from "./statement.js";
import { indexFrom, type Word } from "./words.js";

/** Terms that a claim must hold for this one to bear on it, or to repeat it. */
export function topicTerms(text: string, statement: Statement | null): string[] {
  const named = statement ? topicWords(statement).filter(({ plain }) => plain !== "'s") : [];
  const found = stableTerms(named.map((word) => word.text).join(" "));
  if (found.length > 0) return found;
  return stableTerms(statement ? statement.words.map((word) => word.text).join(" ") : text);
}

function topicWords({ subject, former, words, value, relation }: Statement): Word[] {
  if (!isSpeaker(subject)) return subject.filter(({ plain }) => plain !== "current");
  if (former.length > 0) return former;
  // With no subject to go by, the topic is whatever is not the value.
  if (["use", "prefer", "change"].includes(relation.verb)) {
    const { core, scope } = splitScope(value);
    return (scope.length > 0 ? scope : core).filter(isFixed);
  }
  const end = indexFrom(words, subject.length + 1, (word) => PREPOSITIONS.has(word.plain) || isNumber(word));
  return words.slice(subject.length, subject.length > 0 ? subject.length + 1 : end).filter(isFixed);
}

function isFixed(word: Word): boolean {
  return !isNumber(word) && !dimensionOf(word.form);
}

/** The terms that a text has in any letter case, since a duplicate may be written in another. */
function stableTerms(text: string): string[] {
  // A whole identifier comes first; how it splits into parts depends on its case.
  const found = text
    .toLowerCase()
    .split(/\s+/)
    .flatMap((piece) => tokens(piece).slice(0, 1))
    .filter(({ term }) => !isStopWord(term));
  // The tokenizer takes the "s" off "VMs" but not off "vms".
  const certain = found.filter(({ term }) => !/^[a-z]{2,4}s$/.test(term));
  return [
    ...new Set(
      (certain.length > 0 ? certain : tokens(text).filter(({ term }) => !isStopWord(term))).map(({ term }) => term),
    ),
  ];
}
