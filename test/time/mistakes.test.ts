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
