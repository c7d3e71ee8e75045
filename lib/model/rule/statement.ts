/** Reads a sentence as a subject, a relation and a value. */

import { stemOf } from "../search/english.js";
import { type Assertion, readAssertion } from "./assertion.js";
import { readChange } from "./change.js";
import { COPULAS, IRREGULAR_PASTS, MODALS, PREPOSITIONS, RELATIVES } from "./grammar.js";
import { ATTRIBUTES, isAdjective, knownVerb, QUALITIES, SINGLING } from "./lexicon.js";
import { isNumber } from "./quantity.js";
import { findVerb, isAuxiliary } from "./verb.js";
import { indexFrom, phrase, type Word } from "./words.js";

export interface Statement extends Assertion {
  /** Empty in an instruction. */
  subject: Word[];
  /** Equal for "the owner of the shop" and "the shop's owner". */
  subjectKey: string;
  relation: Relation;
  /** The value with its qualifiers. */
  value: Word[];
}

export interface Relation {
  /** Equal for two statements of the same relation. */
  key: string;
  /** The base form: "be" when the subject is equated with the value, "change" when it is said to have changed. */
  verb: string;
  preposition: string;
  past: boolean;
  /** Says what can happen, not what does. */
  possible: boolean;
}

const CHANGE: Relation = {
  key: "change",
  verb: "change",
  preposition: "to",
  past: false,
  possible: false,
};

/** Null when the sentence has no verb that can be found. */
export function readStatement(sentence: readonly Word[]): Statement | null {
  const assertion = readAssertion(sentence);
  const { words } = assertion;
  const change = assertion.negated ? null : readChange(words);
  if (change) return { ...assertion, ...change, subjectKey: subjectKey(change.subject), relation: CHANGE };
  const verbAt = findVerb(words, assertion.verbHint);
  if (verbAt < 0) return null;
  const subject = words.slice(0, verbAt);
  return {
    ...assertion,
    subject,
    subjectKey: subjectKey(subject),
    ...readPredicate(words.slice(verbAt), verbAt === 0),
  };
}

/** The noun that says what kind of thing a subject is: "owner" in "the owner of the shop". */
export function headNoun(subject: readonly Word[]): string {
  const lead = subject.findLastIndex(
    (word, index) => index > 0 && word.article !== "" && subject[index - 1].plain === ",",
  );
  const start = PREPOSITIONS.has(subject[0]?.plain) ? Math.max(lead, 0) : 0;
  const end = indexFrom(subject, start + 1, ({ plain }) => PREPOSITIONS.has(plain) || RELATIVES.has(plain));
  return subject[end - 1]?.form ?? "";
}

/** Whether a subject names something that has one value: "the retry limit", "the default fuse". */
export function namesProperty(subject: readonly Word[]): boolean {
  const head = headNoun(subject);
  const isNamed = ATTRIBUTES.has(head) || QUALITIES.has(head) || subject.some(({ plain }) => SINGLING.has(plain));
  return isNamed && subject[0].article !== "a";
}

function subjectKey(subject: readonly Word[]): string {
  const words = subject.filter(
    ({ plain }) => plain !== "'s" && plain !== "our" && plain !== "," && plain !== "current",
  );
  const of = words.findIndex(({ plain }) => plain === "of");
  return phrase(of < 0 ? words : [...words.slice(of + 1), ...words.slice(0, of)]);
}

function readPredicate(words: readonly Word[], isInstruction: boolean): Pick<Statement, "relation" | "value"> {
  let at = 0;
  while (
    at < words.length &&
    (isAuxiliary(words[at]) || COPULAS.has(words[at].plain) || [":", "="].includes(words[at].plain))
  )
    at++;
  const chain = words.slice(0, at).map(({ plain }) => plain);
  const last = chain.at(-1) ?? "";
  const copular = COPULAS.has(last) || [":", "="].includes(last);
  const perfect = ["has", "have", "had"].includes(last) && isParticiple(words[at]);

  let verb = copular ? "be" : "have";
  let past = perfect || chain.some((word) => ["was", "were", "had", "did"].includes(word));
  const hasVerb = copular ? isRelational(words, at) : perfect || !["has", "have", "had"].includes(last);
  if (hasVerb && at < words.length) {
    const { form } = words[at];
    verb = knownVerb(form) ?? stemOf(form);
    past ||= at === 0 && !isInstruction && isParticiple(words[0]);
    at++;
  }
  if (verb === "take" && words[at]?.plain === "place") {
    verb = "schedule";
    at++;
  }
  const takesPreposition = at < words.length - 1 && PREPOSITIONS.has(words[at].plain) && !isBound(words, at);
  const preposition = takesPreposition ? words[at++].plain : "";
  const modal = chain.find((word) => MODALS.has(word)) ?? "";
  const passive = copular && verb !== "be";
  return {
    relation: {
      key: [modal, past, passive, verb, preposition].join(" "),
      verb,
      preposition,
      past,
      possible: ["can", "could", "may", "might"].includes(modal),
    },
    value: words.slice(at),
  };
}

function isParticiple(word?: Word): boolean {
  if (!word || word.article) return false;
  const verb = knownVerb(word.plain);
  const isIrregular = !!verb && verb !== word.plain && !/(?:s|ing)$/.test(word.plain);
  return isIrregular || IRREGULAR_PASTS.has(word.plain) || /[^e]ed$/.test(word.plain);
}

/** Whether the word after "is" relates the subject to a value, as "hosted on" and "a citizen of" do. */
function isRelational(words: readonly Word[], at: number): boolean {
  const [word, next] = [words[at], words[at + 1]];
  if (!next || !/^[a-z-]+$/.test(word.plain) || word.article === "the" || PREPOSITIONS.has(word.plain)) return false;
  if (isNumber(word)) return false;
  if (!PREPOSITIONS.has(next.plain))
    return isParticiple(word) && (!next.plain || isNumber(next) || !!knownVerb(word.plain));
  if (word.article === "a") return next.plain === "of";
  return isParticiple(word) || isAdjective(word.plain) || !!knownVerb(word.plain);
}

/** "At least", "up to" and "every" belong to the number that follows. */
function isBound(words: readonly Word[], at: number): boolean {
  return /^(?:at (?:least|most)|up to|(?:every|about|around) .*)$/.test(`${words[at].plain} ${words[at + 1].plain}`);
}
