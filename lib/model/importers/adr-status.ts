import type { Metadata } from "./metadata.js";
import { dateWithin, withoutDates } from "./written-date.js";

/** What a decision record says of its own standing. */
export interface Standing {
  /** Whether its status is a word that decision records use. */
  isKnown: boolean;
  /** Not yet agreed, so that it replaces nothing. */
  isPending: boolean;
  /** It says that only a part of it was replaced, whatever its successor says. */
  holdsInPart: boolean;
  /** `successor` is the text that may name what replaced it. */
  closing: { why: string; successor: string; at?: number } | null;
  /** The texts that name what it replaces. */
  supersedes: string[];
  /** The first date in its status, when that is not the date of its closing. */
  since?: number;
}

const AGREED = "accepted|approved|adopted|decided|active|implemented|amended|reinstated";
const PENDING = "proposed|draft|pending|(?:in|under) (?:review|discussion)|on hold|deferred";
const ENDED = [
  "super[sc]ee?ded|replaced|rejected|deprecated|obsoleted?|withdrawn|abandoned|retired|declined|revoked|reverted",
  "reversed|cancell?ed|archived|outdated|not accepted",
  "abgelehnt|abgelöst|ersetzt|veraltet|verworfen|remplacée?|rejetée?|dépréciée?|obsolète",
  "(?:reemplazad|sustituid|substituíd|rechazad|rejeitad|obsolet)[oa]|已?(?:废弃|取代|拒绝)|廃止|却下",
].join("|");

const LINK = /\[\[[^[\]]*\]\]|\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])/g;
const LEAD = `^\\P{L}*(?:(?:this (?:\\p{L}+ ){0,2}(?:is|was|has been)|${AGREED}|${PENDING}|now|later|then|fully) +)*`;
const OPENS_ENDED = new RegExp(`${LEAD}(?:${ENDED})(?!\\p{L})(.*)`, "iu");
const OPENS_AGREED = new RegExp(`^\\P{L}*(?:${AGREED})\\b`, "iu");
const OPENS_PENDING = new RegExp(`^\\P{L}*(?:${PENDING})\\b`, "iu");
/** After another status, "rejected" needs one of these next, or it may be "rejected options are below". */
const ENDS_A_STATE = /^(?:\P{L}*$|[\s-]*(?:by|on|in favou?r|since|as of|durch|par|por)\b|\s*:)/iu;
const CLAUSE_BREAK = /[,;(—–→]|->| - | and | but /i;
const IN_PART =
  /\b(?:part(?:ly|ially|iellement)|in parts?|parcialmente|teilweise|mostly|largely|except)\b|\(partial\)|部分|一部/i;
const ONLY = /(?<![\w-])only\b(?!-)/i;
const FOR_THE_RECORD = /histor|reference|record|context/i;
const SCOPED = /\b(?:for|regarding|where|sections?)\b|§/i;
const SUPERSEDES = /(?<!not )\b(?:super[sc]edes|replaces)\b:?/i;
const NOTHING = /^\P{L}*(?:none|n\/?a|no|not|nothing|null|tbd|false|\P{L}*$)(?!\p{L})/iu;

export function withoutLinks(text: string): string {
  return text.replace(LINK, " ");
}

/** Whether a sentence limits a replacement to a part of the record. */
export function isPartial(sentence: string): boolean {
  return IN_PART.test(sentence) || (ONLY.test(sentence) && !FOR_THE_RECORD.test(sentence));
}

/** Whether a statement ends the whole record. When unsure it does not: a live claim is the lesser harm. */
function closes(statement: string, isFirst: boolean): boolean {
  return withoutDates(withoutLinks(statement))
    .split(/\. /)
    .some((sentence, nth) => {
      if (isPartial(sentence)) return false;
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
        .replace(/_(?=by)/i, " ")
        .trim(),
    )
    .filter((text) => text !== "" && !text.startsWith("[ ]"));
}

export function standingOf(metadata: Metadata): Standing {
  const statements = statementsOf(metadata);
  const textsOf = (label: "supersedes" | "supersededBy"): string[] =>
    (metadata.get(label) ?? []).map(({ text }) => text).filter((text) => /\d/.test(text) || !NOTHING.test(text));
  const dateOf = (statement: string): number | undefined => dateWithin(withoutLinks(statement));
  const agreed = statements.filter((statement) => OPENS_AGREED.test(statement));

  const holdsInPart = [...statements, ...textsOf("supersededBy")].some(
    (text) => !SUPERSEDES.test(text) && isPartial(withoutLinks(text)),
  );
  const replacedBy = textsOf("supersededBy").map((text) => (OPENS_ENDED.test(text) ? text : `Superseded by ${text}`));
  const endings = [
    ...statements.filter((statement, index) => closes(statement, index === 0)),
    // Beside a status that speaks of a part, such a line names what replaced that part.
    ...replacedBy.filter((text) => closes(text, false) && !SCOPED.test(withoutLinks(text)) && !holdsInPart),
  ];
  const why = endings.at(0);
  // In "Accepted on <date>, then superseded", the date is not the closing's.
  const at = (why && dateOf(agreed.includes(why) ? why.slice(why.search(new RegExp(ENDED, "iu"))) : why)) || undefined;
  const wasReinstated = at !== undefined && agreed.some((statement) => (dateOf(statement) ?? 0) > at);
  const successor = [...endings, ...replacedBy].map((text) => text.split(SUPERSEDES)[0]).join("; ");
  const isPending = agreed.length === 0 && statements.some((statement) => OPENS_PENDING.test(statement));

  const replacing = statements.filter((statement) => SUPERSEDES.test(statement));
  return {
    isKnown: why !== undefined || agreed.length > 0 || isPending,
    isPending,
    holdsInPart,
    closing: why === undefined || wasReinstated ? null : { why, successor, at },
    supersedes: [...replacing, ...textsOf("supersedes")].map((text) => {
      const [before, after] = text.split(SUPERSEDES);
      return after === undefined || isPartial(before) ? text : after;
    }),
    since: statements
      .filter((statement) => statement !== why || agreed.includes(why))
      .slice(0, 1)
      .map(dateOf)[0],
  };
}
