/** Compares statements when the newer denies the older, or names the value that it takes over from. */

import { stemOf } from "../search/english.js";
import { isSpeaker } from "./change.js";
import { PREPOSITIONS } from "./grammar.js";
import { ATTRIBUTES, areOpposites, isOffering, takesSeveral } from "./lexicon.js";
import { isList, splitScope } from "./new-value.js";
import { isNumber, shapeOf } from "./quantity.js";
import { headNoun, namesProperty, type Statement } from "./statement.js";
import { type Effect, unless } from "./verdict.js";
import { isWithin, opensScope, phrase, type Word } from "./words.js";

/** For two statements of which one is negated. */
export function compareDenial(older: Statement, newer: Statement): Effect {
  const denial = older.negated ? older : newer;
  const [was, is] = [older, newer].map(({ words }) => words.filter(({ plain }) => !["did", "any"].includes(plain)));
  const verbAt = denial.subject.length;
  const shared = Math.min(was.length, is.length);
  for (let index = 0; index < shared; index++) {
    const [a, b] = [was[index].form, is[index].form];
    if (a !== b && !(index === verbAt && verbStem(a) === verbStem(b))) return "unrelated";
  }
  // A job that failed, and then did not, ran twice.
  const isEvent = denial.relation.past && !newer.marker;
  if (was.length === is.length) return unless(isEvent, "replaces");
  const rest = (was.length > shared ? was : is).slice(shared);
  if (shared <= verbAt || !(PREPOSITIONS.has(rest[0].plain) || opensScope(rest[0]) || isList(rest))) return "unrelated";
  // What has stopped altogether has stopped in each case; a narrower denial is only an exception.
  return unless(!(newer.negated && newer.marker && was.length > shared) || isList(rest), "replaces");
}

function verbStem(form: string): string {
  return form === "has" || form === "having" ? "have" : stemOf(form);
}

/** Whether two statements differ only in a pair of words such as "open" and "closed". */
export function areOpposed(older: Statement, newer: Statement): boolean {
  const at = newer.subject.length + 1;
  const [was, is] = [older.words, newer.words];
  if (was.length !== is.length || at >= is.length || !["is", "are", ":", "="].includes(is[at - 1].plain)) return false;
  const state = ["turned", "switched"].includes(is[at].plain) && at + 1 < is.length ? at + 1 : at;
  return is.every(({ form }, index) =>
    index === state ? areOpposites(was[index].form, form) : was[index].form === form,
  );
}

/** Null unless the older value is the one that the newer statement gives up. */
export function compareFormer(older: Statement, newer: Statement): Effect | null {
  const { former, relation } = newer;
  if (
    former.length === 0 ||
    !(isWithin(former, older.value) || isWithin(older.value, former)) ||
    older.value.length === 0
  )
    return null;
  if (isWithin(newer.value, older.value)) return "unrelated";
  const isReport = relation.verb === "change";
  const sameSubject = older.subjectKey === newer.subjectKey || (isSpeaker(older.subject) && isSpeaker(newer.subject));
  if (!sameSubject) {
    if (!isReport) return null;
    // "The shop moved from A to B" also speaks of "the shop's address".
    const head = headNoun(older.subject);
    return unless(!(ATTRIBUTES.has(head) && older.subjectKey === `${newer.subjectKey} ${head}`), "replaces");
  }
  const sameRelation = isReport
    ? !older.relation.past && !isOffering(older.relation.verb)
    : older.relation.verb === relation.verb || older.relation.verb === "change";
  const [was, is] = [splitScope(older.value), splitScope(newer.value)];
  const givenUp = [...former, ...newer.value];
  // Whatever else the older claim says must be repeated, or it may be about another case.
  const leftOver = older.value.filter((word) => !isWithin([word], givenUp));
  const isCovered =
    leftOver.length === 0 ||
    (isReport && leftOver.every((word) => was.core.includes(word)) && !isList(older.value) && leftOver.length < 3);
  const swapsScope = was.scope.length > 0 && isWithin(was.scope, former) && was.scope[0].form === is.scope[0]?.form;
  const isNarrower = !swapsScope && !isWithin(is.scope, older.value) && !(isReport && is.scope.some(isWhen));
  if (!isCovered && isNarrower) return "unrelated";
  return unless(
    !sameRelation ||
      !isCovered ||
      isNarrower ||
      isList(older.value.filter((word) => !former.some(({ form }) => form === word.form))),
    "replaces",
  );
}

function isWhen({ text }: Word): boolean {
  return /^(?:(?:19|20)\d\d|(?:Jan|Febr)uary$|March$|April$|May$|June$|July$|August$|[A-Z][a-z]+ber$|[A-Z][a-z]+day$)/.test(
    text,
  );
}

/** For two statements about one subject, of which one reports a change that does not start from the other's value. */
export function compareChange(older: Statement, newer: Statement): Effect {
  const plain = newer.relation.verb === "change" ? older : newer;
  const { verb, preposition, past } = plain.relation;
  if (past || older.value.length === 0 || isWithin(newer.value, older.value) || isWithin(older.value, newer.value))
    return "unrelated";
  const [was, is] = [splitScope(older.value), splitScope(newer.value)];
  if (phrase(was.scope) !== phrase(is.scope) && was.scope.length > 0 && is.scope.length > 0) return "unrelated";
  const isOpen = newer.former.length === 0 && phrase(was.scope) === phrase(is.scope);
  if (was.core.length > 0 && isNumber(was.core[0]) && shapeOf(was.core) === shapeOf(is.core))
    return unless(!isOpen || takesSeveral(verb), "replaces");
  const isProperty = verb === "be" && preposition === "" && namesProperty(plain.subject);
  const isSameKind = !was.core.some(isNumber) && (was.core[0]?.plain === "") === (is.core[0]?.plain === "");
  return takesSeveral(verb) ? "unrelated" : unless(!isProperty || !isOpen || !isSameKind, "replaces");
}
