import { expect, test } from "vitest";
import { splitRules } from "../../../lib/model/importers/rules/split.js";

const LONG = "word ".repeat(70).trim();

test.each([
  ["a lead-in", "## Git\n\nNever:\n\n- rebase\n- amend", ["Git: Never: rebase", "Git: Never: amend"]],
  ["a bold label", "**Avoid**\n- globals", ["**Avoid**: globals"]],
  ["a statement above a list", "We use Go.\n- Wrap errors.", ["We use Go.", "Wrap errors."]],
  [
    "short nested items",
    "- Logs:\n  - no names\n  - no keys\n- Be brief.",
    ["Logs:\n- no names\n- no keys", "Be brief."],
  ],
  ["long nested items", `- Never\n  - a ${LONG}\n  - b ${LONG}`, [`Never: a ${LONG}`, `Never: b ${LONG}`]],
  [
    "lost indents",
    "- Be brief.\n- Avoid nesting by:\n- returning early",
    ["Be brief.", "- Avoid nesting by:\n- returning early"],
  ],
  ["a numbered label", "2. Stack\n\n- Vite", ["Stack: Vite"]],
  ["a numbered label of a paragraph", "3. Folders\n\nUse kebab case.", ["Folders\n\nUse kebab case."]],
  ["a remark on code", "```\nmake\n```\n\nThis builds it.", ["```\nmake\n```\n\nThis builds it."]],
  ["trailing spaces", "- Logs: \n  - no keys \n\nBe  \nbrief.", ["Logs:\n- no keys", "Be\nbrief."]],
  ["steps", "To release:\n1. Tag.\n2. Push.", ["To release:\n1. Tag.\n2. Push."]],
  [
    "code",
    "Run:\n\n```\n# not a heading\n- x\n```\n\nThen rest.",
    ["Run:\n\n```\n# not a heading\n- x\n```", "Then rest."],
  ],
  ["a table", "# Ports\n| a | b |\n|-|-|\n| 1 | 2 |", ["Ports:\n\n| a | b |\n|-|-|\n| 1 | 2 |"]],
  ["plain lines", "Be kind.\nBe brief.\nBe exact.\nBe done.", ["Be kind.", "Be brief.", "Be exact.", "Be done."]],
  ["a heading alone", "## Never push to main\n## Tests\nRun them.", ["Never push to main", "Tests: Run them."]],
  ["comments and includes", "<!-- - old rule -->\n\n@AGENTS.md", []],
])("%s", (_name, text, bodies) => {
  expect(splitRules(text, 1, "").map(({ body }) => body)).toEqual(bodies);
});
