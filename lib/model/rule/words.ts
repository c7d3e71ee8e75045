import { textKey } from "../text/same-text.js";
import { CONDITIONS, PREPOSITIONS, SCOPE_ADVERBS, SCOPES } from "./grammar.js";

export interface Word {
  /** As written. */
  text: string;
  /** What is compared. */
  form: string;
  /** The form of an ordinary word, and empty for a name or code, so that "Back to Black" is not read as grammar. */
  plain: string;
  /** The article before the word, which is not a word itself. */
  article: "" | "the" | "a";
}

const PIECE = /`[^`]+`|"[^"]+"|“[^”]+”|[^\s`]+/g;
const CONTRACTED = new Map(Object.entries({ ca: "can", wo: "will", sha: "shall" }));
const SHOUTED = ["NOT", "NEVER", "ALWAYS", "MUST", "DO", "NO"];

/** The words of a sentence. Commas, colons and brackets are words, and code or a quotation is one word. */
export function readWords(sentence: string): Word[] {
  const pieces = (withoutStop(sentence.replaceAll("’", "'")).match(PIECE) ?? []).flatMap(splitPiece);
  const words: Word[] = [];
  let article: Word["article"] = "";
  pieces.forEach((text, index) => {
    const form = /^[A-Za-z]{5,}$/.test(text) ? text.toLowerCase() : formOf(text);
    const opens = index === 0 || pieces[index - 1] === ":";
    const isOrdinary = text === form || SHOUTED.includes(text) || (opens && /^[A-Z][a-z]*$/.test(text));
    const plain = isOrdinary && text[0] !== "`" ? form : "";
    if ((form === "the" || plain === "a" || plain === "an") && index < pieces.length - 1) {
      article = form === "the" ? "the" : "a";
    } else {
      words.push({ text, form, plain, article });
      article = "";
    }
  });
  return words;
}

function withoutStop(sentence: string): string {
  return /[^\s./][.!]$|[A-Za-z]\.\.$/.test(sentence.slice(-3)) ? sentence.slice(0, -1) : sentence;
}

function formOf(text: string): string {
  // Quoting a value does not change it, and neither does the stop of "Jr." at the end of a sentence.
  if (/^[`"“]./.test(text) && /.[`"”]$/.test(text)) return text.slice(1, -1);
  return textKey(text) || text;
}

function splitPiece(piece: string): string[] {
  if (piece.length < 2 || /^[`"“]/.test(piece)) return [piece];
  if (piece[0] === "(") return ["(", ...splitPiece(piece.slice(1))];
  const last = piece[piece.length - 1];
  if (",;:".includes(last) || (last === ")" && !piece.includes("("))) return [...splitPiece(piece.slice(0, -1)), last];
  if (/^cannot$/i.test(piece)) return [piece.slice(0, 3), "not"];
  if (!piece.includes("'")) return [piece];
  const verb = piece.slice(0, -3);
  if (/.n't$/i.test(piece)) return [CONTRACTED.get(verb.toLowerCase()) ?? verb, "not"];
  if (/^we've$/i.test(piece)) return [verb, "have"];
  if (/.'s$/.test(piece)) return [piece.slice(0, -2), "'s"];
  return piece.endsWith("s'") ? [piece.slice(0, -1), "'s"] : [piece];
}

/** The index of the first word at or after `from` that passes the test, or else the number of words. */
export function indexFrom(words: readonly Word[], from: number, test: (word: Word, index: number) => boolean): number {
  let index = from;
  while (index < words.length && !test(words[index], index)) index++;
  return Math.min(index, words.length);
}

export function phrase(words: readonly Word[]): string {
  return words.map((word) => word.form).join(" ");
}

/** Whether every word of `part` is in `whole`, prepositions aside. */
export function isWithin(part: readonly Word[], whole: readonly Word[]): boolean {
  const forms = new Set(whole.map((word) => word.form));
  return part.every((word) => forms.has(word.form) || PREPOSITIONS.has(word.plain));
}

/** Whether a word begins a phrase that limits where, when or for whom a value holds. */
export function opensScope({ plain }: Word): boolean {
  return SCOPES.has(plain) || CONDITIONS.has(plain) || SCOPE_ADVERBS.has(plain) || plain === "(";
}
