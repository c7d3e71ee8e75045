/** Tells a lesson for later from a request for now, by English wording alone. */
import { sentences } from "./sentences.js";

export interface Lesson {
  /** What the user asked in so many words to have remembered. Null for a correction or a rule that is only stated. */
  claim: string | null;
}

/** People say it first. What follows is more often pasted. */
const READ_LENGTH = 4000;
const READ_SENTENCES = 6;

// Not `remember.ts`, `remember-me` or "Remember me" of a login form. In "remember this file is generated", "this" is the claim's.
const OPENS_WITH_REMEMBER =
  /^(?:(?:no|and|also|ok|okay|please)[,.]? ){0,3}remember(?! me\b)(?: that(?=[\s:,])| this(?=[:,.!]|\s+-|\s*\n))?(?::|[,.!]*\s)[\s:,-]*(\S.*)/is;
const ENDS_WITH_REMEMBER =
  /(?:^|[,;:—–-] ?)(?:(?:so|and|please) ){0,2}remember (?:that|this)(?: for (?:next time|later|the future))?(?:,? please)?[.!]*$/i;
/** "Remember to push" sets a task, and "remember when" recalls the past. */
const ERRAND = /^(?:(?:not )?to|when|what|how|why|where)\b/i;
const STANDING = /\b(?:always|never|whenever|(?:every|each) time|from now on|in (?:the )?future|going forward)\b/i;
const FOR_NOW =
  /\b(?:for now|this time|just once|today|(?:for|in) this (?:task|change|pr|session|conversation|chat))\b/i;
const REFUSAL = /^(?:no|nope|wrong|stop|actually|again|that['’]s (?:wrong|not right))\s?[,.!:;—–-]+\s*/i;

const NOT_A_RULE = String.raw`(?! (?:mind|got|get|gets|saw|seen|had|did|was|were|been|said|\w+[^e\W]ed)\b)`;
const STATED = [
  /(?:^|[,;] )(?:(?:and|so|please|but) )?(?:from now on|from here on|for future reference)\b|\bfrom now on[.!]*$/i,
  /^(?:going forward|in (?:the )?future|next time),? (?:please|always|never|don['’]t|do not|use|make sure|ask|run)\b/i,
  new RegExp(`^(?:please |(?:we|you) (?:should |must )?)(?:always|never)${NOT_A_RULE} \\w`, "i"),
  /\b(?:i(?: have|['’]ve)? (?:already )?told you (?:before|already|not to|to|that)|i keep telling you|how many times (?:do|have) i)\b/i,
  /^(?:please )?(?:don['’]t ever|do not ever|never ever)\b|^never\b.{1,200}\bagain[.!]*$/i,
  /\bin this (?:repo|repository|project|codebase|team),? (?:we|always|never)\b/i,
  /^(?:please )?(?:add|save|put) (?:this|that) (?:to|in) (?:your )?memory\b/i,
];
/** These are plain requests or remarks, unless they answer what the agent did. */
const AFTER_REFUSAL = new RegExp(
  `^(?:(?:always|never)${NOT_A_RULE} \\w|we (?:(?:don['’]t|do not|only|no longer) )?(?:use|allow|commit|write|prefer)\\b)`,
  "i",
);

function askedFor(said: readonly string[], paragraph: string): string | null {
  const [first, next] = sentences(OPENS_WITH_REMEMBER.exec(paragraph)?.[1].split(/\n\s*\n/)[0] ?? "");
  if (first) {
    if (first.endsWith("?") || (ERRAND.test(first) && !STANDING.test(first))) return null;
    const rule = first.replace(/^to /i, "");
    return next && !next.endsWith("?") ? `${rule} ${next}` : rule;
  }
  const at = said.findIndex((sentence) => ENDS_WITH_REMEMBER.test(sentence));
  const claim = at < 0 ? "" : said[at].replace(ENDS_WITH_REMEMBER, "").trim() || (said[at - 1] ?? "");
  return /\S\s+\S/.test(claim) && !claim.endsWith("?") ? claim.replace(REFUSAL, "") : null;
}

/** The lesson in what a user typed, or null for a plain request, a question or a remark. */
export function lessonIn(typed: string): Lesson | null {
  const text = typed.trimStart().slice(0, READ_LENGTH);
  if (!/remember|always|never|ever |now on|here on|futur|forward|time|t[eo]l[ld]|memory|\bwe /i.test(text)) return null;
  const own = text.split(/^\s*(?:```|~~~|>)/m)[0];
  const said = sentences(own).slice(0, READ_SENTENCES);
  const claim = askedFor(said, text);
  if (claim) return FOR_NOW.test(claim) && !STANDING.test(claim) ? null : { claim };
  const refuses = REFUSAL.test(own);
  const isLesson = said.some((sentence) => {
    const words = sentence.replace(REFUSAL, "").replace(/"[^"]*"|“[^”]*”|`[^`]*`/g, "it");
    if (FOR_NOW.test(words) || (words.endsWith("?") && !/^how many times/i.test(words))) return false;
    return STATED.some((wording) => wording.test(words)) || (refuses && AFTER_REFUSAL.test(words));
  });
  return isLesson ? { claim: null } : null;
}
