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
  expect(await project.json("import", "docs/adr")).toMatchObject({ added: 4, closed: 1 });
  expect(project.inStore.git("rev-list", "--count", "HEAD")).toBe("3");
  expect(await titles(project)).toEqual(["Cache pages", "Rejected: Use Mongo", "Use Postgres"]);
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
  expect((await project.json("import", "../agent/memory", "--share")).skipped).toMatchObject([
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

test("a closing's reason is kept whole or refused", async () => {
  const project = tempProject();
  const line = (length) => ({ body: `Reason of ${length}.`, closed: { why: "w".repeat(length) } });
  await project.importLines([line(2000)]);
  expect((await project.json("export", "--all"))[0].closed.why).toHaveLength(2000);
  await expect(project.importLines([line(2001)])).rejects.toThrow(/line 1.*2000 characters/);
});

test("export --all comes back with its closings, and a path with nothing readable fails", async () => {
  const [source, target] = [tempProject(), tempProject()];
  for (const size of [10, 20, 10]) await source.remember(`The pool size is ${size}.`);
  target.write({ "all.jsonl": await source.out("export", "--all"), "bad.md": "---\nnever closed" });
  for (let i = 0; i < 2; i++) await target.out("import", "all.jsonl");
  expect([await target.live(), await target.live("--all")]).toEqual([await source.live(), await source.live("--all")]);
  for (const path of ["bad.md", "missing"]) expect((await target.run("import", path)).code).toBe(1);
});

test("a record that only its successor closed is reopened when the successor is rejected", async () => {
  const successor = (status) => ({
    "adr/0002-b.md": adr(2, "Use NATS", "2021-01-15", `${status}\n\nSupersedes ADR-0001`, "Events go by NATS."),
  });
  const project = tempProject({
    files: { "adr/0001-a.md": adr(1, "Use Kafka", "2020-01-15", "Accepted", "By Kafka."), ...successor("Accepted") },
  });
  await project.out("import", "adr");
  expect(await titles(project)).toEqual(["Use NATS"]);
  await project.write(successor("Rejected")).out("import", "adr");
  expect(await titles(project)).toEqual(["Rejected: Use NATS", "Use Kafka"]);
  expect(await project.json("import", "adr")).toMatchObject({ added: 0, updated: 0, closed: 0 });
});

test("an MCP memory file keeps its order, and a second import follows its entities", async () => {
  const graph = (hour) =>
    ["Zed", "Billing", "Ana"]
      .map((name) => ({ type: "entity", name, observations: [name === "Billing" ? `Runs at ${hour}` : "A person"] }))
      .map((entity) => JSON.stringify(entity))
      .join("\n");
  const project = tempProject({ files: { "kb/memory.json": graph(2), "kb/package.json": "{}" } });
  expect(await project.json("import", "kb")).toMatchObject({ formats: ["mcp-memory"], added: 3, skipped: [] });
  expect((await project.json("export")).map(({ title }) => title)).toEqual(["Zed", "Billing", "Ana"]);
  project.write({ "kb/memory.json": graph(3) });
  expect(await project.json("import", "kb")).toMatchObject({ added: 0, updated: 1, duplicates: 2 });
  expect(await project.found("billing")).toEqual(["- Runs at 3"]);
});

test("of a store only memory/ is read, and a later move to its archive is followed", async () => {
  const note = "---\ntitle: Pin Node\n---\nFloating versions broke the build.";
  const project = tempProject({
    files: {
      "old/memory/learnings/20260301-pin.md": note,
      "old/memory/summaries/20260301/090000/chat.md": "---\ntitle: Chat\n---\nWe talked.",
      "old/workspace/run/notes.md": "Scratch.",
      "old/index/sessions.jsonl": '{"body": "Indexed."}',
    },
  });
  expect(await project.json("import", "old")).toMatchObject({
    memories: [
      { title: "Pin Node", scope: "project" },
      { title: "Chat", scope: "global" },
    ],
    skipped: [],
  });
  project.remove("old/memory/learnings");
  project.write({ "old/memory/archived/learnings/20260301-pin.md": note });
  expect(await project.json("import", "old")).toMatchObject({ added: 0, closed: 1 });
  expect(await titles(project)).toEqual([]);
});

test("one folder of a store arrives with the closings that lie outside it", async () => {
  const [source, target] = [tempProject(), tempProject()];
  await source.out("forget", (await source.remember("Builds run on Fridays.")).id, "--why", "moved");
  await source.remember("The logo is green.");
  await source.add("Elsewhere", "Not asked for.", "--primitive", "decision");
  expect(await target.json("import", source.path(".lerim/memory/learnings"))).toMatchObject({ added: 2, closed: 1 });
  expect(await target.live()).toEqual(["The logo is green."]);
});
