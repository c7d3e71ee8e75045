import { describe, expect, test } from "vitest";
import { read } from "./read.js";

const DAY = Date.UTC(2031, 2, 15);

describe("Claude Code memory", () => {
  test.each([
    ["type: feedback", { draft: { kind: "feedback" }, personal: false }],
    ["Type: User", { draft: { kind: "user" }, personal: true }],
    ["metadata:\n  type: user\n  modified: 2031-03-15T00:00:00Z", { draft: { created: DAY }, personal: true }],
  ])("%j", (keys, memory) => {
    const { formats, memories } = read({
      "a.md": `---\nname: Tabs\ndescription: Style: indents\n${keys}\n---\nUse tabs.`,
    });
    expect(formats).toEqual(["claude-memory"]);
    expect(memories).toMatchObject([{ draft: { title: "Tabs", body: "Style: indents\n\nUse tabs." } }]);
    expect(memories).toMatchObject([memory]);
  });

  const POINTERS = "# Index\n\n- [Role](user_role.md) — a night owl\n- **[CI](project_ci.md)**: slow\n";
  test.each([
    [POINTERS, "not one of them"],
    [`${POINTERS}- Ports start at 4000.`, "1 line of other text, from line 5"],
  ])("an index is skipped: %j", (index, reason) => {
    expect(read({ "MEMORY.md": index, "user_role.md": "Works late." })).toMatchObject({
      memories: [{ path: "/p/user_role.md", personal: true }],
      skipped: [{ reason: expect.stringContaining(reason) }],
    });
  });

  test("a MEMORY.md of notes is kept, less its pointers", () => {
    const notes = "- Ports start at 4000.\n- NOTES.md is generated.";
    expect(read({ "MEMORY.md": POINTERS + notes }).memories[0].draft.body).toBe(`# Index\n\n${notes}`);
  });
});

describe("Cursor rules", () => {
  test.each([
    "globs: *.ts, src/**/*.{a,b}",
    'globs: ["*.ts", "src/**/*.{a,b}"]',
    "globs: [*.ts, src/**/*.{a,b}]",
    'globs: "*.ts", "src/**/*.{a,b}"',
    "globs:\n  - *.ts\n  - src/**/*.{a,b}",
    "description:\nglobs:\n---\n---\nglobs: *.ts, src/**/*.{a,b}",
  ])("%j", (keys) => {
    expect(read({ "r.mdc": `---\n${keys}\nalwaysApply: false\n---\n# Types\nNo any.` }).memories).toMatchObject([
      { draft: { kind: "preference", body: "Types: No any.", applies: ["*.ts", "src/**/*.{a,b}"] } },
    ]);
  });

  test.each([
    ["r.mdc", "---\ndescription: Errors: how\nwe raise them\n---\n", "r: Errors: how we raise them"],
    ["api-style.MDC", "---\ndescription: \nglobs: \n---\nThrow.", "api style: Throw."],
    [".cursorrules", "Throw.", "Throw."],
    [".cursor/rules/errors/RULE.md", "Throw.", "errors: Throw."],
  ])("with no heading, %s", (path, text, body) => {
    expect(read({ [path]: text })).toMatchObject({ formats: ["cursor-rules"], memories: [{ draft: { body } }] });
  });
});

describe("markdown", () => {
  test.each([
    ["a.md", "```sh\n# not this\n```\n\n# Builds\n\nRun make.", { title: "Builds" }],
    ["build_steps.md", "Run make.\n\n## Flags\n\nNone.", { title: "build steps" }],
    ["2031-03-15-retro.md", "It went well.", { title: "retro", created: DAY }],
    [
      "a.md",
      "---\ntitle: T\ndate: 15 Mar 2031\ntags: [x, y]\nconfidence: high\n---\nB",
      { tags: ["x", "y"], created: DAY },
    ],
    ["a.md", "# Trip\n\nDate: 03/04/2031", { title: "Trip", created: undefined }],
    ["a.md", `---\ntitle: ${"word ".repeat(300)}\n---\nB`, { title: `${"word ".repeat(31)}word…` }],
    [
      "Refunds.md",
      "---\naliases: [Chargebacks]\n---\n## Prerequisites\n\nA receipt.",
      { title: "Refunds", tags: ["Chargebacks"] },
    ],
    ["a.md", "# Import\n\nData: 3 tables", { created: undefined }],
  ])("%s: %j", (path, text, draft) => {
    expect(read({ [path]: text })).toMatchObject({ formats: ["markdown"], memories: [{ draft }] });
  });

  test.each([
    ["---\narchived: true\n---\nOld.", true],
    ["---\nstatus: superseded\n---\nOld.", true],
    ["# Launch\n\nStatus: cancelled", false],
  ])("%j closed: %s", (text, isClosed) => expect(Boolean(read({ "a.md": text }).memories[0].closed)).toBe(isClosed));

  test.each([
    ["a.md", "", "empty"],
    ["a.md", "---\ntitle: T\n---\n", "no text"],
    ["a.md", Buffer.from("\ufeff# Hi", "utf16le"), "UTF-8"],
    ["a.md", "---js\n{}\n---\nB", "YAML"],
    ["a.md", "---\ndate: 03/04/2031\n---\nB", "ambiguous"],
    ["a.md", "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs", "conflict"],
    ["a.org", "Title\n=====", "--from"],
  ])("%s is skipped, and blocks no other: %j", (path, text, reason) => {
    expect(read({ [path]: text, "b.md": "Fine." })).toMatchObject({
      memories: [{ path: "/p/b.md" }],
      skipped: [{ path: `/p/${path}`, reason: expect.stringContaining(reason) }],
    });
  });
});
