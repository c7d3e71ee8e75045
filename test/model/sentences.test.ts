import { expect, test } from "vitest";
import { sentences, wordCount } from "../../lib/model/text/sentences.js";

test.each([
  [["Pin v1.2.3 in config.yaml, e.g. Staging.", "npm reads it."]],
  [["Ask J. R. Doe at Acme Inc. Europe."]],
  [["Run `a. B? c` first!", "Then stop."]],
  [["It takes 5 ms.", "It is in C.", "The rest is Go."]],
  [['The flag is "off."', "Use ?? for defaults, etc. when unsure."]],
  [["端口是八十。", "不要改！"]],
  [["Steps:", "1. Build", "2. Ship"]],
])("%j", (parts) => {
  expect(sentences(parts.join(parts[0].endsWith(":") ? "\n" : " "))).toEqual(parts);
});

test("blank text has no sentences", () => expect(sentences(" \n\n ")).toEqual([]));

test("words are counted without lone punctuation", () => {
  expect(wordCount("Pin v1.2.3 — don't float.")).toBe(4);
  expect(wordCount("迁移工具。")).toBe(2);
});
