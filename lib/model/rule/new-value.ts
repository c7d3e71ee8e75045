/** Compares two statements of one relation whose values differ. */

import { isSpeaker } from "./change.js";
import { JOINERS, PREPOSITIONS, RELATIVES } from "./grammar.js";
import { isOffering, QUALITIES, takesSeveral } from "./lexicon.js";
import { compareMeasures } from "./new-measure.js";
import { isDate, isNumber } from "./quantity.js";
import { headNoun, namesProperty, type Statement } from "./statement.js";
import { isRemark, isTitle, kindOf } from "./value-kind.js";
import { isAuxiliary } from "./verb.js";
import { type Effect, unless } from "./verdict.js";
import { indexFrom, isWithin, opensScope, phrase, type Word } from "./words.js";

/** A value apart from the phrase that says where it holds. */
export interface Scoped {
  core: Word[];
  scope: Word[];
}

export function splitScope(value: readonly Word[]): Scoped {
  const at = indexFrom(value, 1, opensScope);
  return { core: value.slice(0, at), scope: value.slice(at) };
}

export function compareValues(older: Statement, newer: Statement): Effect {
  if (older.value.length === 0 || newer.value.length === 0) return "unrelated";
  const measured = compareMeasures(older, newer);
  if (measured) return measured;
  const [was, is] = [splitScope(older.value), splitScope(newer.value)];
  const sameScope = phrase(was.scope) === phrase(is.scope);
  if (phrase(was.core) === phrase(is.core)) return compareScopes(newer, was, is);
  if (!sameScope && was.scope.length > 0 && is.scope.length > 0 && !(isTitle(older.value) && isTitle(newer.value))) {
    return "unrelated";
  }
  const extra = is.core[was.core.length];
  if (extra && phrase(is.core.slice(0, was.core.length)) === phrase(was.core)) {
    if (PREPOSITIONS.has(extra.plain) || JOINERS.has(extra.plain)) return "unrelated";
  }
  const effect = isEquation(newer)
    ? compareFillers(newer, was.core, is.core)
    : compareObjects(newer, was.core, is.core);
  const isRefinement = isWithin(was.core, is.core) || isWithin(is.core, was.core);
  const isOtherCase = !sameScope || differInCase(was.core, is.core);
  return unless(isOtherCase || isRefinement || isList(was.core), effect);
}

function isEquation({ relation }: Statement): boolean {
  return relation.verb === "be" && relation.preposition === "";
}

/** The same value with another qualifier is another case, unless the writer corrects it. */
function compareScopes({ marker }: Statement, was: Scoped, is: Scoped): Effect {
  return marker && was.scope[0]?.form === is.scope[0]?.form ? "may-replace" : "unrelated";
}

/** Several values, or a second clause: closing the claim would take the rest with it. */
export function isList(value: readonly Word[]): boolean {
  return value.some(
    (word, index) => isAuxiliary(word) || (JOINERS.has(word.plain) && word.plain !== "&" && !isIdiom(value, index)),
  );
}

/** "Salt and pepper" can be the name of one thing; two names cannot. */
function isIdiom(value: readonly Word[], at: number): boolean {
  return value.length === 3 && at === 1 && value[1].plain === "and" && value.every(({ plain }) => /[^s]$/.test(plain));
}

/** Both values go on with the same preposition and another object: "A with milk", "B with lemon". */
function differInCase(was: readonly Word[], is: readonly Word[]): boolean {
  const opens = ({ plain }: Word): boolean =>
    (PREPOSITIONS.has(plain) && plain !== "of") || RELATIVES.has(plain) || /..ly$/.test(plain);
  const [a, b] = [was, is].map((words) => phrase(words.slice(indexFrom(words, 1, opens))));
  return a !== "" && b !== "" && a !== b;
}

/** "The X is A" against "The X is B". Unless X is a property, only one who knows A and B can tell that they clash. */
function compareFillers({ subject, marker, relation, words }: Statement, was: Word[], is: Word[]): Effect {
  const kinds = [kindOf(was), kindOf(is)];
  const describes = kinds.includes("adjective") || kinds.includes("class");
  if (marker === "correction" && kinds[0] === kinds[1] && !describes) return "replaces";
  const verb = words[subject.length]?.plain;
  // What follows a mere label, as in "Note: ...", is one of any number of items.
  const isItem = verb === ":" && (was.length + is.length > 2 || headNoun(subject).endsWith("s"));
  if (!namesProperty(subject)) return isItem || (describes && !marker) ? "unrelated" : "may-replace";
  const head = headNoun(subject);
  const isValue = QUALITIES.has(head)
    ? !kinds.includes("class") && (head === "status" || ![was, is].some(isRemark))
    : !describes && (kinds[0] === kinds[1] || marker !== null);
  return unless(!isValue || kinds.includes("number") || relation.past || verb === "are", "replaces");
}

/** A verb does not say which question its object answers: logs are stored in S3, and in JSON. */
function compareObjects({ subject, relation, marker }: Statement, was: Word[], is: Word[]): Effect {
  const { verb, preposition, past, possible } = relation;
  if (marker === "correction") {
    const [before, after] = [was, is].map((core) => (core.some(isDate) ? "date" : isNumber(core[0]) || kindOf(core)));
    return unless(takesSeveral(verb) || before !== after || after === "noun", "replaces");
  }
  if (possible || subject.length === 0 || isOffering(verb) || (preposition === "" && (past || takesSeveral(verb))))
    return "unrelated";
  if (isSpeaker(subject) && !marker && verb !== "use") return "unrelated";
  return unless(verb !== "default", "replaces");
}
