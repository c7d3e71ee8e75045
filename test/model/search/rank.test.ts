import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { prepareSearch } from "../../../lib/model/search/prepare.js";
import { rank } from "../../../lib/model/search/rank.js";
import { holdings, scoreRow } from "../../../lib/model/search/score.js";
import { anyDocument, anyText, NOW, type Row, SEEDED, segmentOf } from "./segments.js";

const DAY = 86_400_000;

function found(rows: readonly (Row | string)[], query: string, limit = 10): number[] {
  return rank([segmentOf(rows)], query, { now: NOW, limit }).map((hit) => hit.row);
}

describe("matching", () => {
  test.each([
    ["We went with Valkey for sessions", "why did we pick valkey for sessions"],
    ["先备份再迁移数据", "迁移"],
    ["先备份再迁移数据", "据"],
    ["Install with uv", "uv"],
    ["Authentication is by key", "auth"],
    ["Authentication is by key", "authenticat"],
    ["Runs on Postgres", "postgresql"],
    ["Runs on Kubernetes", "k8s"],
    ["The db is small", "databases"],
    ["Rollback takes a minute", "roll back"],
    ["Call fetchInvoice", "invoice"],
    ["Needs v20.11.1", "20.11"],
    ["The deployment is manual", "deplyoment"],
    ["The deployment is manual", "edployment"],
    ["The deployment is manual", "deploymnt"],
    ["Schedules are weekly", "schedulles"],
    ["To be or not to be", "to be"],
  ])("%s is found by %s", (text, query) => {
    expect(found(["Lunch at noon", text], query)).toEqual([1]);
  });

  test.each([
    ["Retries stop at 5000", "500"],
    ["The cat is out", "cut"],
    ["This is the plan", "what is the weather"],
    ["Anything", "???"],
    ["Anything", ""],
  ])("%s is not found by %s", (text, query) => {
    expect(found([text], query)).toEqual([]);
  });

  test("a word that matches is not also read as a typo, unless only hidden rows hold it", () => {
    expect(found(["batch", "botch"], "batch")).toEqual([0]);
    expect(found([{ body: "batch", hidden: true }, "botch"], "batch")).toEqual([1]);
  });

  test("words are found across fields", () => {
    const [hit] = rank([segmentOf([{ title: "queue", body: "drain", tags: ["ops"] }])], "ops queue drain", {
      now: NOW,
      limit: 1,
    });
    expect(hit.explanation.matches.map((match) => match.word)).toEqual(["ops", "queue", "drain"]);
  });
});

describe("order", () => {
  test.each([[["ADR-0017", "ADR-0170"]], [["18.2.10", "18.10.2"]], [["400", "40"]], [["C", "C++", "C#"]]])(
    "each of %j ranks its own first",
    (names) => {
      const rows = names.map((name) => `See ${name} first`);
      expect(names.map((name) => found(rows, name)[0])).toEqual([...names.keys()]);
    },
  );

  test.each<[string, string, Row, Row]>([
    ["an exact word beats a prefix", "auth", { body: "auth rules" }, { body: "authority rules" }],
    ["the title beats the body", "quota", { title: "quota", body: "disk" }, { title: "disk", body: "quota" }],
    ["one passage beats scattered words", "disk quota", { body: "disk\nquota\nx\ny" }, { body: "disk\nx\ny\nquota" }],
    ["neighbours beat distant words", "disk quota", { body: "disk quota x y" }, { body: "disk x y quota" }],
    ["subject and relation beat either", "who owns billing", { body: "Ana owns billing" }, { body: "Ana owns search" }],
  ])("%s, even when years older", (_, query, better, worse) => {
    expect(found([worse, { ...better, created: NOW - 3000 * DAY }], query)).toEqual([1, 0]);
  });

  test("a date in the query favours memories of that time but finds nothing alone", () => {
    const march = Date.parse("2031-03-05");
    const rows = ["outage", { body: "outage report draft", created: march }, { body: "lunch", created: march }];
    expect(found(rows, "outage")).toEqual([0, 1]);
    expect(found(rows, "outage in March")).toEqual([1, 0]);
  });

  test("ties go newer first, and full ties with the last hit are all returned", () => {
    const rows = [1, 3, 2, 2].map((created) => ({ body: "same", created }));
    expect(found(rows, "same", 1)).toEqual([1]);
    expect(found(rows, "same", 2)).toEqual([1, 2, 3]);
    expect(found(rows, "same", 0)).toEqual([]);
  });
});

test("the line is that of the best passage, or null without one", () => {
  const segment = segmentOf([{ title: "runbook", body: "disk\n\nother\r\nthe disk quota\nmore" }]);
  const lineOf = (query: string): number | null => rank([segment], query, { now: NOW, limit: 1 })[0].line;
  expect(["disk quota", "disk", "the", "runbook"].map(lineOf)).toEqual([3, 0, 3, null]);
});

test("the filter applies before the limit and is asked no further than needed", () => {
  const segment = segmentOf(Array.from({ length: 300 }, (_, row) => `cache ${"x ".repeat(row)}`));
  const asked: number[] = [];
  const accept = (_: number, row: number): boolean => asked.push(row) > 200;
  expect(rank([segment], "cache", { now: NOW, limit: 2, accept }).map((hit) => hit.row)).toEqual([200, 201]);
  expect(asked).toEqual([...Array(202).keys()]);
});

describe("for any store", () => {
  const anyRow = fc
    .tuple(anyDocument, fc.nat(3), fc.boolean())
    .map(([document, age, hidden]): Row => ({ ...document, created: NOW - age * DAY, hidden }));
  const anyRows = fc.array(anyRow, { maxLength: 120, size: "max" });

  test("the hits are those that scoring every row would give", () => {
    fc.assert(
      fc.property(anyRows, anyText, fc.constantFrom(1, 5, Number.POSITIVE_INFINITY), (rows, query, limit) => {
        const segment = segmentOf(rows);
        const search = prepareSearch([segment], query, NOW);
        const all = rows
          .map((_, row) => scoreRow(search, 0, row, holdings(search, 0, row)))
          .filter((hit) => hit.explanation.matches.length > 0)
          .sort((a, b) => b.score - a.score || segment.created[b.row] - segment.created[a.row]);
        expect(rank([segment], query, { now: NOW, limit }).slice(0, limit)).toEqual(all.slice(0, limit));
      }),
      SEEDED,
    );
  });

  test("hidden rows and the split over segments change nothing", () => {
    fc.assert(
      fc.property(anyRows, anyRows, anyText, (first, second, query) => {
        const parts = [first, second];
        const visible = parts.flat().filter((row) => !row.hidden);
        const split = rank(parts.map(segmentOf), query, { now: NOW, limit: 5 });
        const renumbered = split.map((hit) => ({
          ...hit,
          segment: 0,
          row: visible.indexOf(parts[hit.segment][hit.row]),
        }));
        expect(renumbered).toEqual(rank([segmentOf(visible)], query, { now: NOW, limit: 5 }));
      }),
      SEEDED,
    );
  });
});
