import type { Shelf } from "./corpus.js";
import { type Ranked, type RankOptions, rank } from "./rank.js";

/** The rows that clearly bear on a prompt, best first and at most `limit`. */
export function relevant(shelves: readonly Shelf[], prompt: string, options: RankOptions): Ranked[] {
  return rank(shelves, prompt, options).slice(0, options.limit);
}
