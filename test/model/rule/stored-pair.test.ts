import { expect, test } from "vitest";
import { judge, ownPairs } from "../../bench/pairs.js";

test.each([
  ["The default fuse is Borda.", "The default fuse is CombMNZ.", "replaces"],
  ["Timeout: 3s", "Timeout: 5s", "replaces"],
  ["**Test timeouts**: Default 3s", "**Test timeouts**: Default 5s", "replaces"],
  ["The frontend is React.", "The frontend is Vite.", "may-replace"],
  ["The database is Postgres.", "The database is Aurora.", "may-replace"],
  ["The linter runs on commit.", "The linter now runs on push.", "may-replace"],
  ["The upload limit is 5 Mb.", "The upload limit is 5 MB.", "may-replace"],
  ["Run `npm run check` first.", "Run `pnpm check` first.", "may-replace"],
  ["PRs target `canary`.", "PRs target `main`.", "may-replace"],
  ["Oil it. Wipe it. Hang it in the shed.", "Oil it. Wipe it. Hang it in the barn.", "may-replace"],
  ["Oil it. Wipe it. Hang it up.", "Oil it. Wipe it. Hang it up. Lock the shed.", "unrelated"],
  ["Pack for every trip up the hill: a map", "Pack for every trip up the hill: dry socks", "unrelated"],
  ["`make hay` - Cut the top field", "`make silage` - Cut the low field", "unrelated"],
  ["Use npm.", "Use pnpm.", "may-replace"],
  ["Mind tabs.", "Mind quotes.", "unrelated"],
  ["Oil the chain before a ride.", "Before a ride, always oil the chain.", "unrelated"],
  ["Shard 1 was rebuilt.", "Shard 2 was rebuilt.", "unrelated"],
  ["The stall sells tea.", "The stall sells rice.", "unrelated"],
  ["The north pump draws 2 A.", "The south pump draws 3 A.", "unrelated"],
])("%s, then %s: %s", (older, newer, verdict) => {
  expect(judge(older, newer)).toBe(verdict);
});

test.each([
  ["other places", { applies: ["api/**"] }, { applies: ["web/**"] }, "unrelated"],
  ["a narrower place", {}, { applies: ["web/**"] }, "may-replace"],
  ["other tags", { tags: ["api"] }, { tags: ["web"] }, "unrelated"],
  ["a shared tag", { tags: ["api", "net"] }, { tags: ["net"] }, "replaces"],
  ["tags on one alone", { tags: ["api"] }, { tags: [] }, "replaces"],
  ["other cited files", { cites: [{ path: "a.ts" }] }, { cites: [{ path: "b.ts" }] }, "unrelated"],
  ["another branch", {}, { branch: "try" }, "may-replace"],
  ["one branch", { branch: "try" }, { branch: "try" }, "replaces"],
  ["one imported file", { source: "import:A.md#x@01" }, { source: "import:A.md#y@02" }, "unrelated"],
  ["two imported files", { source: "import:A.md#x@01" }, { source: "import:B.md#x@02" }, "replaces"],
  ["a transcript", { source: "cli" }, { source: "sync:1" }, "may-replace"],
])("a new value from %s", (_, older, newer, verdict) => {
  expect(judge({ ...older, body: "The port is 3001." }, { ...newer, body: "The port is 5173." })).toBe(verdict);
});

test("a numbered event closes no other", () => {
  expect(judge("Call 1 ran.", "Call 2 ran.")).not.toBe("replaces");
});

test("two texts under one title are in doubt, unless they sum up conversations", () => {
  const [older, newer] = ["We ship in May.", "A beta comes first."].map((body) => ({ title: "Launch plan", body }));
  expect(judge(older, newer)).toBe("may-replace");
  expect(judge({ ...older, primitive: "summary" }, { ...newer, primitive: "summary" })).toBe("unrelated");
});

test("no true claim closes, and nearly every rewrite is noticed", () => {
  const judged = ownPairs().map((pair) => ({ ...pair, verdict: judge(pair.old, pair.new) }));
  expect(judged.filter(({ want, verdict }) => want === "keep" && /replaces|duplicate/.test(verdict))).toEqual([]);
  const rewrites = judged.filter(({ want }) => want === "close");
  expect(rewrites.filter(({ verdict }) => verdict.includes("replace")).length / rewrites.length).toBeGreaterThan(0.95);
});
