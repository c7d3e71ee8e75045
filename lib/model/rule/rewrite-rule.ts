/** Decides whether a newer claim repeats, replaces or leaves alone an older one. */

import { terms } from "../search/tokenizer.js";
import { textKey } from "../text/same-text.js";
import { sentences } from "../text/sentences.js";
import { areOpposed, compareChange, compareDenial, compareFormer } from "./contradiction.js";
import { VAGUE_SUBJECTS } from "./grammar.js";
import { ATTRIBUTES } from "./lexicon.js";
import { compareValues } from "./new-value.js";
import { headNoun, readStatement, type Statement } from "./statement.js";
import { topicTerms } from "./topic.js";
import { type Effect, unless, type Verdict } from "./verdict.js";
import { opensScope, phrase, readWords, type Word } from "./words.js";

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
  /** Equal for claims that plainly affirm, or plainly deny, one relation of one subject. Null for any other. */
  frame: string | null;
}

const LONGEST_CLAIM = 1000;

/** Null when the text is not a claim: empty, over two sentences, or over 1,000 characters. */
export function readClaim(text: string): Claim | null {
  if (text.length > LONGEST_CLAIM) return null;
  const [first, second, third] = sentences(text.normalize("NFC"));
  if (first === undefined || third !== undefined) return null;
  const statement = first.endsWith("?") ? null : readStatement(readWords(first));
  return {
    key: textKey(text),
    terms: new Set(terms(text)),
    topic: topicTerms(text, statement),
    statement,
    sequel: second ? readWords(second) : (statement?.sequel ?? []),
    frame: frameOf(statement),
  };
}

/** What the newer claim does to the older. A doubt gives "may-replace", never "replaces". */
export function compareClaims(older: Claim, newer: Claim): Verdict {
  if (older.key === newer.key) return "duplicate";
  if (!older.statement || !newer.statement || newer.topic.length === 0) return "unrelated";
  for (const term of newer.topic) if (!older.terms.has(term)) return "unrelated";
  const effect = compareStatements(older.statement, newer.statement);
  return effect === "replaces" ? unless(saysMore(older, newer), effect) : effect;
}

/**
 * Index terms, none of them a stop word, that every older claim holds if this one repeats or may
 * replace it. Empty when the claim can replace nothing.
 */
export function subjectWords(claim: Claim): string[] {
  return claim.topic;
}

function frameOf(statement: Statement | null): string | null {
  if (!statement || statement.marker || statement.former.length > 0) return null;
  return `${statement.subjectKey}\n${statement.relation.key}\n${statement.negated}`;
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
  const isSetting =
    sequel.subject.length === 0 || sequel.relation.arity === "one" || ATTRIBUTES.has(headNoun(sequel.subject));
  return isSetting || (newer.sequel.length === 0 && !newer.statement?.hasReason);
}
