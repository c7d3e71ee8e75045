import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const METHOD = String.raw`\s*\.(?:attempt|bytes|text|list|ask|detach)\(`;
/** One of Git's methods, called on something named git or given a list of arguments. */
const RAW_GIT = new RegExp(String.raw`git(?:\([^()]*\))?\)*${METHOD}|${METHOD}\s*\[`, "i");

function filesThatRunGit(layer) {
  const folder = fileURLToPath(new URL(`../../lib/${layer}`, import.meta.url));
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts") && RAW_GIT.test(fs.readFileSync(join(folder, path), "utf8")));
}

test("only storage spells out git commands", () => {
  expect(filesThatRunGit("operations")).toEqual([]);
  expect(filesThatRunGit("storage")).toContain(join("git", "refs.ts"));
});
