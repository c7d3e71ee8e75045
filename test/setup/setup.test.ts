import fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempProject } from "../support/project.js";
import { REPOSITORY } from "../support/sandbox.js";
import { published, SHOP, withoutAgents } from "./shop.js";

const PRETTIER = join(REPOSITORY, "node_modules/prettier/bin/prettier.cjs");
const shop = (files = {}) => withoutAgents(tempProject({ files: { ...SHOP, ...files } }));
const setUp = async (project, options) => (await project.open()).setup(options);
const texts = async (project, options) =>
  (await (await project.open(options)).list({ limit: 1000 })).map(({ body }) => body).join("\n");

test("it imports, connects and recalls, and a second run changes nothing", async () => {
  const project = shop();
  project.in(project.home).write({ ".claude/history.jsonl": "" });
  const url = published(project);
  const said = await project.out("setup", "--yes");
  expect(said).toMatch(/\$ lerim about schema\/user\.proto\n.*Field numbers are never reused/);
  expect(said).toContain("Connected Claude Code.");
  expect(await texts(project)).toMatch(/whole cents/);
  expect(await texts(project)).toMatch(/stored in Postgres/);
  expect(project.git("status", "--porcelain").split("\n")).toEqual(["?? .claude/", "?? .mcp.json"]);
  expect(project.git("ls-remote", "--heads", url)).not.toContain("lerim");

  const head = project.inStore.git("rev-parse", "HEAD");
  expect(await setUp(project)).toMatchObject({ imported: { added: 0, updated: 0 }, connections: [], problems: [] });
  expect(project.inStore.git("rev-parse", "HEAD")).toBe(head);
  expect(await (await project.open()).autoSync()).toEqual({ on: false, failures: [] });
});

test("a dry run, a refusal and a missing terminal write nothing", async () => {
  const project = shop({ Dockerfile: "FROM scratch\n" });
  project.commitAll();
  expect(await project.run("setup")).toMatchObject({ code: 2, stdout: expect.stringContaining("AGENTS.md") });
  expect(await project.json("setup", "--dry-run")).toMatchObject({
    status: "dry-run",
    plan: { sources: { decisions: ["docs/adr/0001-use-postgres.md"] }, ignoreLines: [{ file: ".dockerignore" }] },
  });
  expect(await setUp(project, { confirm: async () => null })).toMatchObject({ status: "declined" });
  await expect(setUp(project, { autoSync: true })).rejects.toThrow("no remote");
  expect(project.git("status", "--porcelain", "--ignored")).toBe("");
});

test("ignored, vendored and linked files stay out", async () => {
  const project = shop({ ".gitignore": "scratch/\n", "scratch/AGENTS.md": "- A.\n", "vendor/x/AGENTS.md": "- B.\n" });
  project.in(project.home).write({ "diary.md": "- C.\n" });
  fs.symlinkSync(join(project.home, "diary.md"), project.path("GEMINI.md"));
  fs.symlinkSync("../scratch/AGENTS.md", project.path("schema/AGENTS.md"));
  fs.symlinkSync("AGENTS.md", project.path("CLAUDE.md"));
  const { plan } = await setUp(project, { dryRun: true });
  expect(plan.sources.rules).toEqual([".cursor/rules/schema.mdc", "AGENTS.md"]);
});

test.each([false, true])("an agent's own memory is shared only when that is picked: %s", async (share) => {
  const project = shop({ ".claude/agent-memory/reviewer/notes.md": "# Ports\n\nThe proxy listens on 8123.\n" });
  const folder = `.claude/projects/${project.cwd.replace(/[^a-z\d]/gi, "-")}/memory`;
  project.in(project.home).write({ [`${folder}/MEMORY.md`]: "# Notes\n\n- The staging box reboots on Sundays.\n" });
  await setUp(project, { share });
  const [shared, all] = [await texts(project, { project: project.cwd }), await texts(project)];
  for (const words of ["reboots on Sundays", "listens on 8123"]) {
    expect(all).toContain(words);
    expect(shared.includes(words)).toBe(share);
  }
});

test("a second clone gets the team's memory, and no second copy", async () => {
  const first = shop();
  const url = published(first);
  await setUp(first);
  const store = await first.open();
  await store.remember("The mirror in Oslo lags by an hour.");
  await store.remote({ origin: true });
  await store.push();

  const [second, offline] = [first.machine("second", url), first.machine("offline", url)];
  expect(await setUp(second)).toMatchObject({ plan: { team: { state: "waiting" } }, imported: { added: 0 } });
  expect(await texts(second)).toBe(await texts(first));

  offline.git("remote", "set-url", "origin", offline.path("../gone.git"));
  expect(await setUp(offline)).toMatchObject({ imported: null, problems: [expect.stringContaining("lerim pull")] });
  expect(offline.has(".lerim")).toBe(false);
});

test("a remote that never answers does not stop it", async () => {
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => server.close());
  const project = shop();
  project.git("remote", "add", "origin", `git://127.0.0.1:${server.address().port}/shop.git`);
  expect(await setUp(project)).toMatchObject({ plan: { team: { state: "unknown" } }, problems: [] });
  expect(await texts(project)).toContain("whole cents");
});

test("packagers that read only the project's ignore files get a line, once", async () => {
  const project = shop({
    "pyproject.toml": '[build-system]\nbuild-backend = "hatchling.build"\n',
    ".gitignore": "dist\r\n*.pyc",
    Dockerfile: "FROM scratch\n",
  });
  await setUp(project);
  expect((await setUp(project)).plan.ignoreLines).toEqual([]);
  expect(project.read(".gitignore")).toBe("dist\r\n*.pyc\r\n.lerim\r\n");
  expect(project.read(".dockerignore")).toBe("**/.lerim\n");
});

test("one agent's broken settings do not stop the rest", async () => {
  const project = shop({ ".mcp.json": "{" });
  project.in(project.home).write({ ".claude/history.jsonl": "", ".codex/history.jsonl": "" });
  expect(await setUp(project)).toMatchObject({
    connections: [{ agent: "codex" }],
    problems: [expect.stringContaining(".mcp.json:1")],
  });
});

test.each([
  ["that uses it", { "package.json": '{\n  "scripts": {\n    "lint": "prettier --check ."\n  }\n}\n' }],
  [
    "with settings of its own",
    { ".prettierrc": "{}\n", ".claude/settings.json": '{\n  "permissions": {\n    "allow": ["Read"]\n  }\n}\n' },
  ],
])("prettier passes after lerim has written in a project %s", async (_name, files) => {
  const project = tempProject({ files });
  project.in(project.home).write({ "notes.md": "# Queues\n\n* Retries   back off\n    * _twice_\n" });
  const store = await project.open();
  expect(await store.init({ tracked: true })).toMatchObject({ ignored: [{ file: ".prettierignore" }] });
  for (const { agent } of await store.agents()) await store.connect(agent);
  const { memory } = await store.remember("Use *one* queue for __all__ mail.", { applies: ["mail/**"] });
  await store.forget(memory.id, { why: "It was split." });
  await store.recordReading("build-seconds", "41.50");
  await store.import(join(project.home, "notes.md"));
  expect(await project.exec(process.execPath, [PRETTIER, "--check", "."])).toMatchObject({ code: 0, stderr: "" });
});

test("what lerim itself lays out suits prettier with no ignore file", async () => {
  const project = shop();
  project.in(project.home).write({ ".claude/history.jsonl": "" });
  const store = await project.open();
  expect(await store.init({ tracked: true })).toMatchObject({ ignored: [] });
  await store.setup();
  const { memory } = await store.remember("Use one queue for all mail.", { applies: ["mail/**"] });
  await store.forget(memory.id, { why: "It was split." });
  await store.recordReading("build-seconds", "41.50");
  const checked = await project.exec(process.execPath, [PRETTIER, "--check", ".lerim", ".claude", ".mcp.json"]);
  expect(checked).toMatchObject({ code: 0, stderr: "" });
});
