import fs from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { committed, expectHealthy, holdLock, tempProject, twoClones } from "../support/project.js";
import { bodies, copyBytes, notesOf, withClaims } from "../support/stores.js";

const DELETED = /was deleted.*lerim init --restore.*lerim init --drop-copy/;

describe("a store outlives its folder", () => {
  test("after git clean -ffdx each command says so, and one restores history, queue, cards and remote", async () => {
    const project = await withClaims("Pushed.");
    const url = project.bare();
    await project.out("remote", url);
    await project.out("push");
    await (await project.open()).remember("Unpushed.");
    const head = project.inStore.git("rev-parse", "HEAD");
    project.write({ ".lerim/MEMORY.md": "A card.\n", ".lerim/.git/MERGE_HEAD": `${head}\n` });
    expect((await (await project.open()).remember("Queued.")).status).toBe("queued");
    project.git("clean", "-ffdx");

    expect((await project.run("search", "pushed")).stderr).toMatch(DELETED);
    expect(await notesOf(project, (store) => store.status())).toMatch(DELETED);
    expect(await (await project.open()).context({ event: "start" })).toMatch(DELETED);
    expect(project.has(".lerim")).toBe(false);

    expect(await project.out("init", "--restore")).toMatch(/^Restored/);
    expect(await bodies(project)).toEqual(["Pushed.", "Queued.", "Unpushed."]);
    expect(project.inStore.git("rev-parse", "HEAD~")).toBe(head);
    expect(project.read(".lerim/MEMORY.md")).toBe("A card.\n");
    expect(await (await project.open()).status()).toMatchObject({ hasRemote: true, ahead: 2, queued: 0 });
    expect(await notesOf(project, (store) => store.list())).toBe("");
    expect(project.git("status", "--porcelain")).toBe("");
  });

  test("a write in between is kept, even under a name that the lost store used", async () => {
    const project = tempProject();
    await (await project.open()).add({ title: "Ports", body: "Before." });
    const url = project.bare();
    await project.out("remote", url);
    await project.out("push");
    const head = project.inStore.git("rev-parse", "HEAD");
    project.git("clean", "-ffdx");
    expect(await notesOf(project, (store) => store.add({ title: "Ports", body: "Between." }))).toMatch(DELETED);
    await (await project.open()).init({ restore: true });
    expect(await bodies(project)).toEqual(["Before.", "Between."]);
    expect(project.inStore.git("rev-list", "HEAD")).toContain(head);
    expectHealthy(project);
    await project.out("push");
    const other = project.machine("other");
    await other.out("init", "--from", url);
    expect(await bodies(other)).toEqual(["Before.", "Between."]);
  });

  test("a store that was cloned again gets back only what was never pushed", async () => {
    const project = await withClaims("Pushed.");
    const url = project.bare();
    await project.out("remote", url);
    await project.out("push");
    await (await project.open()).remember("Unpushed.");
    project.remove(".lerim");
    await (await project.open()).init({ from: url });
    await (await project.open()).init({ restore: true });
    expect(committed(project)).toHaveLength(2);
    expectHealthy(project);
  });

  test("a write that found the lock held is in the copy", async () => {
    const project = await withClaims("First.");
    holdLock(project);
    expect((await (await project.open()).remember("Queued.")).status).toBe("queued");
    project.remove(".lerim");
    await (await project.open()).init({ restore: true });
    expect(committed(project)).toHaveLength(2);
  });

  test("git submodule deinit", async () => {
    const library = tempProject({ files: { "a.txt": "a" } });
    library.commitAll();
    const outer = library.machine("outer");
    const submodule = (...args) => outer.git("-c", "protocol.file.allow=always", "submodule", "-q", ...args);
    submodule("add", library.cwd, "inner");
    outer.commitAll();
    const inner = outer.in("inner");
    await (await inner.open()).remember("Inner.");
    submodule("deinit", "-f", "inner");
    submodule("update", "--init");
    expect(await notesOf(inner, (store) => store.list())).toMatch(DELETED);
    await (await inner.open()).init({ restore: true });
    expect(await bodies(inner)).toEqual(["Inner."]);
  });

  test("git submodule deinit of a store that is itself a submodule", async () => {
    const { a, url } = await twoClones("Pushed.");
    const project = a.machine("outer");
    project.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", url, ".lerim");
    project.commitAll();
    await (await project.open()).remember("Unpushed.");
    project.git("submodule", "-q", "deinit", "-f", ".lerim");
    expect(await notesOf(project, (store) => store.list())).toMatch(DELETED);
    await (await project.open()).init({ restore: true });
    expect(await bodies(project)).toEqual(["Pushed.", "Unpushed."]);
    expectHealthy(project);
  });

  test.each(["-fdx", "-fd"])("git clean %s just after init --tracked, and a write in between", async (flags) => {
    const project = await withClaims("Before.");
    await (await project.open()).init({ tracked: true });
    await (await project.open()).remember("Tracked.");
    project.git("clean", flags);
    expect(await notesOf(project, (store) => store.remember("Between."))).toMatch(DELETED);
    expect(await (await project.open()).init({ restore: true })).toMatchObject({ layout: "tracked" });
    expect(await bodies(project)).toEqual(["Before.", "Between.", "Tracked."]);
    expect((await (await project.open()).remember("After.")).status).toBe("added");
    expect(project.git("status", "--porcelain")).toBe("?? .lerim/");
  });

  test("a tracked store that the project holds is not reported lost", async () => {
    const project = tempProject();
    const start = project.commitAll();
    await (await project.open()).init({ tracked: true });
    await (await project.open()).remember("Committed.");
    project.commitAll();
    project.git("checkout", "-q", start);
    project.git("clean", "-fdx");
    expect(await notesOf(project, (store) => store.list())).toBe("");
  });

  test("who meant to delete the store drops the copy", async () => {
    const project = await withClaims("Zebra.");
    project.remove(".lerim");
    await project.out("init", "--drop-copy");
    expect([await notesOf(project, (store) => store.list()), copyBytes(project)]).toEqual(["", ""]);
    await expect((await project.open()).init({ restore: true })).rejects.toMatchObject({ code: "no-copy" });
    expect(project.has(".lerim")).toBe(false);
  });

  test("a copy that cannot be written is no failure, and a later read catches it up", async () => {
    const project = tempProject({ files: { ".git/lerim": "in the way" } });
    expect(await notesOf(project, (store) => store.remember("Zebra."))).toBe("");
    project.remove(".git/lerim");
    await bodies(project);
    expect(copyBytes(project)).toContain("Zebra.");
  });

  test("the copy shares the store's objects, and drops those that were packed", async () => {
    const project = await withClaims("One.", "Two.");
    project.inStore.git("gc", "-q");
    await (await project.open()).remember("Three.");
    const files = fs.readdirSync(project.path(".git/lerim"), { recursive: true });
    const objects = files.filter((path) => dirname(dirname(path)).endsWith("objects"));
    expect(objects.length).toBeGreaterThan(2);
    for (const path of objects) expect(fs.statSync(project.path(".git/lerim", path)).nlink, path).toBe(2);
  });

  test("reset reaches the copy, and that of a deleted store", async () => {
    const project = await withClaims("Zebra.");
    project.remove(".lerim");
    await (await project.open()).remember("Zebra again.");
    await (await project.open()).reset({ yes: true, scope: "project" });
    expect(copyBytes(project)).toContain("Create the store");
    expect(copyBytes(project)).not.toMatch(/zebra/i);
  });
});
