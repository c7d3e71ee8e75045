import { describe, expect, test } from "vitest";
import { read } from "./read.js";

const TEXT = "## Context\n\nMail is slow.\n\n## Decision\n\nQueue it.\n";
const adr = (head: string, title = "1. Queue mail"): string => `# ${title}\n\n${head}\n\n${TEXT}`;
const status = (text: string): string => `## Status\n\n${text}`;
const OLD = "adr/0001-queue-mail.md";
const NEW = "adr/0002-send-at-once.md";
const first = (old: string, successor = "Status: Accepted") =>
  read({ [OLD]: old, [NEW]: adr(successor, "2. Send at once") }).memories[0];
const DAY = Date.UTC(2031, 2, 15);

describe("where the status and the date are written", () => {
  test.each([
    ["adr-tools", adr("Date: 2031-03-15\n\n## Status\n\nRejected")],
    ["MADR 2", adr("* Status: rejected\n* Deciders: Ana\n* Date: 2031-03-15")],
    ["MADR 3 and 4", `---\nstatus: "rejected"\ndate: 2031-03-15\n---\n${adr("")}`],
    ["bold labels", adr("- **Status:** ❌ Rejected\n- __Date__: `2031-03-15`")],
    ["a quote", adr("> **STATUS**: REJECTED  \n> **DATE**: 2031-03-15")],
    ["one line", adr("**Date:** 2031-03-15 · **Status:** Rejected")],
    ["one line of sentences", adr("Date: 2031-03-15. Status: Rejected.")],
    ["one line after another label", adr("Owner: Ana | Date: 2031-03-15 | Status: Rejected")],
    ["lower-case lines", adr("date: 2031-03-15\nstatus: rejected")],
    ["rows", adr("| Field | Value |\n|---|---|\n| **Status** | Rejected |\n| Date | 2031-03-15 |")],
    ["rows with no header", adr("| Status | Rejected |\n|:--|:--|\n| Date: | 2031-03-15 |")],
    ["columns", adr("| Date | Author | Status |\n|---|---|---|\n| 2031-03-15 | Ana | Rejected |")],
    ["columns with no edges", adr("Status | Date\n--- | ---\nRejected | 2031-03-15")],
    ["a metadata section", adr("## Metadata\n\n- Status: Rejected\n- Date: 2031-03-15")],
    ["sections", adr("## Date\n\n2031-03-15\n\n### 1. Status:\n\n*Rejected*")],
    ["headings", adr("## Status: Rejected\n\n## Date: 2031-03-15")],
    ["labels on their own lines", adr("**Status**\n\nRejected\n\n**Date**\n2031-03-15")],
    ["underlined headings", `Queue mail\n===\n\nDate: 2031-03-15\n\nStatus\n------\nRejected\n\n${TEXT}`],
    ["a status at the end", `${adr("Date: 2031-03-15")}\n${status("Rejected")}`],
    ["a bare date under the title", adr(`2031-03-15\n\n${status("Rejected")}`)],
    ["a dated status", adr(status("Rejected (2031-03-15)"))],
    ["a history", adr(status("- 2031-03-15: Proposed\n- 2031-04-20: Rejected"))],
    ["a changelog", adr(`## Changelog\n\n* 2031-03-15: First draft\n\n${status("Rejected")}`)],
    ["German", adr("Datum: 15. März 2031\n\n## Status\n\nAbgelehnt")],
    ["no-break spaces", adr("Date:\u00a015\u00a0March\u00a02031\n\n##\u00a0Status\n\nRejected")],
    ["a BOM and CRLF", `\ufeff${adr("Date: 2031-03-15\n\n## Status\n\nRejected").replaceAll("\n", "\r\n")}`],
  ])("%s", (_name, text) => {
    expect(first(text)).toMatchObject({
      draft: { title: "Rejected: Queue mail", status: "rejected", primitive: "decision", created: DAY },
      closed: undefined,
    });
  });
});

describe("dates", () => {
  test.each([
    "2031/3/15",
    "15/03/2031",
    "03/15/2031",
    "15. 3. 2031",
    "15th of March, 2031",
    "Saturday, March 15, 2031",
    "15-Mar-2031",
    "2031-Mar-15",
    "15 de marzo de 2031",
    "2031年3月15日",
    "2031‑03‑15",
    "20310315",
    "[2031-03-15] <!-- optional -->",
    "2031-03-15 (revised 2032-01-20)",
  ])("%s", (date) => expect(first(adr(`Date: ${date}`)).draft.created).toBe(DAY));

  test.each([
    ["March 2031", Date.UTC(2031, 2)],
    ["2031-03", Date.UTC(2031, 2)],
    ["TBD", undefined],
    ["YYYY-MM-DD", undefined],
  ])("%s is %s", (date, created) => expect(first(adr(`Date: ${date}`)).draft.created).toBe(created));

  test.each([
    ["03/04/2031", "ambiguous"],
    ["03.04.2031 (draft)", "ambiguous"],
    ["15/03/31", "not a date"],
    ["2031-02-30", "not a day"],
  ])("%s is reported, and not guessed at", (date, cause) => {
    expect(read({ [OLD]: adr(`Date: ${date}`) })).toMatchObject({
      memories: [],
      skipped: [{ line: 3, reason: expect.stringContaining(cause) }],
    });
  });

  test("an ambiguous date in the status is reported when there is no other", () => {
    expect(read({ [OLD]: adr(status("Accepted on 03/04/2031")) }).skipped[0].reason).toContain("ambiguous");
  });

  test.each([
    ["Deprecated since 15 March 2031", DAY],
    ["Accepted 2030-01-20, superseded on 2031-03-15", DAY],
    ["Accepted 2030-01-20, then superseded", undefined],
  ])("the closing in %s", (text, at) => expect(first(adr(status(text))).closed).toMatchObject({ at }));
});

test.each([
  ["ADR-0001: Queue mail", "Queue mail"],
  ["ADR 1 — Queue mail", "Queue mail"],
  ["[ADR001] Queue mail", "Queue mail"],
  ["ADR: Queue mail", "Queue mail"],
  ["0001 Queue mail", "Queue mail"],
  ["1 Queue mail", "Queue mail"],
  ["**1. Queue mail**", "Queue mail"],
  ["Architecture Decision Record (ADR): Queue mail", "Queue mail"],
  ["ADR-0001", "queue mail"],
  ["404 documents are static", "404 documents are static"],
  ["1.2 is the oldest TLS", "1.2 is the oldest TLS"],
  ["12-factor settings", "12-factor settings"],
  ["Decision tables for pricing", "Decision tables for pricing"],
  ["ADR tooling", "ADR tooling"],
])("the title of %s", (heading, title) => expect(first(adr("", heading)).draft.title).toBe(title));

describe("closings", () => {
  test.each([
    status("Superseded by [2. Send at once](0002-send-at-once.md)"),
    status("Accepted\n\nSuperceded by [Read-only parts](./0002-send-at-once.html#top)"),
    status("Supersedes [0. Older](0000-older.md)\nSuperseded by [2. Renamed](0002-old-name.md)"),
    status("~~Accepted~~ Superseded by ADR-2"),
    status("Accepted (superseded by ADR 0002)"),
    status("Superseded by\n[it](0002-send-at-once.md)"),
    status("Superseded by:\n\n- ADR-0002"),
    status("Superseded on 2031-01-20 by [[0002-send-at-once]]. Kept only as a note."),
    status("Deprecated in favour of 0002-send-at-once.md"),
    status("This decision has been replaced by #2."),
    "Status: superseded by 2",
    ":::note Old\n\nThis ADR has been superseded by [ADR002](./0002-send-at-once.md) and\nis kept as it was.\n\n:::",
    status("Deprecated (2031-01-20)\n\n**Superseded by**:\n- [Later](0002-send-at-once.md) — faster"),
    "Status: Superseded\nSuperseded-by: 0002",
    "> ⚠️ **Superseded by ADR-0002**\n\nStatus: Accepted",
    "Status: Accepted\n\n## Links\n\n* Superseded by [ADR-0002](0002-send-at-once.md)",
  ])("closed and linked: %j", (head) => expect(first(adr(head)).closed?.by).toBe(`/p/${NEW}`));

  test.each([
    "Status: Deprecated",
    "Status: Withdrawn because only one team wants it",
    "Status: Withdrawn",
    "> **이 결정은 2031-03-15에 대체되었다.**",
    "Status: Superseded by ADR-0099",
    "Status: Superseded by [ADR-0002](https://example.com/other/0002-theirs.md)",
    "Status: Superseded, 2 March 2031",
    status("- [ ] Accepted\n- [x] Deprecated"),
  ])("closed with no successor: %j", (head) => {
    expect(first(adr(head)).closed).toMatchObject({ why: expect.any(String), by: undefined });
  });

  test.each([
    status("Proposed"),
    status("Partly superseded"),
    status("Superseded by ADR-0002, though the retry rule still holds"),
    status("Accepted\n\nOne of: proposed, accepted, rejected, superseded"),
    status("Superseded in part by ADR-0002"),
    status("Superseded (partially) by ADR-0002"),
    status("Superseded by ADR-0002 (retries only)"),
    status("Accepted. This is partially\nsuperseded by ADR-0002"),
    status("Accepted; the retry rule is superseded by ADR-0002"),
    status("Accepted — superseded by ADR-0002 for newsletters"),
    status("Accepted\n\nAmended by [2. Send at once](0002-send-at-once.md)"),
    status("Accepted. Rejected options are below."),
    status("Accepted\n\nRejected: polling, cron"),
    status("Proposed | Accepted | Deprecated | Superseded"),
    status("- 2030-01-20: Rejected\n- 2031-03-15: Accepted"),
    status("- [x] Accepted\n- [ ] Rejected"),
    status("Accepted <!-- or\nRejected\n-->"),
    status("Accepted\n\n```\nSuperseded by ADR-0002\n```"),
    "```md\nStatus: Rejected\n```",
    "Status: Accepted\nSuperseded by: N/A",
    "Status: Accepted\nSuperseded by: —",
    "Status: Accepted\nSuperseded by: (none yet)",
    "Status: Accepted\nSuperseded by: [ADR-XXXX if any]",
    "Status: Accepted\nSuperseded by:\nOwner: Ana",
    "Status: Partially superseded\nSuperseded by: ADR-0002",
    "## Options\n\n### Polling\n\nStatus: Rejected",
    "## Options\n\n### Polling\n\n#### Status\n\nRejected",
  ])("live: %j", (head) =>
    expect(first(adr(head))).toMatchObject({ draft: { title: "Queue mail" }, closed: undefined }),
  );

  test.each([
    ["Accepted", status("Accepted\n\nSupersedes [1. Queue mail](0001-queue-mail.md)"), true],
    ["Accepted", "Status: Accepted (supersedes ADR-1)", true],
    ["Accepted", "Supersedes: ADR-0001 (Queue mail)", true],
    ["Superseded", "Supersedes: ADR-0001, whose queue was too slow", true],
    ["Accepted", "Supersedes: ADR-0001 §2", false],
    ["Accepted", "Supersedes: the retry rule of ADR-0001", false],
    ["Accepted", "Status: Accepted, partially supersedes ADR-0001", false],
    ["Accepted", status("Accepted\n\nDoes not supersede ADR-0001"), false],
    ["Accepted", "Status: Proposed\nSupersedes: ADR-0001", false],
    ["Accepted", "Status: Rejected\nSupersedes: ADR-0001", false],
    ["Partly superseded", "Supersedes: ADR-0001", false],
  ])("%s, and its successor says %j", (own, successor, isClosed) => {
    expect(first(adr(`Status: ${own}`), successor).closed?.by).toBe(isClosed ? `/p/${NEW}` : undefined);
  });

  test("a number names a record of the same log, by its file's name before its heading", () => {
    const { memories } = read({
      "a/adr/superseded/0001-x.md": adr("Status: Superseded by ADR-2"),
      "a/adr/0003-copy.md": adr("", "2. Copied heading"),
      "a/adr/0002-y/README.md": adr(""),
      "b/adr/0001-z.md": adr("Status: Superseded by ADR-2"),
    });
    expect(memories.map(({ closed }) => closed?.by)).toEqual(["/p/a/adr/0002-y/README.md", ...Array(3)]);
  });
});

test("templates and indexes are skipped, and a decision about templates is not", () => {
  const { memories, skipped } = read({
    "log/0000-template.md": adr(""),
    "log/0001-template-engine.md": adr(""),
    "log/0002-plain.md": "# Plain\n\nNo sections.",
    "log/new.md": adr("", "{short title}"),
    "log/README.md": "# Decisions\n\n- [One](0001-template-engine.md)",
  });
  expect(memories.map(({ path, draft }) => [path, draft.primitive])).toEqual([
    ["/p/log/0001-template-engine.md", "decision"],
    ["/p/log/0002-plain.md", "decision"],
  ]);
  expect(skipped.map(({ reason }) => /template|index/.exec(reason)?.[0])).toEqual(["template", "template", "index"]);
});

test("a status in front matter stays in sight", () => {
  expect(first(`---\nstatus: proposed\n---\n${adr("")}`).draft.body).toMatch(/\nStatus: proposed$/);
});
