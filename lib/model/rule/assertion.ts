/** Separates what a sentence asserts from its reasons, its markers and its negation. */

import { ADDITIVES, AUXILIARIES, CONDITIONS, HEDGES, MODALS, PREPOSITIONS, RELATIVES, wordSet } from "./grammar.js";
import { indexFrom, opensScope, phrase, type Word } from "./words.js";

export interface Assertion {
  /** In the affirmative, without markers. */
  words: Word[];
  negated: boolean;
  /** Where a negation or "do" stood, which is just before the verb unless an auxiliary comes earlier. Else -1. */
  verbHint: number;
  /** How the writer says that something else was believed before. */
  marker: "correction" | "update" | null;
  /** Has "also" or the like. */
  additive: boolean;
  /** Has "sometimes", "probably" or the like. */
  hedged: boolean;
  /** The value that is named as wrong or past: "not X", "instead of X". */
  former: Word[];
  /** What follows a semicolon or a dash. */
  sequel: Word[];
  hasReason: boolean;
}

const CORRECTIONS = wordSet("correction actually corrected erratum sorry oops");
const UPDATES = wordSet("update updated edit now currently nowadays henceforth anymore instead again");
const OPENING =
  /^(?:in fact|to correct that|(?:it )?turns out(?: that)?|(from now on|going forward|as of (?:today|now)))(?: |$)/;
const BREAKS = wordSet("; — – -- -");
const REASON_OPENERS = wordSet(", because so due owing to thanks in");
const REASON =
  /^(?:because|so that|due to|owing to|to (?:keep|avoid|reduce|save|match|prevent|cut|stay|meet|improve|comply)|thanks to|in order|, (?:since|as|so|which|who|based on|according to|given|after|following|per|to|now that))\b/;
const CONTRAST =
  /^(?:instead of|rather than|(?:,|and|\() not|, no longer|(?:, |\( )?(?:up|down) from|[,(] (?:previously|formerly)|\( was)(?= )/;

export function readAssertion(sentence: readonly Word[]): Assertion {
  const { rest, marker } = withoutOpening(sentence);
  const breakAt = indexFrom(rest, 1, (word, index) => BREAKS.has(word.plain) && !joinsParts(word, rest[index + 1]));
  const clause = rest.slice(0, breakAt);
  const reasonAt = indexFrom(clause, 2, (_, index) => opensReason(clause, index));
  const { kept, former } = withoutContrast(clause.slice(0, reasonAt));
  const assertion: Assertion = {
    words: [],
    negated: false,
    verbHint: -1,
    marker,
    additive: false,
    hedged: false,
    former,
    sequel: rest.slice(breakAt + 1),
    hasReason: reasonAt < clause.length,
  };
  takeWords(kept, assertion);
  return assertion;
}

/** A dash inside a range or a name. */
function joinsParts(mark: Word, next?: Word): boolean {
  return mark.plain !== ";" && !!next && !next.article && /^(?:\d|[A-Z][a-z])/.test(next.text);
}

function withoutOpening(words: readonly Word[]): { rest: Word[]; marker: Assertion["marker"] } {
  const isPause = (index: number): boolean => [",", ":", "—", "–", "-"].includes(words[index]?.plain ?? "");
  const first = words[0]?.form ?? "";
  const opening = OPENING.exec(phrase(words.slice(0, 4)));
  const isLabel = isPause(1) && (CORRECTIONS.has(first) || UPDATES.has(first));
  const length = opening ? opening[0].trim().split(" ").length : isLabel || first === "actually" ? 1 : 0;
  if (length === 0) return { rest: [...words], marker: null };
  return {
    rest: words.slice(isPause(length) ? length + 1 : length),
    marker: opening?.[1] || UPDATES.has(first) ? "update" : "correction",
  };
}

function opensReason(words: readonly Word[], index: number): boolean {
  const [word, next] = [words[index], words[index + 1]];
  if (!next) return false;
  if (word.plain === "since") return !/^\d/.test(next.form);
  // In "the outage is due to DNS" the cause is the value.
  if (AUXILIARIES.has(words[index - 1].plain)) return false;
  if (word.plain === "," && next.plain === "because") return true;
  // ", as a client" is a role, and ", as the lease ran out" a reason.
  if (word.plain === "," && next.plain === "as" && words[index + 2]?.article === "a" && words.length - index < 5)
    return false;
  if (word.plain === "after") return tellsOfPast(words.slice(index + 2, index + 6));
  if (!REASON_OPENERS.has(word.plain)) return false;
  return REASON.test(`${word.plain} ${next.plain} ${words[index + 2]?.plain}`);
}

/** "After the client complained" is history, where "after the client is paid" is a condition. */
function tellsOfPast(words: readonly Word[]): boolean {
  return (
    words.some(({ plain }) => /[^e]ed$/.test(plain)) &&
    !words.some(({ plain }) => ["is", "are", "has", "have"].includes(plain))
  );
}

function withoutContrast(words: Word[]): { kept: Word[]; former: Word[] } {
  for (let at = 2; at < words.length - 1; at++) {
    if (!["instead", "rather", "and", "up", "down", ",", "("].includes(words[at].plain)) continue;
    const contrast = CONTRAST.exec(phrase(words.slice(at, at + 4)));
    if (!contrast) continue;
    const start = at + contrast[0].split(" ").length;
    const end = indexFrom(
      words,
      start + 1,
      (word) => opensScope(word) || /^(?:[,)]|before|after|to)$/.test(word.plain),
    );
    const tail = words.slice(/^[,)]$/.test(words[end]?.plain) ? end + 1 : end);
    return {
      kept: [...words.slice(0, at), ...tail],
      former: words.slice(start, end).filter(({ plain }, index) => index === 0 || !/^ones?$/.test(plain)),
    };
  }
  return { kept: words, former: [] };
}

function takeWords(words: readonly Word[], into: Assertion): void {
  let subordinate = false;
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    const { plain } = word;
    const [previous, next] = [words[index - 1]?.plain ?? "", words[index + 1]?.plain ?? ""];
    // The "not" of a condition or a relative clause picks out a case; it does not deny the claim.
    if (CONDITIONS.has(plain) || RELATIVES.has(plain) || plain === "and" || plain === "but") subordinate = true;
    else if (plain === "," && CONDITIONS.has(words[0].plain)) subordinate = false;
    // "Never Let Me Go" is a title.
    const isTitle = index === 0 && next === "";

    if (
      ["no longer", "any longer"].includes(`${plain} ${next}`) ||
      (plain === "any" && next === "more" && index === words.length - 2)
    ) {
      into.marker ??= "update";
      if (plain === "no") negate(into);
      index++;
    } else if (!subordinate && !isTitle && isNegation(plain, previous, next)) {
      if (next === "always" || next === "only") into.hedged = true;
      if (plain === "stopped") into.marker ??= "update";
      if (plain === "stopped" && ["has", "have"].includes(previous)) into.words.pop();
      negate(into);
    } else if (!subordinate && !isTitle && index < words.length - 1 && ["always", "do", "does"].includes(plain)) {
      into.verbHint = into.words.length;
    } else if (plain === "actually") into.marker = "correction";
    else if (UPDATES.has(plain) && !/^(?:update|edit)/.test(plain) && !isTitle) into.marker ??= "update";
    else if (ADDITIVES.has(plain) && (plain !== "too" || next === "")) into.additive = true;
    else if (plain !== "still") {
      if (HEDGES.has(plain) || (plain === "as" && next === "well")) into.hedged = true;
      if (!HEDGES.has(plain) || MODALS.has(plain) || plain === "seems") into.words.push(word);
    }
  }
}

function isNegation(plain: string, previous: string, next: string): boolean {
  if (plain === "stopped") return next.endsWith("ing") && !PREPOSITIONS.has(next);
  if (plain === "no")
    return (AUXILIARIES.has(previous) || /s$/.test(previous)) && !["more", "less", "later"].includes(next);
  return (
    plain === "never" || (plain === "not" && (AUXILIARIES.has(previous) || MODALS.has(previous) || previous === "now"))
  );
}

function negate(assertion: Assertion): void {
  assertion.negated = !assertion.negated;
  assertion.verbHint = assertion.words.length;
}
