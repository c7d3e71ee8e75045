import fc from "fast-check";
import { expect, test } from "vitest";
import { prepareSearch } from "../../../lib/model/search/prepare.js";
import { NOW, SEEDED, segmentOf } from "./segments.js";

function matches(segment, query) {
  return prepareSearch([segment], query, NOW).forms.map(({ kind, term }) => `${kind} ${term}`);
}

test.each([
  ["transport translate", "transp", ["prefix transport"]],
  ["typescript conscribed", "script", ["part typescript"]],
  ["cluster clatter", "clsuter", ["typo cluster"]],
  ["cluster", "clster", ["typo cluster"]],
  ["cluster", "clusster", ["typo cluster"]],
  ["cluster", "clystar", []],
  ["cluster", "clastar", []],
  ["cluster", "claster", ["typo cluster"]],
  ["cluster", "lcuster", ["typo cluster"]],
  ["cluster", "clsutre", []],
  ["library", "librray", ["typo librari"]],
  ["configuration", "confgiuration", ["typo configur"]],
  ["testing", "testign", ["typo test"]],
  ["script typescript", "script", ["exact script"]],
  ["report", "port", []],
  ["123456", "23456", []],
  ["123456", "12345", []],
  ["123456", "123465", []],
])("in %j, %j matches %j", (text, query, expected) => {
  expect(matches(segmentOf([text]), query)).toEqual(expected);
});

test("earlier queries do not change what a word matches", () => {
  const word = fc.string({ unit: fc.constantFrom(..."abiys"), minLength: 3, maxLength: 8, size: "max" });
  const words = fc.array(word, { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(words, words, (stored, queries) => {
      const warm = segmentOf([stored.join(" ")]);
      for (const query of queries) expect(matches(warm, query)).toEqual(matches(segmentOf([stored.join(" ")]), query));
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
