import fc from "fast-check";
import { expect, test } from "vitest";
import { holders } from "../../../lib/model/search/corpus.js";
import { buildPostings, mergePostings } from "../../../lib/model/search/postings.js";
import { terms } from "../../../lib/model/search/tokenizer.js";
import { anyDocument, anyText, SEEDED, segmentOf } from "./segments.js";

test("an index is one string and flat arrays", () => {
  const { vocabulary, ...rest } = buildPostings([{ title: "beta", body: "alpha", tags: [] }, null]);
  expect(vocabulary).toBe("alpha\nbeta\n");
  for (const value of Object.values(rest)) expect(ArrayBuffer.isView(value)).toBe(true);
});

test("merging equals building the kept rows afresh", () => {
  const part = fc.array(fc.record({ document: fc.option(anyDocument), keep: fc.boolean() }));
  fc.assert(
    fc.property(fc.array(part, { maxLength: 3 }), (parts) => {
      const merged = mergePostings(
        parts.map((rows) => ({
          postings: buildPostings(rows.map((row) => row.document)),
          keep: Uint8Array.from(rows, (row) => Number(row.keep)),
        })),
      );
      expect(merged).toEqual(buildPostings(parts.flat().flatMap((row) => (row.keep ? [row.document] : []))));
    }),
    SEEDED,
  );
});

test("the holders of a term are the visible rows whose text has it", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(anyDocument, fc.boolean())), anyText, (rows, query) => {
      const segment = segmentOf(rows.map(([document, hidden]) => ({ ...document, hidden })));
      for (const term of terms(query)) {
        const expected = rows.flatMap(([{ title, body, tags }, hidden], row) =>
          !hidden && terms([title, body, ...tags].join(" ")).includes(term) ? [row] : [],
        );
        expect(holders(segment, term)).toEqual(expected);
      }
    }),
    SEEDED,
  );
});

test("a word repeated beyond what a run keeps leaves the other rows intact", () => {
  const segment = segmentOf([`${"echo ".repeat(50_000)}omega`, "silence", "echo"]);
  expect(holders(segment, "echo")).toEqual([0, 2]);
  expect(holders(segment, "omega")).toEqual([0]);
});
