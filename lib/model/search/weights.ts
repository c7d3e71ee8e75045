/** Every tunable number of the ranking. One set serves all stores. */
export const WEIGHTS = {
  /** BM25's k1: how soon repeats of a word stop counting. */
  saturation: 1.2,
  /** BM25's b: how far a long memory is discounted. */
  length: 0.75,
  /** What an occurrence in the title or the tags counts, against 1 in the body. */
  heading: 2,
  /** What an occurrence in a `when` phrase counts. */
  when: 4,
  /** What an everyday word of the query counts. */
  everyday: 0.5,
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

/** Every tunable number of the choice for a prompt. The unit is a word that only one memory holds. */
export const RELEVANCE = {
  /** The evidence that a memory needs from a prompt of one clause. */
  bar: 0.3,
  /** What the bar rises by with the logarithm of the number of clauses, each of which is a chance to match by luck. */
  clauses: 0.33,
  /** How far behind a clause's best memory another may be. */
  runnerUp: 0.6,
  /** What evidence falls by with the logarithm of the weight of the clause's words that the memory lacks. */
  missing: 0.6,
  /** What a memory that shares a single word loses besides, for each unit of the rest of the prompt. */
  single: 0.08,
  /** What an everyday word counts. */
  everyday: 0.25,
  /** What a capitalised name that no memory holds counts among the words that a memory lacks. */
  unknownName: 5,
  /** What a word in the tags counts, and one found only in the body, against 1 in the title. */
  tag: 1.25,
  body: 0.85,
  /** The length in terms beyond which the words of a body count less and less. */
  shortBody: 70,
  /** The share of their weight that two neighbours in the clause earn by standing together. */
  proximity: 0.8,
  /** A store smaller than this says little about which words are rare. */
  smallStore: 30,
  /** In a store larger than this, each clause is a better chance to match by luck. */
  largeStore: 200,
};

/** Every tunable number of the choice by a memory's cues. The unit of fit is about one word that no other memory holds. */
export const RECALL = {
  /** The fit that a request's best match needs. */
  bar: 1.2,
  /** The share of the best fit that another memory needs. */
  runnerUp: 0.75,
  /** The fit that the best match needs once the agent edits a file. */
  taskBar: 0.75,
  /** What a unit of fit to the request counts, in folders of narrowness. */
  interest: 4,
  /** How many memories a request and its tool calls get before broad ones must wait. */
  share: 5,
  /** How many of a file's narrowest memories never wait. */
  alwaysShown: 2,
};
