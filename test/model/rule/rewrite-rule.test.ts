import { describe, expect, test } from "vitest";
import { compareClaims, readClaim, subjectWords, type Verdict } from "../../../lib/model/rule/rewrite-rule.js";
import { isStopWord } from "../../../lib/model/search/english.js";
import { terms } from "../../../lib/model/search/tokenizer.js";
import { ownPairs } from "../../bench/pairs.js";

const CASES: Record<Verdict, [name: string, older: string, newer: string][]> = {
  duplicate: [
    ["case, spacing and the stop", "The kiln is gas-fired.", "the kiln  is gas-fired"],
    ["a plural acronym", "Idle VMs are wiped by OpsBot.", "idle vms are wiped by opsbot."],
    ["another language", "倉庫は月曜に閉まる。", "倉庫は月曜に閉まる"],
  ],
  replaces: [
    ["a measurement", "The oven preheats for 10 minutes.", "The oven preheats for 1 hour."],
    ["a range", "The safe band is between 10 and 20 volts.", "The safe band is between 15 and 30 volts."],
    ["an office", "The owner of the kiln is Bo.", "The kiln's owner is Cy."],
    ["a property", "The picking strategy is wave picking.", "The picking strategy is zone picking."],
    ["a label", "Paper size: letter", "Paper size: legal"],
    ["a reason", "The lot size is 8.", "The lot size is 12 because the trays grew."],
    ["a reason in a second sentence", "The lot size is 8. It suited the old trays.", "The lot size is 12."],
    ["opposites", "The side gate is locked.", "The side gate is unlocked."],
    ["a negation", "The kennel boards cats.", "The kennel doesn't board cats."],
    ["an instruction", "Always oil the chain.", "Never oil the chain."],
    ["no longer", "The pump leaks.", "The pump no longer leaks."],
    ["a corrected event", "The storm felled 40 trees.", "Correction: the storm felled 55 trees."],
    ["instead of", "Use bleach for spills.", "Use peroxide instead of bleach for spills."],
    ["from and to", "The farm grows barley.", "The farm switched from barley to oats."],
    ["a successor", "The treasurer is Dana.", "Lee replaced Dana as the treasurer."],
  ],
  "may-replace": [
    ["a version", "The kiosk runs Debian 11.", "The kiosk runs Debian 12."],
    ["a new supplier", "The van is leased from Arlo.", "The van is leased from Brix."],
    ["a birthplace", "Ida M. Voss was born in the city of Ulm.", "Ida M. Voss was born in the city of Graz."],
    ["now", "The mill runs on diesel.", "The mill now runs on biogas."],
    ["a place and a format", "Logs are stored in S3.", "Logs are stored in JSON."],
    ["two sorts of language", "The report is written in French.", "The report is written in Rust."],
    ["a product and its language", "The backend is Django.", "The backend is Python 3.12."],
    ["a product and a property", "The cache is Redis.", "The cache is LRU."],
    ["places of different sizes", "The team is based in Lisbon.", "The team is based in the east wing."],
    ["one more system", "The app runs on Android.", "The app now runs on iOS."],
    ["one more group", "Bo is on the safety committee.", "Bo is on the hiring committee."],
    ["a correction that may add", "The shop rents skis.", "Actually, the shop rents bikes."],
    [
      "values with different head nouns",
      "Logs are kept in the root of the repo.",
      "Logs are kept in the form of text.",
    ],
    ["a relation that can have several values", "Ida is a citizen of Peru.", "Ida is a citizen of Chad."],
    ["a noun that can have several", "Ida's child is Tom.", "Ida's child is Una."],
    ["an unknown relation", "The herd grazes in Long Acre.", "The herd grazes in Top Field."],
    ["another dimension", "The upload limit is 5 MB.", "The upload limit is 100 files."],
    ["a number that picks out a thing", "The board has a 5 V rail.", "The board has a 12 V rail."],
    ["a hedge", "The fare is 3 euros.", "The fare is probably 4 euros."],
    ["a second fact", "The port is 80. The host is alpha.", "The port is 81."],
    ["one of a list", "The shed holds rakes and hoes.", "The shed no longer holds rakes."],
    ["an exception", "Always wear gloves.", "Never wear gloves near the lathe."],
    ["a narrowing sentence", "The wait is 5 s. This applies to staging.", "The wait is 9 s."],
  ],
  unrelated: [
    ["another subject", "The north pump draws 2 A.", "The south pump draws 3 A."],
    ["numbered things", "Tank 1 holds 90 litres.", "Tank 2 holds 40 litres."],
    ["many values", "The stall sells tea.", "The stall now sells rice."],
    ["also", "The van is parked in Ayr.", "The van is also parked in Wick."],
    ["events", "The trip took 5 hours.", "The trip took 7 hours."],
    ["qualifiers", "The fee is 5 euros for 2 people.", "The fee is 8 euros for 4 people."],
    ["bounds", "The alarm sounds above 30 degrees.", "The alarm sounds below 5 degrees."],
    ["rates", "The ferry carries 100 per hour.", "The ferry carries 900 per day."],
    ["two qualities", "The lane is steep.", "The lane is narrow."],
    ["added detail", "The carrier is Brix.", "The carrier is Brix, booked by phone."],
    ["two rules", "Never lend the ladder.", "Never lend the drill."],
    ["a negated condition", "The bell rings when the door is shut.", "The bell rings when the door is not shut."],
    ["some", "Some lamps are dimmable.", "Some lamps are not dimmable."],
    ["a pronoun", "It weighs 4 kg.", "It weighs 6 kg."],
    ["a question", "The fare is 3 euros.", "The fare is 4 euros?"],
    ["another language", "Le four utilise les grilles 2.", "Le four utilise les grilles 3."],
  ],
};

function claim(text: string) {
  const read = readClaim(text);
  if (!read) throw new Error(`Not a claim: ${text}`);
  return read;
}

describe.each(Object.entries(CASES))("%s", (verdict, cases) => {
  test.each(cases)("%s", (_, older, newer) => {
    expect(compareClaims(claim(older), claim(newer))).toBe(verdict);
  });
});

test.each([
  ["nothing", " "],
  ["three sentences", "Open it. Fill it. Shut it."],
  ["a very long sentence", "word ".repeat(300)],
])("%s is not a claim", (_, text) => {
  expect(readClaim(text)).toBeNull();
});

const TEXTS = [
  ...Object.values(CASES).flatMap((cases) => cases.flatMap(([, older, newer]) => [older, newer])),
  ...ownPairs()
    .flatMap((pair) => [pair.old, pair.new])
    .filter(readClaim),
];

test("subject words find every claim that the rule relates", () => {
  const read = TEXTS.map((text) => ({ text, claim: claim(text), held: terms(text) }));
  const lost = read.flatMap((newer) => {
    const words = subjectWords(newer.claim);
    const isFound = (held: string[]) =>
      words.length > 0 && words.every((word) => held.includes(word) && !isStopWord(word));
    return read
      .filter((older) => compareClaims(older.claim, newer.claim) !== "unrelated" && !isFound(older.held))
      .map((older) => [older.text, newer.text]);
  });
  expect(lost).toEqual([]);
});

test("a sentence cut short at either end is still compared", () => {
  for (const text of TEXTS) {
    const [whole, words] = [claim(text), text.replace(/^- /, "").split(/ +/)];
    for (let cut = 1; cut < words.length; cut++) {
      for (const part of [words.slice(0, cut), words.slice(cut)].map((kept) => claim(kept.join(" ")))) {
        expect([compareClaims(whole, part), compareClaims(part, whole)]).not.toContain("duplicate");
      }
    }
  }
});
