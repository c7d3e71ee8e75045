/** Compares two statements of one relation whose values hold numbers. */

import { CONDITIONS, PREPOSITIONS, RELATIVES, wordSet } from "./grammar.js";
import { ATTRIBUTES, happensOnce, isOffering, knownVerb } from "./lexicon.js";
import { dimensionOf, isDate, isNumber, shapeOf } from "./quantity.js";
import type { Statement } from "./statement.js";
import { type Effect, unless } from "./verdict.js";
import { opensScope, phrase, type Word } from "./words.js";

const BOUND = wordSet(
  "at least most up to no more less fewer than about around roughly approximately exactly nearly every under over between only",
);

/** Null unless the values differ in nothing but their numbers and units. */
export function compareMeasures(older: Statement, newer: Statement): Effect | null {
  const shape = shapeOf(newer.value);
  if (!shape.includes("#") || shape !== shapeOf(older.value)) return null;
  const { value, relation, marker } = newer;
  const differs = value.findIndex((word, index) => word.form !== older.value[index]?.form);
  if (differs < 0) return "may-replace";
  const at = BOUND.has(value[differs].plain) && differs < value.length - 1 ? differs + 1 : differs;
  const lead = value.slice(0, at);
  if (changesQualifier(older.value, value)) return "unrelated";
  if (relation.past && marker !== "correction" && !happensOnce(relation.verb)) {
    return relation.verb === "be" || marker ? "may-replace" : "unrelated";
  }
  if (lead.some(({ plain }) => CONDITIONS.has(plain) || RELATIVES.has(plain))) return "may-replace";

  const isDirect = lead.every((word) => BOUND.has(word.plain) || isNumber(word) || isDate(word));
  const isMeasured = /<(?!month)\w|[$€£¥]/.test(shapeOf(value.slice(Math.max(at - 1, 0), at + 2)));
  const next = value[at + 1];
  const hasUnit =
    isMeasured ||
    /\d[a-z]/.test(value[at].form) ||
    (!!next && /^[a-z]/.test(next.form) && !opensQualifier(next) && !isDate(next));
  const isBounded = lead.some(({ plain }) => ["up", "most", "least", "than", "maximum"].includes(plain));
  if (isOffering(relation.verb) && !isBounded) return hasUnit && isDirect ? "may-replace" : "unrelated";
  if (describesOneOfSeveral(value, at) && relation.verb !== "be") return marker ? "replaces" : "may-replace";
  if (isDirect) {
    const isCode =
      !hasUnit &&
      relation.preposition === "" &&
      (relation.verb === "return" ||
        (!knownVerb(relation.verb) && relation.verb !== "be") ||
        relation.arity === "many");
    return unless(
      !marker &&
        !isBounded &&
        (isCode || ((relation.possible || relation.arity === "many") && relation.preposition !== "" && !hasUnit)),
      "replaces",
    );
  }
  const previous = lead[at - 1];
  if (
    !isMeasured &&
    !PREPOSITIONS.has(previous.plain) &&
    (!hasUnit || ["type", "class", "grade", "size", "level", "stage"].includes(previous.plain))
  )
    return compareLabels(newer, lead);
  // After an object, only a real measurement is the value: "keeps logs for 30 days", not "has a key for 2 doors".
  const isValue = isMeasured || ["to", "of", "at"].includes(previous.plain) || !PREPOSITIONS.has(previous.plain);
  const isQualifier = relation.verb === "be" && relation.preposition === "" && lead.some(opensScope);
  return unless(isQualifier || lead.some(isNumber) || !isValue, "replaces");
}

/** A number that names a thing, as in "port 80" or "Postgres 16", is as single as its relation. */
function compareLabels({ relation, marker, subject }: Statement, lead: readonly Word[]): Effect {
  if (lead.some(opensScope)) return relation.arity === "many" || subject.length === 0 ? "unrelated" : "may-replace";
  if (relation.arity === "many")
    return ["need", "require", "have"].includes(relation.verb) ? "may-replace" : "unrelated";
  if (subject.length === 0) return "may-replace";
  const label = lead[lead.length - 1];
  const isVersion = label.plain === "" || ["version", "firmware", "release", "revision", "build"].includes(label.plain);
  const isSingle =
    relation.verb === "be" ||
    (relation.arity === "one" && relation.verb !== "assign") ||
    (relation.arity === "usually-one" && isVersion);
  return unless(!isSingle && !marker, "replaces");
}

/** "A 5 V rail" and "6 mm screws" use the number to pick out a thing. */
function describesOneOfSeveral(value: readonly Word[], at: number): boolean {
  const [unit, noun] = [value[at + 1], value[at + 2]];
  const isTerm = ATTRIBUTES.has(value[value.length - 1].form) || /<(?:share|time)>|[$€£¥]/.test(shapeOf(value));
  if (value[at].article === "a") return !isTerm;
  return (
    !!noun &&
    !!dimensionOf(unit.form) &&
    /^[a-z]+s$/.test(noun.plain) &&
    !opensScope(noun) &&
    !["times", "celsius"].includes(noun.plain)
  );
}

function opensQualifier(word: Word): boolean {
  return opensScope(word) || ["after", "before", "with", "above", "below", "over"].includes(word.plain);
}

/** Whether a number changed after the measurement had ended: the 2 and 4 of "5 for 2 people", "8 for 4 people". */
function changesQualifier(older: readonly Word[], newer: readonly Word[]): boolean {
  const tail = (words: readonly Word[]): string => {
    const first = words.findIndex(isNumber);
    const start = words.findIndex((word, index) => index > first && opensQualifier(word));
    return start < 0 ? "" : phrase(words.slice(start));
  };
  return tail(older) !== tail(newer);
}
