/** Compares two statements of one relation whose values differ. */

import { isSpeaker } from "./change.js";
import { JOINERS, PREPOSITIONS, RELATIVES, wordSet } from "./grammar.js";
import { ATTRIBUTES, happensOnce, knownVerb, QUALITIES, ROLES, SEVERAL, SINGLING } from "./lexicon.js";
import { compareMeasures } from "./new-measure.js";
import { isDate, isNumber } from "./quantity.js";
import { areSystems, differInSort } from "./sorts.js";
import { headNoun, type Statement } from "./statement.js";
import { isAcronym, isBarePlural, isDemonym, isName, isRemark, isTitle, type Kind, kindOf } from "./value-kind.js";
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
  const effect = isEquation(newer) ? compareFillers(newer, was.core, is.core) : compareObjects(newer, was, is);
  const isRefinement = isWithin(was.core, is.core) || isWithin(is.core, was.core);
  const isOtherCase = !sameScope || differInCase(was.core, is.core) || answersAnother(newer, was.core, is.core);
  return unless(isOtherCase || isRefinement || isList(was.core), effect);
}

/** Whether the new value may answer another question than the old one did, where the sentence does not name the question. */
function answersAnother({ subject, relation, marker }: Statement, was: Word[], is: Word[]): boolean {
  const head = headNoun(subject);
  const isNamed = relation.verb === "be" && ATTRIBUTES.has(head) && !ROLES.has(head);
  if (isNamed || marker === "correction") return false;
  if (differInSort(was, is) || differInHead(was, is)) return true;
  return relation.arity !== "one" && relation.verb !== "be" && areSystems(was, is);
}

/** "The root of the repo" and "the form of JSON lines" are not two answers to one question. */
function differInHead(was: Word[], is: Word[]): boolean {
  return [was, is].every((value) => value[0]?.article && value[1]?.plain === "of") && was[0].plain !== is[0].plain;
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

/** "The X is A" against "The X is B": A and B either fill a place or describe the subject. */
function compareFillers({ subject, marker, relation, words }: Statement, was: Word[], is: Word[]): Effect {
  const head = headNoun(subject);
  const [before, after] = [kindOf(was), kindOf(is)];
  const either = (kind: Kind): boolean => before === kind || after === kind;
  const singled = subject.some(({ plain }) => SINGLING.has(plain));
  const isSlot = ATTRIBUTES.has(head) || QUALITIES.has(head);
  const isDefinite = subject[0]?.article === "the" || subject.some(({ plain }) => ["'s", "our", "my"].includes(plain));
  if (subject[0]?.article === "a" && !isSlot) return "unrelated";

  let effect: Effect;
  if (either("number")) effect = isSlot || (marker && before === after) ? "may-replace" : "unrelated";
  else if (QUALITIES.has(head))
    effect = unless(either("class") || ([was, is].some(isRemark) && head !== "status"), "replaces");
  else if (either("adjective")) effect = isSlot || (marker && before === after) ? "may-replace" : "unrelated";
  else if (either("class")) {
    effect =
      before === after && (isSlot || singled) && !ROLES.has(head)
        ? "replaces"
        : isSlot || marker
          ? "may-replace"
          : "unrelated";
  } else if (marker && before === after) effect = "replaces";
  else if (isSlot || singled) effect = unless(mayDescribe(subject, was) || mayDescribe(subject, is), "replaces");
  else if (before === "name" && after === "name")
    effect = unless(!isDefinite || [was, is].some(isDemonym) || isAcronym(was) !== isAcronym(is), "replaces");
  else effect = isDefinite ? "may-replace" : "unrelated";

  const isPlural = ["are", "were"].includes(words[subject.length]?.plain) && head !== "headquarters";
  const isSeveral = isPlural || SEVERAL.has(head) || subject[0]?.article === "a";
  return unless((isSeveral && !marker) || (relation.past && marker !== "correction"), effect);
}

/** Whether an ordinary word could be an adjective that the lexicon lacks: "the route is scenic". */
function mayDescribe(subject: readonly Word[], value: readonly Word[]): boolean {
  if (kindOf(value) !== "noun" || value.length > 1) return false;
  const head = headNoun(subject);
  if (ATTRIBUTES.has(head) && !ROLES.has(head)) return false;
  return subject.length === 1 || /[a-z]{3}(?:[^aeiou]y|al|ic|ar|ish|ile)$/.test(value[0].plain);
}

function compareObjects({ subject, relation, marker }: Statement, was: Scoped, is: Scoped): Effect {
  const { arity, past, passive, preposition, verb } = relation;
  if (subject.length === 0 || (isSpeaker(subject) && arity === "unknown" && !marker)) {
    return preposition === "" && ["use", "prefer"].includes(verb) && is.scope.length > 0
      ? "may-replace"
      : compareSettings(verb, was, is);
  }
  if (relation.possible) return "unrelated";
  if (arity === "many")
    return marker === "correction" || (marker && preposition === "by") ? "may-replace" : "unrelated";
  // "In March" and "in the vault" answer different questions, and so do "at 5 V" and "at 2 A".
  const sort = (core: readonly Word[]): string => (core.some(isDate) ? "date" : isNumber(core[0]) ? "number" : "thing");
  const sorts = sort(was.core) + sort(is.core);
  if (sorts === "numbernumber") return marker || arity === "one" || verb === "be" ? "may-replace" : "unrelated";
  if (sorts !== "datedate" && sorts !== "thingthing")
    return arity === "one" || (arity === "usually-one" && passive) ? "may-replace" : "unrelated";
  // Whoever rents skis may rent bikes as well.
  if (marker === "correction")
    return unless(arity === "unknown" && [was.core, is.core].every(isBarePlural), "replaces");
  if (past) {
    if (arity === "one") return unless(!happensOnce(verb), "replaces");
    return passive && sorts === "thingthing" && arity !== "unknown" ? "may-replace" : "unrelated";
  }
  // "Kept in triplicate" gives a manner and "kept in Dublin" a place; "set to log errors" gives a behaviour.
  const [before, after] = [kindOf(was.core), kindOf(is.core)];
  const isManner =
    preposition === "in" && !marker && (before !== after || isBarePlural(was.core) !== isBarePlural(is.core));
  const isAction =
    preposition === "to" &&
    [was, is].some(({ core }) => core.length > 1 && !core[0].article && knownVerb(core[0].plain) === core[0].plain);
  // "In Lisbon" and "in the east wing" are places of different sizes.
  const isOtherScale = ["in", "on", "at"].includes(preposition) && !marker && isName(was.core) !== isName(is.core);
  if (arity === "one") return unless(isManner || isAction || isOtherScale, "replaces");
  if (verb === "be")
    return unless(
      !marker && !isPlace(preposition, was.core, is.core),
      preposition === "for" ? "may-replace" : "replaces",
    );
  const hasPurpose = is.scope[0]?.plain === "for";
  if (marker)
    return unless(
      arity === "unknown"
        ? !(passive && ["by", "through", "via"].includes(preposition)) && sorts !== "datedate"
        : preposition === "" && !hasPurpose,
      "replaces",
    );
  return verb === "use" && preposition === "" && is.scope.length === 0 && !sharesHead(was.core, is.core)
    ? "unrelated"
    : "may-replace";
}

/** Things that one can be on or in several of. */
const GROUPS = wordSet(
  "committee board panel team group club list council jury squad rota roster project course class channel",
);

/** "In room 4" against "in room 9", but not "in beta" against "in Go". */
function isPlace(preposition: string, was: readonly Word[], is: readonly Word[]): boolean {
  return ["in", "on", "at"].includes(preposition) && sharesHead(was, is) && !is.some(({ form }) => GROUPS.has(form));
}

function sharesHead(was: readonly Word[], is: readonly Word[]): boolean {
  return was.length > 1 && is.length > 1 && (was[0].form === is[0].form || was.at(-1)?.form === is.at(-1)?.form);
}

/** Instructions add to one another, except that "set X to A" gives X its one value. */
function compareSettings(verb: string, was: Scoped, is: Scoped): Effect {
  const [before, after] = [was, is].map(({ core }) =>
    phrase(core.slice(0, indexFrom(core, 0, ({ plain }) => plain === "to") + 1)),
  );
  return ["set", "pin"].includes(verb) && before === after ? "may-replace" : "unrelated";
}
