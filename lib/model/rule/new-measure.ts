/** Compares two statements of one relation whose values hold numbers. */

import { CONDITIONS, RELATIVES, wordSet } from "./grammar.js";
import { ATTRIBUTES, isOffering } from "./lexicon.js";
import { dimensionOf, isDate, isNumber, shapeOf } from "./quantity.js";
import { namesProperty, type Statement } from "./statement.js";
import { type Effect, unless } from "./verdict.js";
import { opensScope, phrase, type Word } from "./words.js";

const BOUND = wordSet(
  "at least most up to no more less fewer than about around roughly approximately exactly nearly every under over between only",
);

const LAST_SYSTEM_PORT = 1023;

/** Null unless the values differ in nothing but their numbers and units. */
export function compareMeasures(older: Statement, newer: Statement): Effect | null {
  const shape = shapeOf(newer.value);
  if (!shape.includes("#") || shape !== shapeOf(older.value)) return null;
  const { subject, value, relation, marker } = newer;
  const differs = value.findIndex((word, index) => word.form !== older.value[index]?.form);
  if (differs < 0) return "may-replace";
  const at = BOUND.has(value[differs].plain) && differs < value.length - 1 ? differs + 1 : differs;
  const lead = value.slice(0, at);
  if (changesQualifier(older.value, value)) return "unrelated";
  if (relation.past && marker !== "correction") {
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
  if (marker === "correction") return "replaces";
  const isEquation = relation.verb === "be" && relation.preposition === "";
  if (isEquation && lead.some(opensScope)) return "may-replace";
  if (isEquation && namesProperty(subject)) return "replaces";
  // "Listens on port 8080" names the property. The low ports stand for protocols, of which a server speaks several.
  const isPort = subject.length > 0 && relation.preposition === "on" && phrase(lead) === "port" && !relation.possible;
  if (isPort && [older, newer].every((one) => Number(one.value[at].form) > LAST_SYSTEM_PORT)) return "replaces";
  // A bare number or a place in a schedule, as in "gate 8" and "at 02:00", is one of which a thing can have several.
  const isAmount = subject.length > 0 && relation.verb !== "return" ? hasUnit : isMeasured;
  const isMoment = shape.includes("<clock>") || value[at].plain.endsWith("ly");
  const isSet = ["default", "pin", "set", "cap", "limit"].includes(relation.verb) && subject.length > 0;
  if ((!isAmount || isMoment) && !(isSet && isDirect)) return "may-replace";
  if (describesOneOfSeveral(value, at) && !isEquation) return "may-replace";
  // After an object, only a real measurement is the value: "keeps logs for 30 days", not "has a key for 2 doors".
  return unless(!isDirect && (lead.some(isNumber) || !isMeasured), "replaces");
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
