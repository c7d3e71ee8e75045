import fc from "fast-check";
import { expect, test } from "vitest";
import { LerimError } from "../../../lib/model/error.js";
import { FORMATS } from "../../../lib/model/importers/source.js";
import { read } from "./read.js";

const MIXED = {
  "adr/0001-a.md": "# 1. A\n\nStatus: Deprecated",
  "notes/b.md": "B",
  "c.mdc": "C",
  "AGENTS.md": "Be brief.",
  "d.md": "---\nname: D\ntype: project\n---\nD",
  "e.jsonl": '{"body":"The key \\"entityType\\": names a type."}',
  "f.jsonl": '{"type":"entity","name":"F","entityType":"x","observations":["F"]}',
  "h.jsonl": '{"type":"convention","content":"H","recorded_at":"2031-03-15"}',
  ".lerim/memory/learnings/g.md": "G",
};

test("a folder may mix every format", () => {
  expect(read(MIXED)).toMatchObject({ formats: FORMATS, memories: { length: 9 }, skipped: [] });
});

test("--from overrides the guess, and for a lone file its name too", () => {
  const { formats, memories, skipped } = read(MIXED, "markdown");
  expect([formats, memories.filter(({ closed }) => closed)]).toEqual([["markdown"], []]);
  expect(skipped.map(({ path }) => path)).toEqual(["/p/e.jsonl", "/p/f.jsonl", "/p/h.jsonl"]);
  expect(read({ "a.txt": "Use tabs." }, "adr").memories).toMatchObject([{ draft: { primitive: "decision" } }]);
});

test("any input gives memories, skips or a LerimError", () => {
  const pieces = [
    ...[
      "---\n",
      "\n",
      "\n\n",
      "# ",
      "## Status\n",
      "Status: ",
      "Date: ",
      "| ",
      "|---|\n",
      "```\n",
      "<!--",
      "-->",
      "[",
      "](",
    ],
    ...[
      "Superseded by ",
      "Supersedes ",
      "ADR-1",
      "2",
      "2031-03-15",
      "03/04/2031",
      "tags: ",
      "globs: ",
      "metadata:\n  ",
    ],
    ...[
      "type: user",
      "title: ",
      "- ",
      "{",
      "}",
      '{"entities":',
      '{"observations":',
      '{"body":"a","closed":',
      "null",
      "]",
    ],
  ];
  const text = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 8 }, fc.string()), {
    size: "medium",
  });
  const content = fc.oneof({ arbitrary: text.map((parts) => parts.join("")), weight: 8 }, fc.uint8Array(), fc.json());
  const path = fc.constantFrom(...Object.keys(MIXED), "adr/0002-b.md", "MEMORY.md", "x");
  const from = fc.option(fc.constantFrom(...FORMATS), { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(fc.dictionary(path, content, { maxKeys: 3 }), from, (files, format) => {
      try {
        const { memories } = read(files, format);
        expect(memories.filter(({ draft }) => draft.body === "" || Number.isNaN(draft.created))).toEqual([]);
      } catch (error) {
        if (!(error instanceof LerimError)) throw error;
        expect(Object.keys(files)).toHaveLength(1);
      }
    }),
    { seed: 6, numRuns: 1500 },
  );
});

test.each([
  " ",
  "[",
  "[a](",
  "<!--",
  "<b ",
  "_",
  "~~a",
  "1",
  "1.",
  "|",
  "- ",
  "# a\n",
  "accepted ",
  "this is ",
  "Status: 1\n",
])("half a megabyte of %j is read without hanging", (unit) => {
  const run = unit.repeat(500_000 / unit.length);
  const result = read({
    "adr/0001-a.md": `# ${run}x\n\nSupersedes: ${run}x`,
    "adr/0002-b.md": `---\ntitle: a${run.slice(0, 120_000)}x\nstatus: a${run.slice(0, 120_000)}x\n---\nText`,
    "MEMORY.md": `${run}x`,
    "a.mdc": `---\nglobs: a${run.slice(0, 200_000)}x\n---\nText`,
  });
  expect(JSON.stringify(result)).toContain("adr/0001-a.md");
});
