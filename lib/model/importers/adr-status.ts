import type { Status } from "../record/fields.js";
import type { Line } from "../text/markdown.js";
import type { Metadata } from "./metadata.js";
import { AGREED, ENDED, PENDING } from "./status-words.js";
import { dateWithin, withoutDates } from "./written-date.js";

/** What a decision record says of its own standing. */
export interface Standing {
  /** Whether its status is a word that decision records use. */
  isKnown: boolean;
  /** Not yet agreed, or turned down, so that it replaces nothing. */
  neverHeld: boolean;
  /** It says that only a part of it was replaced, whatever its successor says. */
  holdsInPart: boolean;
  /** How it is marked while it is live. */
  status?: Status;
  /** `successor` is the text that may name what replaced it. */
  closing: { why: string; successor: string; at?: number } | null;
  /** The texts that name what it replaces. */
  supersedes: string[];
  /** The first line of its status, unless a date there would be the day it stopped holding. */
  opening?: Line;
}

const LINK = /\[\[[^[\]]*\]\]|\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])/g;
const LEAD = `^\\P{L}*(?:(?:this (?:\\p{L}+ ){0,2}(?:is|was|has been)|${AGREED}|${PENDING}|now|later|then|fully) +){0,3}`;
const OPENS_ENDED = new RegExp(`${LEAD}(?:${ENDED})(?!\\p{L})(.*)`, "iu");
const OPENS_AGREED = new RegExp(`^\\P{L}*(?:${AGREED})\\b`, "iu");
const OPENS_PENDING = new RegExp(`^\\P{L}*(?:${PENDING})\\b`, "iu");
/** After another status, "rejected" needs one of these next, or it may be "rejected options are below". */
const ENDS_A_STATE = /^(?:\P{L}*$|[\s-]*(?:by|on|in favou?r|since|as of|durch|par|por)\b|:? ?adr\b)/iu;
const CLAUSE_BREAK = /[,;(—–→]|->| - | and | but /i;
const IN_PART =
  /\b(?:part(?:ly|ially|iellement)|in parts?|parcialmente|teilweise|mostly|largely|except)\b|\(partial\)|部分|一部/i;
const STILL_HOLDS = /\b(?:remains? (?:in (?:force|effect)|valid)|still (?:holds?|stands?|appl(?:y|ies)))\b/i;
/** The list of choices that a template leaves behind. */
const LEGEND = /proposed, (?:accepted|rejected), \D*$/i;
const ONLY = /(?<![\w-])only\b(?!-)/i;
const FOR_THE_RECORD = /histor|reference|record|context/i;
const SCOPED = /\b(?:for|regarding|where|sections?)\b|§/i;
const SUPERSEDES = /(?<!not )\b(?:super[sc]edes|replaces)\b:?/i;
const REJECTED = /reject|declined|not accepted|abgelehnt|verworfen|rejet|rechazad|rejeitad|拒绝|却下/i;
const TURNED_DOWN = new RegExp(`${REJECTED.source}|withdrawn|abandoned`, "i");
const REPLACED = /(?<!\b(?:not|never|be) (?:yet )?)\b(?:super[sc]ee?ded|replaced)\b/i;
const REINSTATED = /(?:[,;(]|\b(?:then|but|and)) ?(?:then |later )?(?:reinstated|restored)\b/i;
/** `superseded-in-part`, `superseded_by` and the like, as front matter spells them. */
const JOINED = /(?<=super[sc]eded|[-_ ]in|part(?:ly|ially)?)[-_](?=by|in[-_ ]|part|super)/gi;
/** More words than these, and a sentence has a subject of its own. */
const MOST_STATUS_WORDS = 4;
const ANY_ENDED = new RegExp(ENDED, "iu");
const NAMES_A_RECORD = /\d|\]\(|\[\[|\.(?:md|rst|adoc)\b/;
const LEFT_BLANK = /^\P{L}*(?:none|n\/?a|not|nothing)\b|x{3}|n{3}/iu;

export function withoutLinks(text: string): string {
  return text.replace(LINK, " ");
}

/** Whether a sentence limits a replacement to a part of the record. */
export function isPartial(sentence: string): boolean {
  const [claim] = sentence.split(/\b(?:because|due to|which)\b/i);
  return IN_PART.test(claim) || STILL_HOLDS.test(claim) || (ONLY.test(claim) && !FOR_THE_RECORD.test(claim));
}

/** Whether a statement ends the whole record. When unsure it does not: a live claim is the lesser harm. */
function closes(statement: string, isFirst: boolean): boolean {
  if (REINSTATED.test(statement)) return false;
  return withoutDates(withoutLinks(statement))
    .split(/\. /)
    .some((sentence, nth, sentences) => {
      if (isPartial(sentence)) return false;
      // In "The flag is off. Retired by ADR-9.", it is the flag that was retired.
      const before = nth === 0 ? 0 : (sentences[nth - 1].match(/\p{L}+/gu)?.length ?? 0);
      const isAboutAnother = nth > 0 && (before > MOST_STATUS_WORDS || /^\P{L}*amend/iu.test(statement));
      if (isAboutAnother && !/^this /i.test(sentence) && !OPENS_AGREED.test(sentences[nth - 1].replace(/amended/i, "")))
        return false;
      return sentence.split(CLAUSE_BREAK).some((clause, index) => {
        const rest = OPENS_ENDED.exec(clause)?.[1];
        if (rest === undefined) return false;
        if (nth + index === 0) return isFirst || ENDS_A_STATE.test(rest);
        // "Section 2, superseded by ADR-7" and "Accepted; superseded by ADR-7 for uploads" are about a part.
        return ENDS_A_STATE.test(rest) && !SCOPED.test(sentence);
      });
    });
}

/** The statements of a status, less what is struck out or left unticked. */
function statementsOf(metadata: Metadata): string[] {
  return (metadata.get("status") ?? [])
    .map(({ text }) =>
      text
        .replace(/~~[^~]*~~|<(?:s|del)>[^<]*<\/(?:s|del)>|^\[x\]|:[a-z_]+:/gi, "")
        .replace(JOINED, " ")
        .trim(),
    )
    .filter((text) => text !== "" && !text.startsWith("[ ]") && !LEGEND.test(text));
}

/** The day of a closing. In "Accepted on <date>, then superseded", the date is not that. */
function closingDate(statement: string): number | undefined {
  const text = withoutLinks(statement);
  return dateWithin(OPENS_AGREED.test(text) ? text.slice(text.search(ANY_ENDED)) : text);
}

/** A text that names what is replaced, less what comes before the verb, unless that limits it. */
function replacedIn(text: string): string {
  const [before, after] = text.split(SUPERSEDES);
  return after === undefined || isPartial(before) ? text : after;
}

function relationsOf(metadata: Metadata, label: "supersedes" | "supersededBy" | "supersededInPart"): string[] {
  const texts = (metadata.get(label) ?? []).map(({ text }) => text);
  return texts.filter((text) => (NAMES_A_RECORD.test(text) || OPENS_ENDED.test(text)) && !LEFT_BLANK.test(text));
}

/** Past its first sentence, a statement may be the decision itself, where "only" limits nothing. */
function limitsItself(statement: string): boolean {
  const [first, ...rest] = withoutLinks(statement.split(SUPERSEDES)[0]).split(". ");
  return isPartial(first) || rest.some((text) => (ANY_ENDED.test(text) ? isPartial(text) : STILL_HOLDS.test(text)));
}

function openingOf(metadata: Metadata, neverHeld: boolean): Line | undefined {
  const first = metadata.get("status")?.[0];
  if (!first) return undefined;
  const text = withoutLinks(first.text);
  if (neverHeld || !ANY_ENDED.test(text)) return { ...first, text };
  return OPENS_AGREED.test(text) ? { ...first, text: text.split(ANY_ENDED)[0] } : undefined;
}

export function standingOf(metadata: Metadata): Standing {
  const statements = statementsOf(metadata);
  const agreed = statements.filter((statement) => OPENS_AGREED.test(statement));
  const isPending = agreed.length === 0 && statements.some((statement) => OPENS_PENDING.test(statement));
  const replacedBy = relationsOf(metadata, "supersededBy").map((text) =>
    OPENS_ENDED.test(text) ? text : `Superseded by ${text}`,
  );
  const holdsInPart =
    relationsOf(metadata, "supersededInPart").length > 0 ||
    [...statements, ...replacedBy].some((text) => ANY_ENDED.test(text) && limitsItself(text));
  const endings = [
    ...statements.filter((statement, index) => closes(statement, index === 0)),
    // Beside a status that speaks of a part, such a line names what replaced that part.
    ...replacedBy.filter(
      (text) => !holdsInPart && closes(text, false) && !SCOPED.test(withoutLinks(text).split(". ")[0]),
    ),
  ];
  const why = endings.at(0);
  const at = why === undefined ? undefined : closingDate(why);
  const wasReinstated =
    at !== undefined && agreed.some((text) => text !== why && (dateWithin(withoutLinks(text)) ?? 0) > at);
  const successor = [...endings, ...replacedBy].map((text) => text.split(SUPERSEDES)[0]).join("; ");
  const closing = why === undefined || wasReinstated ? null : { why, successor, at };
  const neverHeld = closing ? TURNED_DOWN.test(withoutLinks(closing.why)) : isPending;
  const isRejected =
    closing !== null &&
    REJECTED.test(withoutLinks(closing.why)) &&
    !endings.some((text) => REPLACED.test(withoutLinks(text)));
  const isPartlyReplaced =
    holdsInPart ||
    (!wasReinstated &&
      [...statements, ...replacedBy].some(
        (text) => REPLACED.test(withoutLinks(text)) && NAMES_A_RECORD.test(text) && !REINSTATED.test(text),
      ));
  const whileLive = isPending ? "proposed" : isPartlyReplaced ? "partly superseded" : undefined;
  return {
    status: isRejected ? "rejected" : closing ? undefined : whileLive,
    isKnown: why !== undefined || agreed.length > 0 || isPending,
    neverHeld,
    holdsInPart,
    closing: isRejected ? null : closing,
    supersedes: [...statements.filter((text) => SUPERSEDES.test(text)), ...relationsOf(metadata, "supersedes")].map(
      replacedIn,
    ),
    opening: openingOf(metadata, neverHeld),
  };
}
