import { describe, expect, test } from "vitest";
import { isDecisionSource } from "../../../lib/model/importers/decision-paths.js";
import { read } from "./read.js";

const DAY = Date.UTC(2031, 2, 15);
const log = (text: string, name = "DECISIONS.md") => read({ [name]: `# Decisions\n\n${text}` });
const adr = (head: string) =>
  read({ "adr/0001-mail.md": `# Queue mail\n\n${head}\n\n## Decision\n\nQueue it.` }).memories[0];

describe("a one-file log", () => {
  const NEXT = "\n\n## D-2: Use Kafka\n\nDate: 2031-06-01\n\nIt replays.";
  test.each([
    `## D-1: Use RabbitMQ\n\nDate: 2031-03-15\nStatus: Superseded by D-2\n\nIt routes.${NEXT}`,
    `## D-1 (2031-03-15) Use RabbitMQ\n\nSuperseded by D-2. It is for jobs only.${NEXT}`,
    `## D-1 Use RabbitMQ (2031-03-15)\n\nIt routes. Superseded by D-2.${NEXT}`,
    `## D-001 · 2031-03-15 · Superseded by D-002 · Use RabbitMQ\nIt routes.${NEXT}`,
    `## 2031-03-15 — D-1 — Use RabbitMQ [superseded by D-2]\nIt routes.${NEXT}`,
    `## ~~D-1: Use RabbitMQ~~\n\n2031-03-15\n\nSuperseded by [D-2](#d-2-use-kafka)${NEXT}`,
    `## D-1 — Use RabbitMQ\n\n### Date\n\n2031-03-15\n\n### Context\n\nJobs.\n\n### Status\n\nSuperseded by D-2${NEXT}`,
    `## D-1 — Use RabbitMQ\n\n**Date.** 2031-03-15\n\nIt routes.\n\n**Status.** superseded by D-2.\n\n---${NEXT}`,
    "## 2031-03-15\n\n### D-1 Use RabbitMQ\n\nIt routes.\n\n## 2031-06-01\n\n### D-2 Use Kafka (supersedes D-1)\n\nIt replays.",
    "- D-1 (2031-03-15): Use RabbitMQ (superseded by D-2)\n- D-2 (2031-06-01): Use Kafka",
    "| ID | Date | Decision | Status |\n|--|--|--|--|\n| D-1 | 2031-03-15 | Use RabbitMQ | Superseded by D-2 |\n| D-2 | 2031-06-01 | Use Kafka | Accepted |",
    `| ID | Title |\n|--|--|\n| D-1 | Queues |\n\n## D-1: Use RabbitMQ\n\n- **Date:** 2031-03-15\n- **Status:** Superseded by D-2${NEXT}`,
  ])("%j", (text) => {
    expect(log(text).memories).toMatchObject([
      { key: "D-1", draft: { title: "Use RabbitMQ", created: DAY }, closed: { by: "/p/DECISIONS.md#D-2" } },
      { key: "D-2", draft: { title: "Use Kafka", primitive: "decision" }, closed: undefined },
    ]);
  });

  test.each([
    "## 2031-03-15: S3 holds uploads\n\nIt is cheap.\n\n## Rejected payments are retried\n\nTwice.",
    "## 2031-03-15\n\n### S3 holds uploads\n\n- It is cheap.\n\n### Rejected payments are retried\n\n- Twice.",
    "## 2031-03-15\n\n- S3 holds uploads\n- Rejected payments are retried",
    "- 2031-03-15 · S3 holds uploads · it is cheap\n- 2031-03-16 · Rejected payments are retried",
    "## Entry template\n\n### D-0: <title>\n\n## Log\n\n### 1. S3 holds uploads\n\n2031-03-15\n\n### 2. Rejected payments are retried\n\nTwice.",
  ])("with no ids: %j", (text) => {
    const { memories } = log(text);
    expect(memories.map(({ key, draft }) => [key, draft.title, draft.status])).toEqual([
      ["S3 holds uploads", "S3 holds uploads", undefined],
      ["Rejected payments are retried", "Rejected payments are retried", undefined],
    ]);
    expect(memories[0].draft.created).toBe(DAY);
  });

  test.each(["*2031-03-15 · Rejected*", "Rejected, 2031-03-15.", "**Rejected** (2031-03-15)"])(
    "a byline: %s",
    (line) => {
      expect(log(`## D-1 Tabs\n\n${line}\n\nToo wide.`).memories[0].draft).toMatchObject({
        status: "rejected",
        created: DAY,
      });
    },
  );

  test("is known by its headings under any name, and a record that numbers its parts is not one", () => {
    const entries = "## D-1 Tabs\n\nYes.\n\n## D-2 Spaces\n\nNo.";
    expect(log(entries, "notes.md").memories).toHaveLength(2);
    expect(log(entries, "adr/0004-style.md").memories).toHaveLength(1);
  });

  test("an entry with an ambiguous date is named, and the rest arrive", () => {
    expect(log("## D-1 Tabs (03/04/2031)\n\nYes.\n\n## D-2 Spaces\n\nNo.")).toMatchObject({
      memories: [{ key: "D-2", keysInFile: ["D-1", "D-2"] }],
      skipped: [{ line: 3, reason: expect.stringContaining("ambiguous") }],
    });
  });
});

test.each([
  ["Status: Accepted", undefined],
  ["Status: Proposed", "proposed"],
  ["Status: Rejected because only one team wants it", "rejected"],
  ["Status: superseded-in-part by ADR-2", "partly superseded"],
  ["Status: partially_superseded", "partly superseded"],
  ["Status: Accepted\nPartially superseded by: ADR-2", "partly superseded"],
  ["Status: Accepted; the retry rule is superseded by ADR-2", "partly superseded"],
  ["Status: superseded by ADR-2, then reinstated by ADR-3", undefined],
  ["## Status\n\nAccepted\n\nAmended 2031-03-15: the nightly digest is no longer sent. Retired by ADR-9.", undefined],
  ["## Status\n\nAccepted\n\n**Amendment:** no digest.\nRetired by ADR-9.", undefined],
  ["## Status\n\n![](https://badgen.net/badge/status/rejected/red/)", "rejected"],
  ["[![ADR](https://img.shields.io/badge/status-proposed-yellow.svg)](../README.md)", "proposed"],
  ['Status: <img src="https://example.com/badge/rejected/red/">', "rejected"],
])("live, and marked: %j", (head, status) => {
  const { draft, closed } = adr(head);
  expect([draft.title, draft.status, closed]).toEqual([
    status === "rejected" ? "Rejected: Queue mail" : "Queue mail",
    status,
    undefined,
  ]);
});

test.each(["## Status\n\nAccepted\n\n### Votes\n\nAll.\n\n## Date\n\n2031-03-15", "- 決定日: 2031-03-15"])(
  "the stated date: %j",
  (head) => expect(adr(head).draft.created).toBe(DAY),
);

test.each([
  [
    "rst",
    "=============\n1. Queue mail\n=============\n\n:Date: 2031-03-15\n:Status: Superseded by :doc:`ADR 2 <0002-next>`",
  ],
  [
    "rst",
    "Queue mail\n##########\n\n.. Status: Rejected\n\nDate: 2031-03-15\n\nStatus\n******\n\nSuperseded by :doc:`0002-next`\n\n.. code:: sh\n\n   # a comment",
  ],
  [
    "adoc",
    "= 1. Queue mail\n:toc:\n:revdate: 2031-03-15\n\n// Status: Rejected\n== Status\n\nSuperseded by xref:0002-next.adoc[the next]\n\n[source]\n----\nRejected\n----",
  ],
  ["adoc", "= Queue mail\n\nDate:: 2031-03-15\nStatus:: Superseded by <<0002-next.adoc#,Next>>"],
  ["adoc", "= Queue mail\n\n|===\n|Date\n|2031-03-15\n\n|Status\n|Superseded by ADR-2\n|==="],
])("%s: %j", (extension, text) => {
  const { memories } = read({ [`adr/0001-mail.${extension}`]: text, [`adr/0002-next.${extension}`]: "Send it." });
  expect(memories[0]).toMatchObject({
    draft: { title: "Queue mail", created: DAY },
    closed: { why: expect.stringMatching(/^Superseded/), by: `/p/adr/0002-next.${extension}` },
  });
});

test("code in reStructuredText is fenced, and ends before the next heading", () => {
  const text = "Mail\n====\n\nContext\n-------\n.. code:: sh\n\n   ls\n\nStatus\n------\nDraft";
  expect(read({ "adr/0001-mail.rst": text }).memories[0].draft).toMatchObject({
    status: "proposed",
    body: expect.stringContaining("```sh\n\n   ls\n```\n## Status"),
  });
});

test("mulch's records arrive with their files, and a bad line is named", () => {
  const recorded_at = "2031-03-15T00:00:00Z";
  const lines = [
    { id: "a", type: "convention", content: "Use tabs.", recorded_at },
    { id: "b", type: "pattern", name: "Indents", description: "Spaces.", files: ["./src/a.ts"], supersedes: ["a"] },
    { type: "failure", description: "The port was taken.", resolution: "Ask for port 0.", dir_anchors: ["test/"] },
    { type: "decision", title: "One queue", rationale: "It is simpler." },
  ].map((line) => JSON.stringify(line));
  expect(read({ ".mulch/expertise/style.jsonl": `${lines.join("\n")}\n{` })).toMatchObject({
    formats: ["mulch"],
    memories: [
      { draft: { body: "Use tabs.", created: DAY, tags: ["style"] }, closed: { by: expect.stringMatching(/#b$/) } },
      { draft: { title: "Indents", applies: ["src/a.ts"] }, keysInFile: undefined },
      { draft: { body: "The port was taken.\n\nFix: Ask for port 0.", kind: "pitfall", applies: ["test/**"] } },
      { draft: { title: "One queue", primitive: "decision" } },
    ],
    skipped: [{ line: 5 }],
  });
});

test.each([
  ["docs/adr/0001-x.md", true],
  ["decisions/0001-x.rst", true],
  ["DECISIONS.md", true],
  [".mulch/expertise/cli.jsonl", true],
  ["docs/adr/diagram.png", false],
  ["docs/cadr/x.md", false],
])("%s holds decisions: %s", (path, holds) => expect(isDecisionSource(path)).toBe(holds));
