import { isStopWord } from "./english.js";
import { isEveryday } from "./everyday.js";
import { distinctWords } from "./query.js";
import { type Token, tokens } from "./tokenizer.js";

/** A stretch of a prompt that is likely to be about one thing. */
export interface Clause {
  /** Each telling word once, in order. Never empty. */
  words: Token[];
  /** The tokens that the words were taken from. */
  context: Token[];
  /** The words written with a capital in mid-sentence, in lower case. */
  names: string[];
}

/** The characters read at each end of a prompt: the request stands before or after what is pasted. */
const READ_AT_EACH_END = 1000;
const LONGEST_CLAUSE = 12;
const BREAK = /[.,;:!?]+(?=\s|$)|[\n\u3001\u3002\uff01\uff0c\uff1b\uff1f]| (?:but|also|then) /i;

/** The distinct clauses of a prompt. One that runs on is given as overlapping stretches. */
export function clausesOf(prompt: string): Clause[] {
  const read =
    prompt.length > 2 * READ_AT_EACH_END
      ? `${prompt.slice(0, READ_AT_EACH_END)}\n${prompt.slice(-READ_AT_EACH_END)}`
      : prompt;
  const clauses: Clause[] = [];
  for (const text of new Set(read.split(BREAK))) {
    const context = tokens(text);
    const words = distinctWords(context);
    if (words.every(({ term }) => isStopWord(term) || isEveryday(term))) continue;
    const names =
      text
        .trim()
        .match(/ [A-Z][a-z]+/g)
        ?.map((name) => name.slice(1).toLowerCase()) ?? [];
    for (let start = 0; start === 0 || start + LONGEST_CLAUSE / 2 < words.length; start += LONGEST_CLAUSE / 2) {
      clauses.push({ words: words.slice(start, start + LONGEST_CLAUSE), context, names });
    }
  }
  return clauses;
}
