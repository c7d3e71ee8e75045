import { stemOf } from "../search/english.js";

// Sharing most words proves nothing: two facts often differ in one. So two texts are repeats only when they are the
// same, word for word and in order, once the ways of saying one thing are spelled alike.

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

/** The items less those that only reword an earlier one. In doubt, both are kept. */
export function withoutRepeats<T>(items: readonly T[], textOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(gist(textOf(item))).size);
}
