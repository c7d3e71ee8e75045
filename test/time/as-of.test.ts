import fs from "node:fs";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";

async function twoValues() {
  const project = tempProject({ now: "2026-09-20T00:00:00Z" });
  const first = await project.at("2026-09-10T12:00:00Z").remember("The pool size is 10.");
  await project.at("2026-09-15T05:00:00Z").remember("The pool size is 20.");
  return { project, first };
}

test("dates, instants, spans and revisions, each saying what was meant", async () => {
  const { project, first } = await twoValues();
  const sizes = {
    "2026-09-09": [],
    "2026-09-14": [10],
    "2026-09-15": [20],
    "14 Sep 2026": [10],
    "2026-09-15T10:00+05:30": [10],
    "2026-09-15T10:30+05:30": [20],
    "7d": [10],
    yesterday: [20],
    "HEAD~1": [10],
    main: [20],
  };
  for (const [asOf, expected] of Object.entries(sizes)) {
    expect(await project.found("pool", "--as-of", asOf), asOf).toEqual(
      expected.map((size) => `The pool size is ${size}.`),
    );
  }
  expect((await project.run("search", "pool", "--as-of", "7d")).stderr).toBe("As of 2026-09-13T00:00:00.000Z.\n");
  const pacific = await project.with({ TZ: "America/Los_Angeles" }).run("search", "pool", "--as-of", "2026-09-14");
  expect(pacific).toMatchObject({
    stderr: "As of 2026-09-15T06:59:59.999Z.\n",
    stdout: expect.stringContaining("20."),
  });
  for (const args of [["memory", "list"], ["memory", "search", "pool"], ["export"]]) {
    expect(await project.json(...args, "--as-of", "2026-09-14")).toMatchObject([{ body: first.body }]);
  }
  expect((await project.json("show", first.id, "--as-of", "2026-09-14")).closed).toBeNull();
});

test("a commit of the project stands for its time", async () => {
  const { project, first } = await twoValues();
  project.at("2026-09-12T00:00:00Z").commitAll();
  project.git("tag", "v1.2");
  expect(await project.found("pool", "--as-of", "v1.2")).toEqual([first.body]);
});

test.each([
  ["2026-02-30", /not a day of the calendar/],
  ["2026-09-15x", /not a date/],
  ["03/04/2026", /ambiguous/],
  ["nonsense", /not a date, an instant, a span or a revision/],
  ["--output=x", /not a date/],
  ["", /not a date/],
])("--as-of %j is a usage error", async (asOf, cause) => {
  const project = tempProject();
  await project.out("init");
  expect(await project.run("search", "x", `--as-of=${asOf}`)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(cause),
  });
});

test("hand edits, moves and deletions resolve through history", async () => {
  const project = tempProject({ now: "2031-04-01T00:00:00Z" });
  const { path, name } = await project.at("2031-03-01T00:00:00Z").add("Zebra", "Version one.");
  const on = (day) => project.at(`2031-03-${day}T00:00:00Z`).inStore.commitAll();
  project.write({ [path]: project.read(path).replace("one", "two") });
  on("05");
  const archived = project.path(`.lerim/memory/archived/learnings/${name}.md`);
  fs.renameSync(path, archived);
  on("10");
  fs.renameSync(archived, path);
  on("15");
  fs.rmSync(path);
  const deleted = on("20");
  const expected = { "02": ["Version one."], "06": ["Version two."], 11: [], 16: ["Version two."], 21: [] };
  for (const [day, bodies] of Object.entries(expected))
    expect(await project.live("--as-of", `2031-03-${day}`), day).toEqual(bodies);
  expect(await project.live("--as-of", `${deleted}~4`)).toEqual(["Version one."]);
});

test("an edit or deletion that is not committed changes the present only", async () => {
  const { project } = await twoValues();
  const [{ path }] = await project.json("search", "pool");
  project.write({ [path]: project.read(path).replaceAll("is 20", "is 25") });
  const both = async () => [await project.live("--as-of", "2026-09-16"), await project.live("--as-of", "today")];
  expect(await both()).toEqual([["The pool size is 20."], ["The pool size is 25."]]);
  fs.rmSync(path);
  expect(await both()).toEqual([["The pool size is 20."], ["The pool size is 10."]]);
});

test("a squash or a shallow clone moves no window", async () => {
  const { project, first } = await twoValues();
  project.git("init", "-q", "../shallow");
  project.git("clone", "-q", "--depth", "1", `file://${project.path(".lerim")}`, "../shallow/.lerim");
  expect(await project.found("pool", "--as-of", "2026-09-14")).toEqual([first.body]);
  project.inStore.git("reset", "-q", "--soft", "HEAD~2");
  project.inStore.commitAll("Squashed");
  for (const clone of [project, project.in("../shallow")])
    expect(await clone.found("pool", "--as-of", "2026-09-14")).toEqual([first.body]);
});
