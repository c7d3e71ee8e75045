import fc from "fast-check";
import type { SearchSegment } from "../../../lib/model/search/corpus.js";
import { buildPostings, type Document } from "../../../lib/model/search/postings.js";

export const NOW = Date.parse("2031-06-18T09:00:00Z");
export const SEEDED = { seed: 7, numRuns: 200 };

export type Row = Partial<Document> & { created?: number; hidden?: boolean };

/** A segment of rows; a string is a body alone. */
export function segmentOf(entries: readonly (Row | string)[]): SearchSegment {
  const rows = entries.map((entry): Row => (typeof entry === "string" ? { body: entry } : entry));
  return {
    postings: buildPostings(rows.map(({ title = "", body = "", tags = [] }) => ({ title, body, tags }))),
    visible: Uint8Array.from(rows, (row) => (row.hidden ? 0 : 1)),
    created: Float64Array.from(rows, (row) => row.created ?? NOW),
  };
}

const WORDS =
  "the is cache caches cachet cahce db database auth authentication roll back rollback userId 迁移 500 yesterday";

/** Text from a vocabulary small enough to make matches, near matches and ties common. */
export const anyText = fc
  .array(fc.constantFrom(...WORDS.split(" "), "\n"), { maxLength: 7 })
  .map((words) => words.join(" "));

export const anyDocument = fc.record({ title: anyText, body: anyText, tags: fc.array(anyText, { maxLength: 1 }) });
