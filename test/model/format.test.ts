import { createHash } from "node:crypto";
import fc from "fast-check";
import yaml from "js-yaml";
import { describe, expect, test } from "vitest";
import { LerimError } from "../../lib/model/error.js";
import { readImportLines } from "../../lib/model/format/import-lines.js";
import { isRecordPath, readingPath, slugOf, tombstoneName } from "../../lib/model/format/paths.js";
import { readRecords } from "../../lib/model/format/read.js";
import { memoryText, readingText, tombstoneText } from "../../lib/model/format/write.js";
import { completeDraft } from "../../lib/model/record/draft.js";
import type { MemoryRecord, Reading, StoreRecord, Tombstone } from "../../lib/model/record/records.js";

const sha1 = (text: string): string => createHash("sha1").update(text).digest("hex");
const read = (text: string | Uint8Array, path = "memory/learnings/a-note.md"): StoreRecord[] =>
  readRecords(path, Buffer.from(text), sha1);
const memory = (text: string, path?: string): MemoryRecord => read(text, path)[0] as MemoryRecord;
const front = (block: string): string => `---\n${block}\n---\nBody.\n`;

const AT = Date.UTC(2031, 2, 1, 9);
const DAY = Date.UTC(2031, 2, 1);
const RECORD: Parameters<typeof memoryText>[0] = {
  id: "7a1c2e90b4d6",
  title: "The queue is NATS.",
  body: "The queue is NATS.",
  primitive: "learning",
  kind: "insight",
  confidence: 0.7,
  tags: ["queue", "infra"],
  created: AT,
  source: "cli",
  supersedes: ["1234e5678901"],
  restores: null,
  cites: [{ path: "src/queue.ts", from: 3, to: 9, fingerprint: "ab.12" }],
};
const TOMBSTONE: Tombstone = {
  type: "tombstone",
  id: "000000000012",
  closes: RECORD.id,
  at: AT,
  reason: "forgotten",
  by: null,
  why: "see #4: it was\nnever true",
};
const READING: Reading = {
  type: "reading",
  id: "5b5b5b5b5b5b",
  habit: "Build Time",
  value: "0.50",
  unit: "s",
  every: "7d",
  source: null,
  at: AT,
};

describe("what lerim writes", () => {
  test("a memory has the documented shape", () => {
    expect(memoryText(RECORD, () => "The queue is\nKafka.")).toBe(`---
id: 7a1c2e90b4d6
title: The queue is NATS.
kind: insight
confidence: 0.7
tags: [queue, infra]
created: 2031-03-01T09:00:00.000Z
source: cli
supersedes:
  - "1234e5678901" # The queue is Kafka.
cites:
  - src/queue.ts:3-9@ab.12
title_from: body-1oo5943
---

The queue is NATS.
`);
    expect(memory(memoryText(RECORD, () => undefined))).toMatchObject({ ...RECORD, titleLine: 3, bodyLine: 16 });
  });

  test("a tombstone and a reading come back as they were", () => {
    expect(read(tombstoneText(TOMBSTONE, "<<<<<<< x"), `memory/tombstones/${tombstoneName(TOMBSTONE)}`)).toEqual([
      TOMBSTONE,
    ]);
    expect(readingPath(READING)).toBe("memory/habits/build-time/20310301t090000000z-5b5b5b5b5b5b.jsonl");
    expect(read(readingText(READING), readingPath(READING))).toEqual([READING]);
  });

  test.each(["a.ts", "odd:1-2", "end:", "@scope/a b.ts"])("a citation of the whole of %s comes back", (path) => {
    const cites = [{ path, from: null, to: null, fingerprint: "9f" }];
    expect(memory(memoryText({ ...RECORD, cites }, () => "")).cites).toEqual(cites);
  });

  test("quoted conflict markers do not hide a real conflict", () => {
    const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs";
    const text = memoryText({ ...RECORD, body: conflict }, () => "");
    expect(memory(text).body).toBe(conflict);
    expect(read(text + conflict)).toMatchObject([{ code: "conflict" }]);
  });

  const piece = fc.oneof(
    fc.constantFrom(..."--- ---js ... ``` ARCHIVED null true no ~ 1.10 0123 12:30 2026-05-26 C# a é".split(" ")),
    fc.constantFrom(..." \n\r\t\"'\\#:,[]{}&*!|>%@?-\u0085\u2028\ufeff\u00a0\x1b\uffff", "\n<<<<<<< a\n", "\n---\n"),
    fc.string({ unit: "binary", maxLength: 3 }).map((text) => text.replaceAll("\0", "")),
  );
  const anyText = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));

  test("any accepted draft comes back exactly, here and in a standard YAML reader", () => {
    const drafts = fc.record({
      title: anyText,
      body: anyText.filter((body) => body.trim() !== ""),
      kind: anyText,
      source: anyText,
      tags: fc.array(anyText, { maxLength: 3 }),
      confidence: fc.double({ min: 0, max: 1, noNaN: true }),
    });
    fc.assert(
      fc.property(drafts, anyText, (draft, replaced) => {
        const record = { ...RECORD, ...completeDraft(draft) };
        const text = memoryText(record, () => replaced);
        expect(memory(text)).toMatchObject({ ...record, archived: false });
        const { id, title, kind, source, tags, supersedes, confidence } = record;
        const block = text.slice(4, text.indexOf("\n---\n"));
        expect(yaml.safeLoad(block)).toMatchObject({ id, title, kind, source, tags, supersedes, confidence });
      }),
      { seed: 1, numRuns: 5000 },
    );
  });

  test("arbitrary bytes give only records, problems and import errors", () => {
    const keyed = fc.tuple(fc.constantFrom("title", "tags", "created", "cites", "supersedes", "x"), anyText);
    const inputs = fc.oneof(
      fc.uint8Array(),
      fc.array(keyed).map((entries) => Buffer.from(front(entries.map((entry) => entry.join(": ")).join("\n")))),
      fc
        .array(fc.tuple(fc.constantFrom("body", "tags", "created", "primitive"), fc.jsonValue()))
        .map((entries) => Buffer.from(JSON.stringify(Object.fromEntries(entries)))),
    );
    fc.assert(
      fc.property(inputs, (bytes) => {
        for (const path of ["memory/learnings/a.md", "memory/tombstones/a.md", "memory/habits/a/a.jsonl"]) {
          for (const record of read(bytes, path)) {
            if (record.type === "problem") expect(record.line).toBeGreaterThan(0);
            else expect(record.id).toMatch(/^[0-9a-f]{12}$/);
          }
        }
        try {
          readImportLines(bytes);
        } catch (error) {
          expect(error).toBeInstanceOf(LerimError);
        }
      }),
      { seed: 2, numRuns: 2000 },
    );
  });
});

describe("hand-written and earlier files", () => {
  test.each<[string, Partial<MemoryRecord>]>([
    ["title: Fix: retry", { title: "Fix: retry" }],
    ["title: C# rocks #1", { title: "C# rocks #1" }],
    ["title: [WIP] retry", { title: "[WIP] retry" }],
    ["title: [WIP]", { title: "[WIP]" }],
    ["title: *never* retry", { title: "*never* retry" }],
    ["title: 'It's late'", { title: "It's late" }],
    ["title: A long title\n  that folds", { title: "A long title that folds" }],
    ["title: >-\n  Folded\n  too", { title: "Folded too" }],
    ["TITLE : 1.10\nTags: a, b", { title: "1.10", tags: ["a", "b"] }],
    ["  title: Indented\n  kind: pitfall # why not", { title: "Indented", kind: "pitfall" }],
    ["tags:\n- 0123\n- true", { tags: ["0123", "true"] }],
    ["tags: #a #b", { tags: ["a", "b"] }],
    ["tags: [#a, #b]", { tags: ["a", "b"] }],
    ["source: PR #12", { source: "PR #12" }],
    ["confidence: null\ncreated: ''\nextra: {a: b}", { confidence: 0.7, created: null }],
    ["confidence: 0,9", { confidence: 0.9 }],
    ["created: '2031-03-01T09:00:00.000123+00:00'", { created: AT }],
    ["created: 2031-03-01 09:00\ndate: 2020-01-01", { created: AT }],
    ["date: {some day}\nupdated: 1 Mar 2031", { created: DAY }],
    ["archived: True", { archived: true }],
    ["status: archived", { archived: true }],
    ["supersedes: ADR-0003", { supersedes: [] }],
    ["", { title: "a note", body: "Body." }],
  ])("%j", (block, expected) => {
    expect(memory(front(block))).toMatchObject(expected);
  });

  test("a BOM, CRLF and a blank first line keep the line numbers true", () => {
    const text = "\ufeff\r\n--- \r\ntitle: T\r\n--- \r\n\r\nOne\r\nTwo\r\n";
    expect(memory(text)).toMatchObject({ title: "T", titleLine: 3, body: "One\nTwo", bodyLine: 6 });
  });

  test("a decision record gives its heading and its date", () => {
    expect(memory("\n# 4. Use queues\n\nDate: 2031-03-01\n", "memory/decisions/0004.md")).toMatchObject({
      title: "4. Use queues",
      titleLine: 2,
      primitive: "decision",
      created: DAY,
    });
  });

  test("dated names, flat files and archive marks", () => {
    expect(memory("x", "memory/learnings/20310301-pin-it.md")).toMatchObject({ title: "pin it", created: DAY });
    expect(memory("x", "memory/summaries/20310301/090000/run.md")).toMatchObject({ primitive: "summary", created: AT });
    expect(memory(front("name: Pin it\ntype: feedback"), "memory/archived/feedback_pin.md")).toMatchObject({
      title: "Pin it",
      kind: "feedback",
      archived: true,
    });
    expect(memory("ARCHIVED: no longer so").archived).toBe(true);
  });

  test("an id that is not ours comes from the path alone", () => {
    const id = (path: string): string => memory(front("id: memory"), `memory/${path}`).id;
    expect(id("archived/learnings/cafe\u0301.md")).toBe(id("learnings/caf\u00e9.md"));
    expect(id("learnings/a.md")).not.toBe(id("learnings/b.md"));
  });

  test("an empty file is nothing, and markers in a code fence are text", () => {
    expect(read(" \n")).toEqual([]);
    expect(read("```\n<<<<<<< HEAD\n```")).toMatchObject([{ type: "memory" }]);
  });

  test.each<[string | Uint8Array, number, string]>([
    ["---js\n{ title: process.exit(1) }\n---\n", 1, "must be YAML"],
    ["---\ntitle: T\n---junk\nBody", 1, "never closed"],
    ["Text\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x", 2, "conflict"],
    [front("<<<<<<< HEAD\ntitle: a"), 2, "conflict"],
    [front("title: T\ncreated: 03/04/2031"), 3, '"03/04/2031", which is ambiguous'],
    [front("created: 2031-02-30"), 2, "2031-02-30"],
    [front("confidence: 7"), 2, "from 0 to 1"],
    [front("title: a\nTitle: b"), 3, "twice"],
    [front("just words"), 2, "key: value"],
    [front("tags: [a, b"), 2, "does not close"],
    [front("supersedes: 7a1c2e90"), 2, "whole id"],
    [front("id: 7a1c2e90b4d6\ncites: [../x@1]"), 3, "inside the project"],
    [front("x:\n  - &a [1, 1]\n  - [*a, *a]"), 2, "anchors"],
    [front(`x:\n  ${"[".repeat(5000)}`), 2, "too deeply"],
    [Buffer.from("ok\ncafé", "latin1"), 2, "UTF-8"],
    [Buffer.from("plain", "utf16le"), 1, "UTF-8"],
  ])("fault %# is a problem with its line", (text, line, cause) => {
    expect(read(text)).toMatchObject([{ type: "problem", line, message: expect.stringContaining(cause) }]);
  });

  test("a line torn inside a character spoils no other reading", () => {
    const torn = Buffer.from('{"habit":"é').subarray(0, -1);
    const bytes = Buffer.concat([torn, Buffer.from(`\n${readingText(READING).replace('"0.50"', "0.50")}`)]);
    expect(read(bytes, readingPath(READING))).toMatchObject([{ type: "problem", line: 1 }, READING]);
  });
});

describe("paths", () => {
  test.each(["learnings/a/b.MD", "decisions/index.markdown", "user_role.md", "archived/x.md", "habits/a/b.JSONL"])(
    "memory/%s holds records",
    (path) => expect(isRecordPath(`memory/${path}`)).toBe(true),
  );
  test.each(["index.md", "MEMORY.md", "learnings/.draft.md", "learnings/a.txt", "habits/a.md", "other/a.md"])(
    "memory/%s does not",
    (path) => expect(isRecordPath(`memory/${path}`)).toBe(false),
  );
  test.each([
    ["Use uv for deps", "use-uv-for-deps"],
    ["CON", "con-memory"],
    ['../Déjà: "vu"?', "deja-vu"],
    ["数据 🎉", "memory"],
    ["x".repeat(300), "x".repeat(48)],
  ])("the slug of %s", (title, slug) => expect(slugOf(title)).toBe(slug));
});

describe("import lines", () => {
  const lines = (text: string): unknown => readImportLines(Buffer.from(text));

  test("loose spellings are read as meant", () => {
    const text =
      '\ufeff{"Body":"a \\"1\\" 2","tags":"x, y","confidence":"0.9","title":null,"id":7}\r\n\r\n' +
      '{"body":"b","tags":[1.10],"primitive":"Decision","created":"1 Mar 2031"}';
    expect(lines(text)).toEqual([
      { line: 1, draft: { body: 'a "1" 2', tags: ["x", "y"], confidence: 0.9 } },
      { line: 3, draft: { body: "b", tags: ["1.10"], primitive: "decision", created: DAY } },
    ]);
  });

  test.each([
    ['{"body":"a"', "JSON object"],
    ['[{"body":"a"}]', "JSON array"],
    ['{"title":"a"}', "`body` is missing"],
    ['{"body":"a","tilte":"b"}', 'mean "title"'],
    ['{"body":"a","created_at":"2031-03-01"}', 'mean "created"'],
    ['{"body":"a","created":"03/04/2031"}', "ambiguous"],
    ['{"body":"a","primitive":"note"}', "primitive"],
    ['{"body":["a"]}', "must be text"],
  ])("%s is refused by line number", (line, cause) => {
    expect(() => lines(`{"body":"fine"}\n${line}`)).toThrow(
      expect.objectContaining({ code: "bad-import", message: expect.stringMatching(`line 2: .*${cause}`) }),
    );
  });
});

test("a memory is written only if it can be read back, however many it replaces", () => {
  const ids = (count: number): string[] => Array.from({ length: count }, (_, i) => String(i).padStart(12, "0"));
  const text = (count: number): string => memoryText({ ...RECORD, supersedes: ids(count) }, () => "x".repeat(200));
  for (const count of [100, 101, 16_000]) expect(memory(text(count)).supersedes).toEqual(ids(count));
  expect(() => text(17_000)).toThrow("Refused (size): the front matter would be over 256 KB.");
});
