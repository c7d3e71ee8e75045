import fc from "fast-check";
import { expect, test } from "vitest";
import { LerimError } from "../../lib/model/error.js";
import { readDocument } from "../../lib/model/format/front-matter.js";
import { readJsonLine } from "../../lib/model/format/json-line.js";
import { readRecords } from "../../lib/model/format/read.js";
import { byteLines } from "../../lib/model/format/text.js";
import { iso, parseMoment, parseStoredInstant } from "../../lib/model/time/time.js";

// `readRecords` turns any error into a problem, so these call the readers beneath it, where a crash shows.

const madeOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20, size: "max" });

/** The result, or undefined after a refusal. Any other error fails the test. */
function orRefusal(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof LerimError)) throw error;
    expect(error.message).not.toMatch(/\[object |Cannot read|is not a function/);
  }
}

function askEveryWay(fields) {
  for (const key of fields?.keys() ?? []) {
    expect(fields.line(key)).toBeGreaterThan(0);
    for (const way of ["text", "hint", "nested", "list", "tags", "fraction", "instant"])
      orRefusal(() => fields[way](key));
  }
}

test("front matter gives fields or a refusal", () => {
  const block = madeOf(
    ..."[]{}\"'|>#,?~\\\t ",
    "\n",
    "\n  ",
    "\n- ",
    "\nb: ",
    "\nA: ",
    ": ",
    "&x ",
    "*x",
    "!!set ",
    "<<: ",
    "__proto__",
    "1",
    "\n---\n",
    "\u2028",
  );
  fc.assert(
    fc.property(fc.oneof(block, fc.string({ unit: "binary" })), fc.boolean(), (text, loose) => {
      askEveryWay(orRefusal(() => readDocument(`---\na: ${text}\n---\nBody.`, loose))?.fields);
    }),
    { seed: 4, numRuns: 3000 },
  );
});

test("a JSON line gives fields or a refusal", () => {
  const object = fc.dictionary(fc.constantFrom("a", "A", " a", "__proto__"), fc.jsonValue()).map(JSON.stringify);
  const torn = fc
    .tuple(object, fc.nat(40), madeOf(...'{}[]":,\\-1e.'))
    .map(([text, at, noise]) => text.slice(0, at) + noise + text.slice(at));
  fc.assert(
    fc.property(fc.oneof(object, torn), (text) => {
      askEveryWay(orRefusal(() => readJsonLine(Buffer.from(text), 1)));
    }),
    { seed: 5, numRuns: 2000 },
  );
});

test("lines keep their numbers under any line ends", () => {
  fc.assert(
    fc.property(madeOf("\r", "\n", "é"), (text) => {
      const lines = [...byteLines(Buffer.from(text))].map(([index, line]) => [index, line.toString()]);
      expect(lines).toEqual([...text.split(/\r\n?|\n/).entries()].filter(([, line]) => line !== ""));
    }),
    { seed: 6, numRuns: 500 },
  );
});

test("a date is refused, or is a time that can be written and read back", () => {
  const days = fc.constantFrom(
    "1000-01-01",
    "9999-12-31",
    "2031-02-29",
    "15 Mar 2031",
    "13/01/2031",
    "20310315",
    "999999",
    "",
  );
  const clocks = fc.constantFrom("", "T00:00", "T23:59:59.9999", " 12:30 pm", "T24:00", "T235959");
  const zones = fc.constantFrom("", "Z", "+14:00", "-14:00", "+99", "y");
  const spelt = fc.tuple(days, clocks, zones).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.oneof(spelt, madeOf(..."0129-/.:T +"), fc.string({ unit: "binary" })), (text) => {
      const stored = orRefusal(() => parseStoredInstant(text));
      if (stored !== undefined) expect(parseStoredInstant(iso(stored))).toBe(stored);
      expect(orRefusal(() => parseMoment(text, 1.9e12, "end"))).not.toBeNaN();
    }),
    { seed: 7, numRuns: 3000 },
  );
});

test("an empty tombstone is reported", () => {
  expect(readRecords("memory/tombstones/a.md", Buffer.from("\n"), () => "")).toMatchObject([
    { type: "problem", message: "The tombstone is empty, so it closes nothing." },
  ]);
});
