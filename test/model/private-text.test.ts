import { expect, test } from "vitest";
import { cuePrompt } from "../../lib/model/cues/cue-prompt.js";
import { completeDraft } from "../../lib/model/record/draft.js";
import { withoutPrivate } from "../../lib/model/text/private-text.js";

test.each([
  ["Ask <private>Ann</private> first.", "Ask first."],
  ["a<PRIVATE>b\r\nc</Private >d", "ad"],
  ['a<private why="pay">b</private>c', "ac"],
  ["a<private>b<private>c</private>d</private>e<private>f</private>g", "aeg"],
  ["a<private>b<private>c</private>d", "a"],
  ["a<private>b `</private>` c</private>d", "ad"],
  ["a ` b<private>c `d`</private>e", "a ` be"],
  ["```\nhost: <private>b</private>\n```", "```\nhost: \n```"],
])("%j is kept as %j", (text, kept) => {
  expect(withoutPrivate(text)).toBe(kept);
});

test.each([
  "Wrap it in `<private>` and `</private>`.",
  "Write ``<private>x</private>`` there.",
  "Pass <private key> or <private-ip>.",
  "A stray </private> hides nothing.",
])("%j only mentions a tag", (text) => {
  expect(withoutPrivate(text)).toBe(text);
});

test("no field of a draft, and no prompt for cues, holds private text", () => {
  const marked = "open<private>zebra</private>";
  const draft = completeDraft({
    body: marked,
    title: marked,
    kind: marked,
    source: marked,
    when: [marked],
    commands: marked,
    tags: ["a", "<private>zebra", "zebra</private>", "b"],
  });
  expect(draft).toMatchObject({ body: "open", title: "open", tags: ["a", "b"] });
  expect(JSON.stringify(draft) + cuePrompt([{ id: "a", title: marked, body: marked }], [])).not.toContain("zebra");
  expect(() => completeDraft({ body: "<private>zebra" })).toThrow(/All of the text is marked/);
});
