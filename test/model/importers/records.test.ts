import { describe, expect, test } from "vitest";
import { sha1Hex } from "../../../lib/storage/digest/build-segment.js";
import { read } from "./read.js";

const DAY = Date.UTC(2031, 2, 15);
const lines = (...items: unknown[]): string => items.map((item) => JSON.stringify(item)).join("\n");

describe("the MCP memory server's file", () => {
  const entities = [
    { type: "entity", name: "Billing", entityType: "service", observations: ["Runs nightly"] },
    { type: "entity", name: "Billing", entityType: "job", observations: ["Runs nightly", "Uses cents"] },
    { type: "entity", name: "Ledger", entityType: "table", observations: [] },
  ];
  const relations = [
    { type: "relation", from: "Billing", to: "Ledger", relationType: "writes_to" },
    { type: "relation", from: "Ana", to: "Billing", relationType: "owns" },
  ];
  const text = lines(...entities, ...relations);

  test.each([
    ["memory.jsonl", text],
    ["memory.json", `\ufeff${text.replaceAll("\n", "\r\n\r\n").replaceAll('"entity"', '"Entity"')}`],
    ["graph.json", JSON.stringify({ entities, relations }, null, 2)],
  ])("%s gives one memory an entity", (path, content) => {
    const { memories, skipped } = read({ [path]: content });
    expect(skipped).toEqual([]);
    expect(memories.map(({ key, draft }) => [key, draft.body, draft.tags])).toEqual([
      ["Billing", "- Runs nightly\n- Uses cents\n\n- Billing writes to Ledger", ["service", "job"]],
      ["Ledger", "Ledger: table", ["table"]],
      ["Ana", "- Ana owns Billing", []],
    ]);
  });

  test.each(['{"type":"entity"', '{"type":"entity"}', '{"type":"edge"}', '{"name":"X","observations":[{}]}'])(
    "the bad line %s is named, and the others are read",
    (line) => {
      expect(read({ "m.jsonl": `${text}\n${line}` })).toMatchObject({
        memories: { length: 3 },
        skipped: [{ line: 6 }],
      });
    },
  );

  test("an array is reported once", () => {
    expect(read({ "m.json": JSON.stringify(entities, null, 2) }).skipped).toHaveLength(1);
  });
});

describe("stores", () => {
  const file = (keys: string, body = "Text."): string => `---\n${keys}\n---\n\n${body}\n`;
  const store = (root: string, files: Record<string, string>) =>
    read(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${root}/memory/${path}`, text])));

  test.each([".lerim", "backup"])("the earlier Lerim's, in %s", (root) => {
    const { formats, memories } = store(root, {
      "learnings/20310315-a.md": file("id: memory\ntitle: A\nkind: pitfall\nconfidence: 0.9"),
      "learnings/20310315-b.md": file("id: memory\ntitle: B"),
      "archived/learnings/20310315-b.md": file("id: memory\ntitle: B"),
      "decisions/20310315-c.md": file("title: C", "ARCHIVED: old."),
      "summaries/20310315/090000/d.md": file("title: D"),
      "user_e.md": file("name: E\ntype: user"),
      "project_f.md": file("name: F\nmetadata:\n  type: user"),
      "index.md": "- [E](user_e.md)",
    });
    expect(formats).toEqual(["lerim"]);
    expect(memories[0].draft).toMatchObject({ kind: "pitfall", confidence: 0.9, created: DAY });
    expect(memories.map(({ draft, closed, personal }) => [draft.title, closed?.why, personal])).toEqual([
      ["A", undefined, false],
      ["B", "archived", false],
      ["C", "archived", false],
      ["D", undefined, true],
      ["E", undefined, true],
      ["F", undefined, true],
    ]);
  });

  test("lerim's own, closed as its timeline has it", () => {
    const [a, b] = ["a", "b"].map((letter) => letter.repeat(12));
    const { memories, skipped } = store(".lerim", {
      "learnings/a.md": file(`id: ${a}\ncreated: 2030-01-01`),
      "learnings/b.md": file(`id: ${b}\ncreated: 2031-03-15\nsupersedes: [${a}]`),
      "learnings/c.md": "By hand.",
      "tombstones/c.md": file(`closes: ${sha1Hex("memory/learnings/c.md").slice(0, 12)}\nat: 2031-03-15\nwhy: wrong`),
      "tombstones/void.md": file(`closes: ${b}\nat: 2031-04-15\nby: ${"f".repeat(12)}`),
      "habits/x/1.jsonl": "{}",
    });
    expect(memories.map(({ closed }) => closed)).toEqual([
      { why: "superseded", by: "/p/.lerim/memory/learnings/b.md", at: DAY },
      undefined,
      { why: "wrong", at: DAY },
    ]);
    expect(skipped).toMatchObject([{ reason: expect.stringContaining("Habit") }]);
  });
});

describe("lerim's JSONL", () => {
  test("lines keep their numbers and closings", () => {
    const closed = { at: "2031-03-15T00:00:00.000Z", reason: "superseded", by: "a".repeat(12), why: null };
    expect(read({ "a.jsonl": `\n${lines({ body: "A", closed }, { body: "B", closed: null })}` }).memories).toEqual([
      { path: "/p/a.jsonl", key: null, line: 2, draft: { body: "A" }, closed: { why: "superseded", at: DAY } },
      { path: "/p/a.jsonl", key: null, line: 3, draft: { body: "B" } },
    ]);
  });

  test("an empty file, as a failed export leaves, is reported", () => {
    expect(read({ "a.jsonl": "\n" }).skipped).toMatchObject([{ reason: "The file is empty." }]);
  });

  test("a bad line stops a lone file, and in a folder skips that file", () => {
    const bad = { "a.jsonl": lines({ body: "A" }, { body: "B", closed: "soon" }) };
    expect(() => read(bad)).toThrow(/line 2: `closed`/);
    expect(read({ ...bad, "b.md": "B" })).toMatchObject({
      memories: [{ path: "/p/b.md" }],
      skipped: [{ reason: expect.stringContaining("line 2") }],
    });
  });
});
