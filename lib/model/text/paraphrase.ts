import { cached } from "../lists.js";
import { isStopWord, stemOf } from "../search/english.js";
import { isEveryday } from "../search/everyday.js";

/** Longer texts are compared as they are written. */
const LONGEST = 1000;
const WORD = /`[^`\n]+`|[^\s`]+/g;
const PLAIN_WORD = /^\p{L}\p{Ll}*(?:'\p{Ll}+)?$|^(?:ALWAYS|NEVER|NOT|MUST|DO|DON'T)$/u;
const OPENING_CLAUSE = /^((?:before|after|when|if|in|on|for|during) .+?), (.+)$/i;
const PASSIVE =
  /^(.+?) (?:(?:(?:must|should) )?(not )|(?:must|should) (?:always )?)be (\w+(?:ed|en)|run|kept|built|set|made)\b(.*)$/i;

/** Each phrase, and the one spelling that stands for it. */
const SPELLINGS: readonly [RegExp, string][] = [
  [/^(?:note|important|reminder|lesson|tip|rule):|^remember(?: that|:|,)/gi, ""],
  [/\b(?:(?:do not|don't|never) forget|remember|be sure|make sure|ensure)(?: to| that)?(?= )/gi, ""],
  [/(?<!(?:not|n't|never|no) )\b(?:needs?|has|have|ought) to\b/gi, "must"],
  [/\b(?:(?:do|does|must|should)(?: not|n't)(?: ever)?|never|avoid)(?= )/gi, "not"],
  [/\b(?:instead of|rather than)\b/gi, "not"],
  [/\b(?:prior to|ahead of)\b/gi, "before"],
  [/\b(?:whenever|every time|each time|any time)\b/gi, "when"],
  [/\b(?:after|when) (?:you |we )?(?:edit|chang|modify)(?:e|ing)? /gi, "after changing "],
  [/\b(?:after|when) ([^,]{1,80}?) (?:changes|(?:is|are) (?:edited|changed|modified))(?=,|$)/gi, "after changing $1"],
  [/\b(?:execute|executing|invoke|invoking|running)\b/gi, "run"],
  [/\bfirst,? before\b/gi, "before"],
];
const FILLERS = new Set("a an the any you we your our please always must should run use using".split(" "));

/** Code, names, numbers and paths stay as they are written. */
function spelled(word: string, place: number): string[] {
  if (word[0] === "`") return word.slice(1, -1).trim().split(/\s+/);
  const bare = word.replace(/(?<=[^.,;:!])[.,;:!]$/, "");
  // A capital letter alone names something, as in "plan A".
  if (!PLAIN_WORD.test(bare) || (place > 0 && /^\p{Lu}$/u.test(bare))) return /^[.,;:!]$/.test(bare) ? [] : [bare];
  const lower = bare.toLowerCase();
  if (FILLERS.has(lower)) return [];
  return [place > 0 && /^\p{Lu}\p{Ll}/u.test(bare) ? bare : stemOf(lower)];
}

/** Equal for two texts of which one only rewords the other. */
export function gist(text: string): string {
  if (text.length > LONGEST) return text;
  const code: string[] = [];
  const prose = text
    .replace(/`[^`\n]+`/g, (span) => `\`${code.push(span) - 1}\``)
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<=[^ ./])[.!]$/, "");
  const words = SPELLINGS.reduce((said, [phrase, spelling]) => said.replace(phrase, spelling).trim(), prose)
    .replace(/^\p{Lu}(?=\p{Ll})/u, (capital) => capital.toLowerCase())
    .replace(OPENING_CLAUSE, "$2 $1")
    .replace(PASSIVE, "$2$3 $1$4")
    .replace(/`(\d+)`/g, (span, index) => code[index] ?? span)
    .match(WORD);
  return words?.flatMap(spelled).join(" ") || text;
}

/** Shorter texts that share most of their words are as likely to be two facts. */
const FEWEST_WORDS = 4;
const LEAST_OVERLAP = 0.6;

/** The first letters of the words that say something. */
function startsIn(text: string): Set<string> {
  const words = text.toLowerCase().match(/[^\s`]{3,}/g) ?? [];
  return new Set(words.filter((word) => !isStopWord(word) && !FILLERS.has(word)).map((word) => word.slice(0, 3)));
}

/** Most pairs share too little to be worth reading closely. */
function shareHalf(ours: ReadonlySet<string>, theirs: ReadonlySet<string>): boolean {
  let shared = 0;
  for (const start of ours) if (theirs.has(start)) shared++;
  return shared * 2 >= Math.min(ours.size, theirs.size);
}

/** Whether two texts are mostly the same words, put together differently. */
function areReworded(texts: [string, string], gists: Map<string, string>): boolean {
  // The items of one list share their lead-in.
  const lead = /^.*: /.exec(texts[0])?.[0] ?? "";
  const [first, second] = texts
    .map((text) => (texts[1].startsWith(lead) ? text.slice(lead.length) : text))
    .map((text) => cached(gists, text, () => gist(text)));
  if (first === second) return true;
  const code = texts.flatMap((text) => text.match(/`[^`\n]+`/g) ?? []).flatMap((span) => span.split(/[\s`]/));
  const [a, b] = [first, second].map((text) => [...new Set(text.split(" "))].filter((word) => !isStopWord(word)));
  const [onlyA, onlyB] = [a.filter((word) => !b.includes(word)), b.filter((word) => !a.includes(word))];
  const shared = a.length - onlyA.length;
  if (shared < FEWEST_WORDS || (2 * shared) / (a.length + b.length) < LEAST_OVERLAP) return false;
  const differing = [...onlyA, ...onlyB];
  // A number, a name, code or a denial is what makes a fact another one.
  if (differing.some((word) => code.includes(word) || !/^\p{Ll}+$/u.test(word) || /^(?:not|no|onli|after)$/.test(word)))
    return false;
  // So is one word in the place of another, or one added, in what is otherwise the same sentence.
  const frame = (words: string[], own: string[]): string => words.filter((word) => !own.includes(word)).join(" ");
  const isSameSentence = frame(a, onlyA) === frame(b, onlyB) && onlyA.length <= 1 && onlyB.length <= 1;
  return !isSameSentence || differing.every(isEveryday);
}

/** A few items, less those that reword an earlier one. */
export function withoutRepeats<T>(items: readonly T[], textOf: (item: T) => string): T[] {
  const gists = new Map<string, string>();
  const texts = items.map(textOf);
  const starts = texts.map((text) => (text.length > LONGEST ? null : startsIn(text)));
  const repeats = (a: number, b: number): boolean =>
    texts[a] === texts[b] ||
    (!!starts[a] && !!starts[b] && shareHalf(starts[a], starts[b]) && areReworded([texts[a], texts[b]], gists));
  return items.filter((_, at) => !texts.some((_, earlier) => earlier < at && repeats(earlier, at)));
}
