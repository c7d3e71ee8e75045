import { bestRows, type RowOptions } from "./best-rows.js";
import type { SearchSegment } from "./corpus.js";
import { prepareSearch } from "./prepare.js";
import type { Ranked } from "./score.js";

export type { Explanation, Ranked } from "./score.js";

export interface RankOptions extends RowOptions {
  /** Epoch milliseconds. Only used to read a date in the query, such as "yesterday". */
  now: number;
}

/** The rows that match a typed query best, in the order of `bestRows`. */
export function rank(segments: readonly SearchSegment[], query: string, options: RankOptions): Ranked[] {
  return bestRows(prepareSearch(segments, query, options.now), options);
}
