import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { relevant } from "../../../lib/model/search/relevance.js";
import { anyDocument, anyText, NOW, type Row, SEEDED, segmentOf } from "./segments.js";

const CLAIMS = [
  "The API listens on port 8080.",
  "Invoices are rounded to whole cents.",
  "Ingrid owns the ledger module.",
  "A rollback needs two approvals.",
  "The staging database is wiped on Sundays.",
];
const CROWD = Array.from({ length: 1000 }, (_, index) => `Widget w${index} sits in bay b${index % 40}.`);
const CHATTER = "Rename the helper. The sidebar flickers, and also the legend overlaps the plot.";

function picked(
  entries: readonly (Row | string)[],
  prompt: string,
  accept?: (segment: number, row: number) => boolean,
) {
  return relevant([segmentOf(entries)], prompt, { now: NOW, limit: 3, accept }).map(({ row }) => row);
}

describe.each([
  ["one claim", CLAIMS.slice(0, 1)],
  ["five claims", CLAIMS],
  ["a thousand claims", [...CLAIMS, ...CROWD]],
])("among %s", (_, store) => {
  test.each([
    "which port does the api use?",
    "Please refactor the login page and check that the API port is right",
    `${CHATTER} Check that the API port is right, then tidy the imports.`,
    "rename the helper fix the flickering sidebar move the legend tidy imports check the api port sort translation keys",
  ])("a claim is picked for: %s", (prompt) => {
    expect(picked(store, prompt)).toEqual([0]);
  });

  test.each([
    "",
    "ok",
    "???",
    "yes please continue",
    "Привет",
    "what is it",
    "port this script to Python",
    `${CHATTER} Port, sherry, gin.`,
  ])("nothing is picked for: %s", (prompt) => {
    expect(picked(store, prompt)).toEqual([]);
  });
});

test("one word is enough in a short prompt, once the store is large enough to show that it is rare", () => {
  expect(picked([...CLAIMS, ...CROWD], "explain the ledger")).toEqual([2]);
  expect(picked(CLAIMS, "explain the ledger")).toEqual([]);
});

test("everyday words are no evidence, however few memories hold them", () => {
  expect(picked([...CROWD, "Builds continue after a warning."], "continue")).toEqual([]);
});

test("a name that no memory holds points to another subject", () => {
  expect(picked([...CLAIMS, ...CROWD], "where is Oswald's ledger")).toEqual([]);
});

test("words from different clauses do not add up", () => {
  expect(picked(CLAIMS, "Document the weather API. Port the script to Rust.")).toEqual([]);
});

test("words scattered over a long document are no match, but its title is", () => {
  const body = ["A sidebar was discussed.", ...CROWD.slice(0, 200), "The lamp flickers."].join("\n");
  const store = [...CLAIMS, { title: "Warehouse layout", body }];
  expect(picked(store, CHATTER)).toEqual([]);
  expect(picked(store, `${CHATTER} Redraw the warehouse layout.`)).toEqual([5]);
});

test("each request of a prompt brings its own memory, once", () => {
  const prompt = "Check the API port. Is the staging database wiped? Print the api port too.";
  expect(picked(CLAIMS, prompt).toSorted()).toEqual([0, 4]);
});

test("a request is read before or after a huge paste, but not in the middle of it", () => {
  const log = Array.from({ length: 2000 }, (_, index) => `worker ${index} finished batch ${index * 7}\n`).join("");
  const request = "Which port does the API listen on?\n";
  expect(picked(CLAIMS, request + log)).toEqual([0]);
  expect(picked(CLAIMS, log + request)).toEqual([0]);
  expect(picked(CLAIMS, log + request + log)).toEqual([]);
});

test("equal matches come newest first, and the filter applies before the limit", () => {
  const store = [1, 2, 3, 4, 5].map((created) => ({ body: CLAIMS[0], created }));
  expect(picked(store, "api port")).toEqual([4, 3, 2]);
  expect(picked(store, "api port", (_, row) => row !== 3)).toEqual([4, 2, 1]);
});

test("a hidden row is never picked", () => {
  expect(picked([{ body: CLAIMS[0], hidden: true }], "api port")).toEqual([]);
});

test("the split of rows over segments changes nothing", () => {
  fc.assert(
    fc.property(fc.array(anyDocument, { maxLength: 12 }), anyText, fc.nat(12), (rows, prompt, cut) => {
      const segments = [segmentOf(rows.slice(0, cut)), segmentOf(rows.slice(cut))];
      const split = relevant(segments, prompt, { now: NOW, limit: 3 });
      expect(split.map(({ segment, row }) => segment * cut + row)).toEqual(picked(rows, prompt));
    }),
    SEEDED,
  );
});
