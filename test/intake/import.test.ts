import fs from "node:fs";
import { expect, test } from "vitest";
import { editByHand, expectHealthy, FAKE_TOKEN, tempProject } from "../support/project.js";

const adr = (n, title, date, status, text) =>
  `# ${n}. ${title}\n\nDate: ${date}\n\n## Status\n\n${status}\n\n## Decision\n\n${text}\n`;
const LOG = {
  "docs/adr/0001-use-mysql.md": adr(
    1,
    "Use MySQL",
    "2020-01-10",
    "Superseded by [2. Use Postgres](0002-use-postgres.md)",
    "Orders live in MySQL.",
  ),
  "docs/adr/0002-use-postgres.md": adr(2, "Use Postgres", "2021-06-01", "Accepted", "Orders live in Postgres."),
  "docs/adr/0003-use-mongo.md": adr(3, "Use Mongo", "2022-02-02", "Rejected", "Orders live in Mongo."),
  "docs/adr/0004-cache.md": adr(4, "Cache pages", "2022-03-03", "Accepted", "Pages are cached for an hour."),
};
const titles = async (project, ...flags) =>
  (await project.json("memory", "list", ...flags)).map(({ title }) => title).sort();

test("decision records arrive with their dates and closings, in one commit", async () => {
  const project = tempProject({
    files: { ...LOG, "docs/adr/0005-key.md": adr(5, "Key", "2022-04-04", "Accepted", FAKE_TOKEN) },
  });
  expect(await project.out("import", "docs/adr", "--dry-run")).toMatch(
    /Use MySQL \[closed\][\s\S]*skipped .*0005-key.md: .*policy[\s\S]*Would import 4 memories \(adr\)/,
  );
  expect(project.has(".lerim")).toBe(false);
  expect(await project.json("import", "docs/adr")).toMatchObject({ added: 4, closed: 2 });
  expect(project.inStore.git("rev-list", "--count", "HEAD")).toBe("3");
  expect(await titles(project)).toEqual(["Cache pages", "Use Postgres"]);
  expect(await titles(project, "--as-of", "2020-12-31")).toEqual(["Use MySQL"]);
  const [{ id, source }] = await project.json("search", "postgres");
  expect(source).toMatch(/^import:docs\/adr\/0002-use-postgres.md@/);
  expect((await project.json("history", id)).map(({ title }) => title)).toEqual(["Use MySQL", "Use Postgres"]);
  expectHealthy(project);
});

test("a second import adds nothing, revives nothing, and follows the source", async () => {
  const project = tempProject({ files: LOG });
  const [, postgres, , cache] = (await project.json("import", "docs/adr")).memories;
  await editByHand(project, postgres.id, "live in Postgres", "live in Postgres 16");
  expect(await project.json("import", "docs")).toMatchObject({ added: 0, updated: 0, closed: 0, duplicates: 4 });
  const change = (name, from, to) =>
    project.write({ [`docs/adr/${name}`]: project.read(`docs/adr/${name}`).replace(from, to) });

  change("0004-cache.md", "an hour", "a day");
  change("0003-use-mongo.md", "Rejected", "Accepted");
  expect(await project.json("import", "docs/adr")).toMatchObject({ added: 0, updated: 2 });
  expect(await project.json("search", "cached")).toMatchObject([
    { supersedes: [cache.id], body: expect.stringContaining("a day") },
  ]);

  await project.out("forget", postgres.id, "--why", "migrated");
  change("0002-use-postgres.md", "Orders", "All orders");
  change("0004-cache.md", "Accepted", "Deprecated");
  expect(await project.json("import", "docs/adr")).toMatchObject({ forgotten: 1, closed: 1 });
  expect(await titles(project)).toEqual(["Use Mongo"]);
});

test("personal notes go to the global store, undated ones take git's date, and no machine path is stored", async () => {
  const note = (name, type) =>
    `---\nname: ${name}\ndescription: About ${name}\ntype: ${type}\n---\n\n${name} matters.\n`;
  const project = tempProject();
  const source = project
    .machine("agent")
    .write({ "memory/user_role.md": note("Role", "user"), "memory/project_ci.md": note("Pipeline", "project") });
  source.at("2024-05-06T07:08:09Z").commitAll();
  fs.symlinkSync(project.path(".git/HEAD"), source.path("memory/link.md"));
  expect((await project.json("import", "../agent/memory")).skipped).toMatchObject([
    { reason: expect.stringMatching(/symlink/) },
  ]);
  expect([await titles(project, "--global"), await titles(project, "--project", ".")]).toEqual([
    ["Role"],
    ["Pipeline"],
  ]);
  expect(await project.json("export")).toMatchObject([
    { created: "2024-05-06T07:08:09.000Z", source: expect.stringMatching(/^import:memory-\w{6}\/project_ci.md@/) },
  ]);
});

test("export --all comes back with its closings, and a path with nothing readable fails", async () => {
  const [source, target] = [tempProject(), tempProject()];
  for (const size of [10, 20, 10]) await source.remember(`The pool size is ${size}.`);
  target.write({ "all.jsonl": await source.out("export", "--all"), "bad.md": "---\nnever closed" });
  for (let i = 0; i < 2; i++) await target.out("import", "all.jsonl");
  expect([await target.live(), await target.live("--all")]).toEqual([await source.live(), await source.live("--all")]);
  for (const path of ["bad.md", "missing"]) expect((await target.run("import", path)).code).toBe(1);
});
