import { addTo } from "../../lists.js";

/** The share of their words that a rule and its next version have in common. */
const ALIKE = 0.5;
/** A word that more of the earlier texts hold does not lead to any of them. */
const COMMON = 30;

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu));
}

/** For each later text that is a version of an earlier one, their places and likeness. Each is in one pair at most. */
export function pairVersions(
  earlier: readonly string[],
  later: readonly string[],
): { from: number; to: number; likeness: number }[] {
  if (!earlier.length) return [];
  const known = earlier.map(wordsOf);
  const holders = new Map<string, number[]>();
  for (const [from, words] of known.entries()) for (const word of words) addTo(holders, word, from);
  const pairs = later.flatMap((text, to) => {
    const words = [...wordsOf(text)];
    const rarest = words
      .map((word) => holders.get(word) ?? [])
      .filter(({ length }) => length && length <= COMMON)
      .sort((a, b) => a.length - b.length);
    return [...new Set(rarest.flat())].slice(0, COMMON).flatMap((from) => {
      const likeness = (2 * words.filter((word) => known[from].has(word)).length) / (words.length + known[from].size);
      return likeness >= ALIKE ? [{ from, to, likeness }] : [];
    });
  });
  const [froms, tos] = [new Set<number>(), new Set<number>()];
  return pairs
    .sort((a, b) => b.likeness - a.likeness)
    .filter(({ from, to }) => !froms.has(from) && !tos.has(to) && froms.add(from) && tos.add(to));
}
