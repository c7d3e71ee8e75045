import { expect, test } from "vitest";
import { joinDocument, readDocument } from "../../../lib/model/format/front-matter.js";

test.each([
  "Plain text.",
  "",
  "Ends with a line end.\n",
  "---\nstatus: archived\n---\nNot front matter.",
  "---js\n{ ran: (() => { throw new Error('ran'); })() }\n---",
])("the body %j is written as it is, and read back", (body) => {
  const text = joinDocument(["id: 0123", "tags:", "  - a # kept"], body);

  expect(text).toBe(`---\nid: 0123\ntags:\n  - a # kept\n---\n\n${body}\n`);
  expect(readDocument(text).body).toBe(body.trim());
});
