import fs from "node:fs";
import { expect, test } from "vitest";
import { openSession } from "../../lib/operations/core/session.js";
import { eraseHistory } from "../../lib/operations/purge/erase-history.js";
import { markersIn, wasPurged } from "../../lib/operations/purge/markers.js";
import { openRepository } from "../../lib/storage/git/repository.js";
import { currentSnapshot } from "../../lib/storage/snapshot/current.js";
import { expectHealthy, holdLock, tempProject, twoClones } from "../support/project.js";
import { traces } from "./traces.js";

const SECRET = "The Zanzibar merger closes in March, and the board must not hear of it before the audit.";
const YES = { yes: true };
const locationOf = ({ cwd, env }) => openSession({ cwd, env }).target;
const bodies = async (store, options) => (await store.list(options)).map(({ body }) => body).sort();
const on = (project, day) => project.at(`2031-03-${day}T09:00:00Z`).open();

test("the text goes from everywhere, and the rest of history stays", async () => {
  const project = tempProject();
  const old = (await (await on(project, "01")).remember("Plans are open.")).memory;
  const untouched = project.inStore.git("rev-parse", "HEAD");
  const secret = (await (await on(project, "03")).remember(SECRET, { supersedes: [old.id] })).memory;
  const store = await on(project, "05");
  await store.edit(secret.id, { text: SECRET.replace("March", "Quokkamonth") });
  const other = (await store.remember("Lunch is at noon.")).memory;
  await store.forget(other.id, { why: `see: ${SECRET}` });
  const next = (await store.remember("Nothing is planned.", { supersedes: [secret.id] })).memory;
  const copy = (await store.restore(secret.id)).memory;
  await store.refreshPage("context-brief");
  await store.report();
  project.inStore.git("tag", "-a", "-m", SECRET, "v1");
  project.inStore.git("gc", "-q");
  project.write({ ".lerim/README.md": "Stashed.\n", [`.lerim/workspace/edit-${secret.id.slice(0, 8)}-1.md`]: SECRET });
  project.inStore.git("stash");
  const log = () => project.inStore.git("log", "--reverse", "--format=%an %ae %at %cn %ct");
  const before = log();

  const [{ records }] = await (await on(project, "09")).purge(secret.id, YES);

  expect(records.map(({ type }) => type)).toEqual(["memory", "memory", "reason"]);
  expect(records[1]).toEqual({ id: copy.id, type: "memory", copy: true });
  expect(traces(project, "zanzibar", "quokkamonth", "the board")).toEqual([]);
  expect(log().startsWith(before)).toBe(true);
  expect(project.inStore.git("rev-list", "HEAD")).toContain(untouched);
  expect(project.inStore.git("log", "--format=%s", "v1")).toContain("Lunch is at noon.");
  expect(project.inStore.git("show", "stash@{0}:README.md")).toBe("Stashed.");
  const after = await on(project, "10");
  expect(await bodies(after)).toEqual([next.body]);
  expect(await bodies(after, { asOf: "2031-03-02" })).toEqual([old.body]);
  expect(await bodies(after, { asOf: "2031-03-04" })).toEqual([]);
  await expect(after.show(secret.id.slice(0, 8))).rejects.toThrow(/was purged at 2031-03-09.* by lerim/);
  expect((await after.diff("HEAD~1")).purged.map(({ id }) => id)).toContain(secret.id);
  expect(await after.check()).toMatchObject({ errors: [], warnings: [] });
  expect(await after.history(next.id)).toHaveLength(1);
  expectHealthy(project);
  const snapshot = await currentSnapshot(locationOf(project));
  expect([SECRET, SECRET.toUpperCase(), next.body].map((body) => wasPurged(snapshot, { body }))).toEqual([
    true,
    true,
    false,
  ]);
});

test("without --yes it lists what it would touch, and forget points to it", async () => {
  const project = tempProject();
  const { id } = await project.remember(SECRET);
  expect((await project.run("forget", id, "--why", "a slip")).stderr).toMatch(/History keeps the text.*lerim purge/);
  const head = project.inStore.git("rev-parse", "HEAD");
  const { code, stderr } = await project.run("purge", id);
  expect([code, project.inStore.git("rev-parse", "HEAD")]).toEqual([2, head]);
  expect(stderr).toMatch(/2 files and rewrite 2 commits[\s\S]*memory\/tombstones[\s\S]*--yes/);
  expect(await project.out("purge", id, "--yes")).toContain(`purged ${id.slice(0, 8)}`);
  expect(await project.out("purge", id, "--yes")).toContain("rewrote 0 commits");
  expect(traces(project, "zanzibar")).toEqual([]);
});

test("another clone makes the same commits, and a second run changes none", async () => {
  const project = tempProject();
  const store = await project.open();
  const [first, second] = [await store.remember(SECRET), await store.remember("Quokkas are kept in the cellar.")];
  project.inStore.git("checkout", "-q", "-b", "side", "HEAD~");
  await store.forget(first.memory.id, { why: "a slip" });
  project.inStore.git("checkout", "-q", "main");
  project.inStore.git("merge", "-q", "side", "-m", "Merge");
  const clone = project.in("../clone");
  fs.cpSync(project.cwd, clone.cwd, { recursive: true });
  await (await clone.open()).remember("Not pushed yet.");
  await store.purge(first.memory.id, YES);
  await store.purge(second.memory.id, YES);

  const [ours, theirs] = await Promise.all([project, clone].map((each) => openRepository(locationOf(each))));
  const markers = await markersIn(ours.git, ours.head);
  const erased = (await eraseHistory(theirs, [theirs.head], markers)).get(theirs.head);
  expect(clone.inStore.git("rev-parse", `${erased}~`)).toBe(project.inStore.git("rev-parse", "HEAD~2"));
  expect((await eraseHistory(theirs, [erased], markers)).get(erased)).toBe(erased);
});

test("a hand-written file goes under all its names, after it was deleted, and its name is free again", async () => {
  const project = tempProject();
  const store = await project.open();
  await store.init();
  const [first, second] = ["zanzibar", "plan"].map((name) => `.lerim/memory/learnings/${name}.md`);
  for (const [gone, files] of [
    [first, { [first]: `# Plan\r\n\r\n${SECRET}\r\n` }],
    [first, { [second]: "# Plan\n\nQuokkas too.\n" }],
    [second, {}],
  ]) {
    project.remove(gone);
    project.write(files).inStore.commitAll("About Zanzibar");
  }
  await store.purge(second, YES);
  expect(traces(project, "zanzibar", "quokka")).toEqual([]);
  project.write({ [second]: "A new plan.\n" }).inStore.commitAll();
  await store.purge((await store.remember("Another slip.")).memory.id, YES);
  expect(await bodies(store)).toEqual(["A new plan."]);
  expectHealthy(project);
});

test("a broken file, a card and one line of a habit's file", async () => {
  const project = tempProject();
  const store = await project.open();
  await store.init();
  const line = (id, source) =>
    `${JSON.stringify({ id, habit: "size", value: "1", source, at: "2031-01-01T00:00:00Z" })}\n`;
  project.write({
    ".lerim/memory/learnings/broken.md": `---\ntitle: [\n---\n<<<<<<< ours\n${SECRET}\n=======\n>>>>>>> theirs\n`,
    ".lerim/memory/habits/size.jsonl": line("aaaaaaaaaaaa", "Quokka") + line("bbbbbbbbbbbb", "a ruler"),
    ".lerim/USER.md": "Wombat.\n",
  });
  project.inStore.commitAll();
  await store.purge(["memory/learnings/broken.md", "aaaaaaaa", ".lerim/USER.md"], YES);
  expect(traces(project, "zanzibar", "quokka", "wombat")).toEqual([]);
  expect((await store.readings("size")).map(({ source }) => source)).toEqual(["a ruler"]);
  expectHealthy(project);
});

test("a queued write and a reason are erased, and what the reason closed stays closed", async () => {
  const project = tempProject();
  const store = await project.open();
  await store.forget((await store.remember("Lunch is at noon.")).memory.id, { why: "Quokka" });
  const release = holdLock(project);
  const { memory, status } = await store.remember(SECRET);
  release();
  const [tombstone] = fs.readdirSync(project.path(".lerim/memory/tombstones")).filter((name) => name.endsWith(".md"));
  await store.purge([memory.id, tombstone], YES);
  expect([status, await bodies(store), traces(project, "zanzibar", "quokka")]).toEqual(["queued", [], []]);
});

test("in the tracked layout it cleans the files and the history set aside, and says what is left", async () => {
  const project = tempProject();
  const store = await project.open();
  const old = (await store.remember("Plans are open.")).memory;
  const { memory } = await store.remember(SECRET);
  await store.supersede(old.id, memory.id);
  await store.init({ tracked: true });
  const head = project.commitAll();
  const [{ unreached }] = await store.purge(memory.id, YES);
  expect(unreached.join("\n")).toMatch(/git filter-repo .*--path \.lerim\/memory\/learnings/);
  expect(traces(project, "zanzibar").sort()).toEqual([
    project.path(".git/index"),
    `objects of ${project.path(".git")}`,
  ]);
  expect([await bodies(store), project.git("rev-parse", "HEAD")]).toEqual([[], head]);
  await expect(store.show(memory.id)).rejects.toThrow("was purged");
});

test("a program that had the store open does not write the text back", async () => {
  const project = tempProject();
  const [server, store] = [await project.open(), await project.open()];
  await project.importLines(Array.from({ length: 300 }, (_, i) => `Shelf ${i} holds box ${i * 7}.`));
  const { memory } = await server.remember(SECRET);
  await server.search("merger");
  await store.purge(memory.id, YES);
  await server.remember("Lunch is at noon.");
  await project.importLines(Array.from({ length: 300 }, (_, i) => `Crate ${i} weighs ${i * 3} kg.`));
  expect(await server.search("merger")).toEqual([]);
  expect(traces(project, "zanzibar")).toEqual([]);
});

test("a personal memory goes from the project's pages, and a repeat in another store is named", async () => {
  const project = tempProject();
  const store = await project.open();
  const { memory } = await (await project.open({ global: true })).remember("Quokkas are kept in the cellar.");
  await store.remember("Lunch is at noon.");
  await store.refreshPage("context-brief");
  await store.refreshPage("working-memory");
  project.write({ ".lerim/MEMORY.md": "Mind: Quokkas are kept in the cellar, all year.\n" });
  const [{ scope, mentions }] = await store.purge(memory.id, YES);
  expect([scope, mentions]).toEqual(["global", [project.path(".lerim/MEMORY.md")]]);
  expect(traces(project, "quokka").filter((path) => !path.endsWith("MEMORY.md"))).toEqual([]);
});

test("a purge whose git meets a full disk says so, and the next command finishes it", async () => {
  const project = tempProject();
  const { id } = await project.remember(SECRET);
  const git = `#!/bin/sh\ncase "$*" in *repack*) echo 'fatal: No space left on device' >&2; exit 128;; esac\nPATH='${process.env.PATH}' exec git "$@"\n`;
  fs.chmodSync(project.write({ "../bin/git": git }).path("../bin/git"), 0o755);
  const full = await project.with({ PATH: `${project.path("../bin")}:${process.env.PATH}` }).run("purge", id, "--yes");
  expect([full.code, full.stderr]).toEqual([1, expect.stringMatching(/not finished.*No space left/)]);
  expect((await project.run("cards")).stderr).toContain("Finished a purge");
  expect(traces(project, "zanzibar")).toEqual([]);
  expectHealthy(project);
});

test("the copies that a pull made of two edits go too, with the keeping that quotes them", async () => {
  const { a, b, memories } = await twoClones(SECRET);
  const [ours, theirs] = [await a.open(), await b.open()];
  await theirs.edit(memories[0].id, { text: "Quokkas run the merger." });
  await theirs.push();
  await ours.edit(memories[0].id, { text: "Wombats run the merger." });
  await ours.pull();
  await ours.keep((await ours.list()).map(({ id }) => id));
  const [{ records }] = await ours.purge(memories[0].id, YES);
  expect(records.filter(({ copy }) => copy)).toHaveLength(2);
  expect([await bodies(ours), traces(a, "zanzibar", "quokka", "wombat")]).toEqual([[], []]);
  expectHealthy(a);
});
