/** Every tunable number of the ranking. One set serves all stores. */
export const WEIGHTS = {
  /** BM25's k1: how soon repeats of a word stop counting. */
  saturation: 1.2,
  /** BM25's b: how far a long memory is discounted. */
  length: 0.75,
  /** What an occurrence in the title or the tags counts, against 1 in the body. */
  heading: 2,
  /** The share of a word's weight that it earns again inside the best passage. */
  passage: 1,
  /** What a word on the line next to the best one counts, against 1 on that line. */
  nextLine: 0.7,
  /** The share of their weight that two neighbours in the query earn by standing together. */
  proximity: 0.4,
  /** What a date that fits the query's counts, in words of the greatest rarity. */
  date: 2,
  /** What an inexact match counts, against 1 for the word itself. */
  inexact: 0.5,
};
