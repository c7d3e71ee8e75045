import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";

test("ids given the wrong way round are pointed out, and the advice undoes it", async () => {
  const project = tempProject();
  const [older, newer] = [await project.remember("Builds use make."), await project.remember("Bazel took over.")];
  expect((await project.run("supersede", newer.id, older.id)).stderr).toContain(
    `lerim restore ${newer.id.slice(0, 8)}`,
  );
  const [, advice] = /stays live: .* lerim (supersede \w+ \w+)/.exec((await project.run("restore", newer.id)).stderr);
  expect((await project.run(...advice.split(" "))).stderr).toBe("");
  expect(await project.live()).toEqual(["Bazel took over."]);
});

test("a mistyped name is said to start a habit, and a habit's name is not taken for a lost id", async () => {
  const project = tempProject();
  await project.out("habit", "latency", "1");
  expect((await project.run("habit", "latency", "2")).stderr).toMatch(/^Recorded/);
  expect((await project.run("habit", "latncy", "3")).stderr).toMatch(/^Started a new habit/);
  expect((await project.run("forget", "latncy", "--why", "typo")).stderr).toContain("`lerim habit latncy` lists");
});

test("a sparkline does not compare readings in different units", async () => {
  const project = tempProject();
  for (const reading of [["900", "--unit", "ms"], ["1", "--unit", "s"], ["2"]])
    await project.out("habit", "build", ...reading);
  expect(await project.out("habit", "build")).toMatch(/^build {2}▁█ {2}every/);
});

test("a closing is marked with the local day, on which --as-of no longer finds the claim", async () => {
  const project = tempProject({ now: "2031-03-01T00:00:00Z" }).with({ TZ: "Asia/Tokyo" });
  const { id } = await project.remember("Doomed.");
  await project.at("2031-03-04T20:00:00Z").out("forget", id, "--why", "incident-7");
  expect(await project.out("search", "doomed", "--all")).toContain("[forgotten 2031-03-05]");
  const then = (day) => project.found("doomed", "--as-of", day);
  expect([await then("2031-03-04"), await then("2031-03-05")]).toEqual([["Doomed."], []]);
});

test("an import refuses a date in the future, beyond what clocks differ by", async () => {
  const project = tempProject({
    now: "2031-03-01T20:00:00Z",
    files: { "notes/a.md": "---\ncreated: 2062-01-01\n---\nText." },
  });
  await expect(project.importLines([{ body: "Later.", created: "2062-01-01" }])).rejects.toThrow(/line 1.*future/);
  await expect(project.importLines([{ body: "Later.", expires: "soon" }])).rejects.toThrow(/line 1.*not a date/);
  expect(JSON.parse((await project.run("--json", "import", "notes")).stdout)).toMatchObject({
    added: 0,
    skipped: [{ reason: expect.stringContaining("future") }],
  });
  expect((await project.importLines([{ body: "Written in Auckland.", created: "2031-03-02" }])).added).toBe(1);
});

test("a file dated in the future does not take its successor there", async () => {
  const files = { ".lerim/memory/a.md": "---\ncreated: 2062-01-01\n---\nBuilds use make." };
  const store = await tempProject({ now: "2031-03-01T00:00:00Z", files }).open();
  const [old] = await store.list();
  const { memory } = await store.remember("Bazel took over.", { supersedes: old.id });
  expect(await store.list({ asOf: "today" })).toMatchObject([{ id: memory.id, created: "2031-03-01T00:00:00.000Z" }]);
  expect(await store.list()).toHaveLength(1);
});

test("supersede leaves the labels of both alone", async () => {
  const store = await tempProject().open();
  const old = (await store.remember("Builds use make.", { kind: "pitfall", tags: ["build"] })).memory;
  const next = (await store.remember("Bazel took over.")).memory;
  expect(await store.supersede(old.id, next.id)).toMatchObject({ kind: "pitfall", tags: ["build"] });
  expect(await store.show(next.id)).toMatchObject({ kind: "insight", tags: [] });
});

test("a bad import is listed by source and age, and forgotten at once or not at all", async () => {
  const project = tempProject({ now: "2031-03-09T00:00:00Z" });
  await project.importLines([
    { body: "Builds use make.", created: "2031-01-01" },
    { title: "Queue", body: "Jobs live in Postgres.", created: "2031-03-08" },
  ]);
  await project.remember("Tests run nightly.");
  expect(await project.live("--since", "7d")).toEqual(["Jobs live in Postgres.", "Tests run nightly."]);
  expect(await project.live("--before", "2031-03-08")).toEqual(["Builds use make."]);
  const listed = await project.out("memory", "list", "--source", "Import", "--titles");
  expect(listed).toMatch(/^\w{8} +yesterday +Queue\n\w{8} +2 months ago +Builds use make.\n$/);
  const ids = listed.match(/^\w+/gm);
  expect((await project.run("forget", ...ids, "ffffffffffff", "--why", "wrong file")).code).not.toBe(0);
  expect(await project.live()).toHaveLength(3);
  expect(await project.json("forget", ...ids, ids[0], "--why", "wrong file")).toHaveLength(2);
  expect(await project.live()).toEqual(["Tests run nightly."]);
  expect(project.inStore.git("log", "-1", "--format=%s")).toBe("Forget: 2 records");
});
