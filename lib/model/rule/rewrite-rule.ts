/** Decides whether a newer claim repeats, replaces or leaves alone an older one. */

import { terms } from "../search/tokenizer.js";
import { textKey, withoutMarkup } from "../text/same-text.js";
import { sentences } from "../text/sentences.js";
import { areOpposed, compareChange, compareDenial, compareFormer } from "./contradiction.js";
import { VAGUE_SUBJECTS } from "./grammar.js";
import { isOffering } from "./lexicon.js";
import { compareValues, splitScope } from "./new-value.js";
import { namesProperty, readStatement, type Statement } from "./statement.js";
import { topicTerms } from "./topic.js";
import { type Effect, unless, type Verdict } from "./verdict.js";
import { isWithin, opensScope, phrase, readWords, type Word } from "./words.js";

export type { Verdict };

/** A short text, parsed once to be compared many times. */
export interface Claim {
  key: string;
  terms: ReadonlySet<string>;
  topic: string[];
  /** What the first sentence says. Null when it cannot be read, and then only a duplicate is recognised. */
  statement: Statement | null;
  /** The second sentence, or what follows a semicolon. */
  sequel: Word[];
}

const LONGEST_CLAIM = 1000;
/** In words. A longer sentence is too often misread for its grammar to lift a doubt. */
const LONGEST_PLAIN = 10;

/** Null when the text is not a claim: empty, over two sentences, or over 1,000 characters. */
export function readClaim(text: string): Claim | null {
  if (text.length > LONGEST_CLAIM) return null;
  const [first, second, third] = sentences(withoutMarkup(text.normalize("NFC")));
  if (first === undefined || third !== undefined) return null;
  const statement = first.endsWith("?") ? null : readStatement(readWords(first));
  return {
    key: textKey(text),
    terms: new Set(terms(text)),
    topic: topicTerms(text, statement),
    statement,
    sequel: second ? readWords(second) : (statement?.sequel ?? []),
  };
}

/** What the newer claim does to the older. A doubt gives "may-replace", never "replaces". */
export function compareClaims(older: Claim, newer: Claim): Verdict {
  if (older.key === newer.key) return "duplicate";
  if (!older.statement || !newer.statement || newer.topic.length === 0) return "unrelated";
  for (const term of newer.topic) if (!older.terms.has(term)) return "unrelated";
  const effect = compareStatements(older.statement, newer.statement);
  if (effect === "replaces") return unless(saysMore(older, newer), effect);
  return [older.statement, newer.statement].some(isListItem) ? "unrelated" : effect;
}

/** Whether two short claims in much the same words plainly speak of two things, two cases or two items of a list. */
export function standTogether({ statement: older, sequel }: Claim, { statement: newer }: Claim): boolean {
  if (!older || !newer || older.negated !== newer.negated || sequel.length > 0 || isListItem(older)) return false;
  if (newer.additive && !older.additive) return true;
  if (older.relation.verb === "be" && older.words[older.subject.length]?.plain === ":") return false;
  if (older.relation.key !== newer.relation.key || older.words.length > LONGEST_PLAIN) return false;
  if (older.subjectKey !== newer.subjectKey) return isNumbered(newer) || phrase(older.value) !== phrase(newer.value);
  const [was, is] = [splitScope(older.value), splitScope(newer.value)];
  if (phrase(was.core) === phrase(is.core)) return false;
  const areCases = was.scope.length > 0 && is.scope.length > 0 && phrase(was.scope) !== phrase(is.scope);
  return areCases || (isOffering(newer.relation.verb) && !was.core.some((word) => isWithin([word], is.core)));
}

/**
 * Index terms, none of them a stop word, that every older claim holds if this one repeats or may
 * replace it. Empty when the claim can replace nothing.
 */
export function subjectWords(claim: Claim): string[] {
  return claim.topic;
}

/** In "The kit holds: a saw" the grammar reads the lead of a list, which all its items share. */
function isListItem({ subject, words }: Statement): boolean {
  return words.some(({ plain }, index) => plain === ":" && index !== subject.length);
}

/** "Tank 2" names one of several things, where "Node 20 is required" gives a value. */
function isNumbered({ subject, value }: Statement): boolean {
  return subject.slice(1).some(({ form }) => /^#?\d+$/.test(form)) && value[0]?.plain !== "required";
}

function compareStatements(older: Statement, newer: Statement): Effect {
  const isVague =
    VAGUE_SUBJECTS.has(newer.subject[0]?.plain) && (newer.subject.length === 1 || !newer.subject[0].article);
  if (isVague || (older.negated && newer.negated)) return "unrelated";
  const effect = older.negated !== newer.negated ? compareDenial(older, newer) : compareAffirmed(older, newer);
  if (newer.additive && older.negated === newer.negated) return "unrelated";
  return unless(older.hedged || newer.hedged, effect);
}

function compareAffirmed(older: Statement, newer: Statement): Effect {
  const named = compareFormer(older, newer);
  if (named) return named;
  if (older.subjectKey !== newer.subjectKey) return "unrelated";
  if (older.relation.verb === "change" || newer.relation.verb === "change") return compareChange(older, newer);
  if (areOpposed(older, newer)) return "replaces";
  if (older.relation.key !== newer.relation.key || phrase(older.value) === phrase(newer.value)) return "unrelated";
  return compareValues(older, newer);
}

/** "Only in staging" and "this applies to staging" say where the first sentence holds. */
function narrows(sequel: readonly Word[]): boolean {
  return (
    sequel.length > 0 &&
    ((opensScope(sequel[0]) && sequel[0].plain !== "this" && sequel.length < 5) ||
      /^only |^(?:this|that|it) (?:only |is only |applies|holds|is for)/.test(phrase(sequel)))
  );
}

/** Whether the older claim goes on to a fact that closing it would lose, or either narrows its case. A reason does neither. */
function saysMore(older: Claim, newer: Claim): boolean {
  if (phrase(older.sequel) === phrase(newer.sequel)) return false;
  if (narrows(older.sequel) || narrows(newer.sequel)) return true;
  const sequel = readStatement(older.sequel);
  if (!sequel || sequel.relation.past || ["it", "that", "this", "they"].includes(older.sequel[0].plain)) return false;
  const isSetting = sequel.subject.length === 0 || sequel.relation.preposition !== "" || namesProperty(sequel.subject);
  return isSetting || (newer.sequel.length === 0 && !newer.statement?.hasReason);
}
