import fc from "fast-check";
import { expect, test } from "vitest";
import { textKey } from "../../lib/model/text/same-text.js";

test("plain text gets the same key as text that has to be read word by word", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aB7 -(\"'.!$/_") });
  // A leading tab is dropped from the key, and makes the text not plain.
  fc.assert(
    fc.property(text, (one) => {
      expect(textKey(one)).toBe(textKey(`\t${one}`));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
