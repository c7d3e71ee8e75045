import { expect, test } from "vitest";
import { completeDraft } from "../../lib/model/record/draft.js";
import type { Draft } from "../../lib/model/record/records.js";
import { splitTags } from "../../lib/model/record/tags.js";

test("defaults are applied and text is tidied", () => {
  expect(completeDraft({ body: " One.\r\nTwo. ", tags: ["a", " a ", "", "b"] })).toEqual({
    title: "One.",
    body: "One.\nTwo.",
    primitive: "learning",
    kind: "insight",
    confidence: 0.7,
    tags: ["a", "b"],
  });
});

test.each<[Draft, string]>([
  [{ body: "The queue is NATS. It is small." }, "The queue is NATS. It is small."],
  [{ body: "# Queues in C#\n\nText." }, "Queues in C#"],
  [{ body: "word ".repeat(99) }, `${"word ".repeat(32).trim()}…`],
  [{ body: "x", title: "two\n lines" }, "two lines"],
  [{ body: "x", title: "t".repeat(300) }, "t".repeat(300)],
])("title %#", (draft, title) => expect(completeDraft(draft).title).toBe(title));

test.each<[unknown, string]>([
  [null, "usage"],
  [{ body: " " }, "usage"],
  [{ body: 7 }, "usage"],
  [{ body: "a\0" }, "usage"],
  [{ body: "a\ud800" }, "usage"],
  [{ body: "a", confidence: Number.NaN }, "usage"],
  [{ body: "a", primitive: "toString" }, "usage"],
  [{ body: "a", tags: "b" }, "usage"],
  [{ body: "a", created: 1e20 }, "usage"],
  [{ body: "é".repeat(128 * 1024 + 1) }, "size"],
  [{ body: "a", title: "t".repeat(1001) }, "size"],
])("bad draft %# is refused", (draft, code) => {
  expect(() => completeDraft(draft as Draft)).toThrow(expect.objectContaining({ code }));
});

test.each(["title", "body", "kind", "source", "tags"])("a credential in the %s is refused and not shown", (field) => {
  const token = `ghp_${"q7Zk2V".repeat(6)}`;
  expect(() => completeDraft({ body: "a", [field]: field === "tags" ? [token] : token })).toThrow(
    expect.objectContaining({
      code: "policy",
      message: `Refused (policy): there is a credential (GitHub token) in the ${field}.`,
    }),
  );
});

test("tags split on commas, not on spaces", () => {
  expect(splitTags(" ci, C# rocks #1,,ci ")).toEqual(["ci", "C# rocks #1"]);
});
