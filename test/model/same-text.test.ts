import fc from "fast-check";
import { expect, test } from "vitest";
import { textKey } from "../../lib/model/text/same-text.js";

test("plain text gets the same key as text that has to be read word by word", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aBMb7* -(\"'.!$/_") });
  // A leading tab is dropped from the key, and makes the text not plain.
  fc.assert(
    fc.property(text, (one) => {
      expect(textKey(one)).toBe(textKey(`\t${one}`));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ["The limit is 5 Mb.", "The limit is 5 MB."],
  ["It draws 5mW.", "It draws 5MW."],
  ["Edit __init__ first.", "Edit init first."],
  ["Skip **/dist/** here.", "Skip /dist/ here."],
  ["Match `a *b* c` here.", "Match `a b c` here."],
])("%s is not %s", (a, b) => {
  expect(textKey(a)).not.toBe(textKey(b));
});

test("a bullet and emphasis are no part of a text", () => {
  expect(textKey("- The **retry limit** is *3*, _for now_.")).toBe(textKey("The retry limit is 3, for now."));
});
