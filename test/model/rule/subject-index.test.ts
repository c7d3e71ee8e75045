import { expect, test } from "vitest";
import { compareClaims, readClaim, subjectWords } from "../../../lib/model/rule/rewrite-rule.js";
import { SubjectIndex } from "../../../lib/model/rule/subject-index.js";
import { ownPairs } from "../../bench/pairs.js";

test("the index leaves out no claim that a plain one replaces or may replace", () => {
  const items = ownPairs().flatMap((pair) => [pair.old, pair.new].map((text) => ({ text, claim: readClaim(text) })));
  const index = new SubjectIndex(items);
  let related = 0;
  for (const { claim } of items) {
    const subject = SubjectIndex.plainSubject(claim);
    if (subject === null) continue;
    const wanted = items.filter((older) => compareClaims(older.claim, claim).includes("replace"));
    const given = index.of(subject, subjectWords(claim));
    expect(wanted.filter((older) => !given.includes(older)).map(({ text }) => text)).toEqual([]);
    related += wanted.length;
  }
  expect(related).toBeGreaterThan(100);
});
