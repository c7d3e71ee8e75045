import { Index } from "flexsearch";
import { cached } from "../lists.js";
import type { Postings } from "./postings.js";

/** What a word is found by: any run of its letters, or itself with a letter dropped or two swapped. */
type Tokenizer = "full" | "tolerant";

/** A FlexSearch index whose documents are single words. It holds only those that some query has needed. */
export class WordIndex {
  readonly #index: Index;
  readonly #words: string[] = [];
  readonly #known = new Set<string>();

  constructor(tokenize: Tokenizer) {
    // FlexSearch's own encoder would take "good" for "god", and split words at combining marks.
    const encode = (word: string): string[] => [tokenize === "tolerant" ? foldY(word) : word];
    this.#index = new Index({ tokenize, encode, resolution: 1 });
  }

  get size(): number {
    return this.#words.length;
  }

  add(words: readonly string[]): this {
    for (const word of words) {
      if (this.#known.has(word)) continue;
      this.#known.add(word);
      this.#index.add(this.#words.push(word) - 1, word);
    }
    return this;
  }

  find(text: string): string[] {
    return this.#index.search(text, { limit: this.#words.length }).map((id) => this.#words[id as number]);
  }
}

/** An index that has gathered more starts again, so that a server's memory does not grow with what it is asked. */
const MOST_WORDS = 4096;
const indexes = new WeakMap<Postings, Map<Tokenizer, WordIndex>>();

/** The index of a vocabulary's words, kept no longer than the vocabulary is. */
export function wordIndex(postings: Postings, tokenizer: Tokenizer): WordIndex {
  const byTokenizer = indexes.get(postings) ?? new Map<Tokenizer, WordIndex>();
  indexes.set(postings, byTokenizer);
  if ((byTokenizer.get(tokenizer)?.size ?? 0) > MOST_WORDS) byTokenizer.delete(tokenizer);
  return cached(byTokenizer, tokenizer, () => new WordIndex(tokenizer));
}

/** Stemming turns the "y" of "library" into "i", which must not count as a slip. */
export function foldY(word: string): string {
  return word.replaceAll("y", "i");
}
