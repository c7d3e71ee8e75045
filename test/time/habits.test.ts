import { expect, test } from "vitest";
import { difference } from "../../lib/model/record/decimal.js";
import { committed, FAKE_TOKEN, tempProject } from "../support/project.js";

test("a reading replaces the last, which the past still knows", async () => {
  const project = tempProject();
  const first = await project
    .at("2026-09-14T10:00:00Z")
    .out("habit", "recall", "0.535", "--unit", "acc", "--every", "7d", "--source", "run-0");
  expect(first).toMatch(
    /^[0-9a-f]{8}\thabit\tdue 2026-09-21T10:00:00.000Z\thabit recall stands at 0.535 acc \(run-0\)\.\n$/,
  );
  const later = project.at("2026-09-22T09:12:41Z");
  expect((await later.out("habit", "recall", "0.579", "--source", "run-1")).slice(8)).toBe(
    "\thabit\tdue 2026-09-29T09:12:41.000Z\thabit recall stands at 0.579 acc (run-1).\nwas 0.535 acc (8 days ago), now closed\n",
  );
  expect(await later.out("habit")).toBe(
    "recall  0.579 acc  +0.044 since 0.535 (8 days ago)  today  next reading in 7 days  run-1\n",
  );
  expect(await later.json("search", "recall")).toMatchObject([{ kind: "habit", value: 0.579, unit: "acc" }]);
  expect(await later.json("search", "recall", "--as-of", "2026-09-15")).toMatchObject([{ value: 0.535 }]);
  expect(await later.out("habit", "--as-of", "2026-09-15T10:00Z")).toMatch(
    /0.535 acc +first reading +yesterday +next reading in 6 days/,
  );
  expect([await later.json("due"), await later.json("memory", "list")]).toEqual([[], []]);
  expect(await project.at("2026-10-01T09:00:00Z").out("due")).toMatch(/^recall .*overdue by 2 days/);
});

test("repeats, negative values and typed digits are kept, as a series and as sheets", async () => {
  const project = tempProject({ now: "2031-03-01T00:00:00Z" });
  await project.out("habit", "drift", "-1.50", "--unit", "ms", "--source", "=1+1, a|b");
  for (const value of ["-1.50", "2"]) await project.out("habit", "DRIFT", value);
  expect(await project.out("habit", "drift")).toMatch(/^drift {2}▁▁█ {2}every 7d\n/);
  expect((await project.out("habit", "drift", "--format", "csv")).split("\n")).toEqual([
    "habit,date,value,unit,change,source",
    `drift,2031-03-01T00:00:00.000Z,-1.50,ms,,"'=1+1, a|b"`,
    "drift,2031-03-01T00:00:00.001Z,-1.50,ms,0.00,",
    "drift,2031-03-01T00:00:00.002Z,2,ms,3.50,",
    "",
  ]);
  expect(await project.out("habit", "--format", "markdown")).toContain("| -1.50 | ms |  | \\=1+1, a\\|b |");
});

test("forgetting a reading brings back the one before; --at fills in the past", async () => {
  const project = tempProject({ now: "2031-03-09T00:00:00Z" });
  await project.out("habit", "tickets", "12");
  const { id } = await project.json("habit", "tickets", "1300");
  await project.out("forget", id, "--why", "typo");
  const early = await project.json("habit", "tickets", "9", "--at", "2031-03-01");
  expect(early).toMatchObject({ live: false, at: "2031-03-01T00:00:00.000Z" });
  expect(await project.json("habit")).toMatchObject([{ value: 12, change: "+3" }]);
  await project.out("forget", early.id, "--why", "wrong board");
  expect(await project.json("habit", "tickets")).toMatchObject([{ value: 12 }]);
  expect(await project.json("history", id)).toHaveLength(3);
});

test("a new unit gives no difference, and any name is safe", async () => {
  const project = tempProject();
  await project.out("habit", "../延迟", "1200", "--unit", "ms");
  expect(await project.json("habit", "../延迟", "1.1", "--unit", "s")).toMatchObject({
    change: null,
    previous: { digits: "1200" },
  });
  expect(committed(project).every((path) => /^memory\/habits\/[a-z-]+\/[\w-]+\.jsonl$/.test(path))).toBe(true);
});

test.each([
  [["x", "1,234"], 2],
  [["x", "NaN"], 2],
  [["x", "1e999"], 2],
  [["x", "1", "--every", "0d"], 2],
  [["x", "1", "--at", "2999-01-01"], 2],
  [["x", "1", "--as-of", "7d"], 2],
  [["x", "--unit", "ms"], 2],
  [["x", "1", "--source", FAKE_TOKEN], 1],
  [["unknown"], 1],
])("habit %j is refused", async (args, code) => {
  const project = tempProject();
  expect([(await project.run("habit", ...args)).code, project.has(".lerim")]).toEqual([code, false]);
});

test.each([
  ["0.3", "0.1", "+0.2"],
  ["1", "1.25", "-0.25"],
  ["1e3", ".5", "+999.5"],
  ["9007199254740993", "9007199254740992", "+1"],
  ["-2e-3", "1e-3", "-0.003"],
])("%s less %s is %s", (after, before, expected) => expect(difference(after, before)).toBe(expected));

test("cards prints both stores' cards, and nothing writes them", async () => {
  const project = tempProject({
    files: { ".lerim/MEMORY.md": "\ufeffWe ship on Tuesdays.\r\n", "../home/.lerim/USER.md": "I use vim." },
  });
  await project.remember("Unrelated.");
  expect(await project.out("cards")).toBe(
    "== MEMORY.md (project) ==\nWe ship on Tuesdays.\n\n== USER.md (global) ==\nI use vim.\n",
  );
  expect([project.read(".lerim/MEMORY.md"), project.has(".lerim/USER.md")]).toEqual([
    "\ufeffWe ship on Tuesdays.\r\n",
    false,
  ]);
});
