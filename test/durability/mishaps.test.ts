import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { connectClient } from "../support/mcp.js";
import { committed, expectHealthy, tempProject, twoClones } from "../support/project.js";
import { BIN } from "../support/sandbox.js";
import { bodies, bytesBelow, notesOf, withClaims } from "../support/stores.js";
import { claudeLines } from "../support/transcripts.js";

const [major, minor] = spawnSync("git", ["version"]).stdout.toString().match(/\d+/g).map(Number);
const NOBODY = 65534;

/** Runs lerim as a user whom permissions bind, which root is not. */
function asPlainUser(project) {
  if (process.getuid() !== 0) return (...args) => project.run(...args);
  spawnSync("chown", ["-R", `${NOBODY}:${NOBODY}`, project.path("..")]);
  return (...args) => project.exec(process.execPath, [BIN, ...args], { uid: NOBODY, gid: NOBODY });
}

test("npm pack leaves out an own store, also one from before the ignore file", async () => {
  const project = await withClaims("Zebra.");
  project.write({ "package.json": '{"name":"shop","version":"1.0.0"}' }).remove(".lerim/.npmignore");
  await (await project.open()).remember("Yak.");
  const { stdout } = await project.exec("npm", ["pack", "--dry-run", "--json", "--offline", "--no-update-notifier"]);
  expect(JSON.parse(stdout)[0].files.map(({ path }) => path)).toEqual(["package.json"]);
  expectHealthy(project);
});

describe("permissions", () => {
  test("a write into a forbidden folder fails alone, and status names the folder", async () => {
    const project = await withClaims("First.");
    const run = asPlainUser(project);
    fs.chmodSync(project.path(".lerim/memory/decisions"), 0o555);
    const refused = await run("memory", "add", "--title", "Refused", "--body", "No.", "--primitive", "decision");
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringMatching(/no permission.*memory\/decisions/)]);
    expect((await run("remember", "Second.")).stdout).toMatch(/^remembered/);
    expect((await run("status")).stdout).toMatch(/unwritable .*memory\/decisions/);
    fs.chmodSync(project.path(".lerim/memory/decisions"), 0o755);
    await run("remember", "Third.");
    expect(await bodies(project)).toEqual(["First.", "Second.", "Third."]);
  });

  test("under a read-only .git a write is quiet, and a reset that cannot reach the copy deletes nothing", async () => {
    const project = await withClaims("First.");
    const run = asPlainUser(project);
    spawnSync("chmod", ["-R", "a-w", project.path(".git")]);
    expect(await run("remember", "Second.")).toMatchObject({ code: 0, stderr: "" });
    expect((await run("memory", "reset", "--yes")).stderr).toMatch(/safety copy .* cannot be erased/);
    spawnSync("chmod", ["-R", "u+w", project.path(".git")]);
    await run("search", "second");
    project.remove(".lerim");
    await run("init", "--restore");
    expect(await bodies(project)).toEqual(["First.", "Second."]);
  });
});

test("a server whose project was renamed refuses to write", async () => {
  const project = await withClaims("First.");
  const { client, call } = await connectClient(project);
  try {
    await call("remember", { text: "Second." });
    fs.renameSync(project.cwd, `${project.cwd}-renamed`);
    expect((await call("remember", { text: "Third." })).error).toMatch(/is gone/);
    expect([project.has("."), fs.existsSync(join(project.home, ".lerim/memory"))]).toEqual([false, false]);
  } finally {
    await client.close();
  }
});

test("a tracked store outside a sparse checkout is named, with the remedy", async () => {
  const project = tempProject({ files: { "src/a.txt": "a" } });
  await (await project.open()).init({ tracked: true });
  await (await project.open()).remember("Zebra.");
  project.commitAll();
  const clone = project.machine("clone", project.cwd);
  clone.git("sparse-checkout", "set", "src");
  const remedy = /sparse checkout.*git sparse-checkout add \.lerim/s;
  expect(await notesOf(clone, (store) => store.search("zebra"))).toMatch(remedy);
  expect(await (await clone.open()).context({ event: "start" })).toMatch(remedy);
  expect((await clone.run("check")).stderr).toMatch(remedy);
  await expect((await clone.open()).remember("Yak.")).rejects.toMatchObject({ code: "sparse-checkout" });
  expect(await clone.run("check")).toMatchObject({ code: 1, stderr: expect.stringMatching(remedy) });
  clone.git("sparse-checkout", "add", ".lerim");
  expect(await bodies(clone)).toEqual(["Zebra."]);
});

describe.each(["HEAD", "HEAD^{tree}", "HEAD:memory/learnings"])("when the object of %s is missing", (name) => {
  test.each([true, false])("the next write repairs history (with a safety copy: %s)", async (hasCopy) => {
    const project = await withClaims("First.", "Second.");
    const [head, id] = project.inStore.git("rev-parse", "HEAD", name).split("\n");
    project.remove(`.lerim/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
    if (!hasCopy) project.remove(".git/lerim");
    const notes = await notesOf(project, (store) => store.remember("Third."));
    expect(notes).toMatch(hasCopy ? /back from the safety copy\.$/ : /repaired from the files.*one\.$/);
    expect(committed(project)).toHaveLength(3);
    if (hasCopy) expect(project.inStore.git("rev-parse", "HEAD~")).toBe(head);
    expect(project.inStore.git("rev-list", "--objects", "--all", "--quiet")).toBe("");
    expect(project.inStore.git("status", "--porcelain")).toBe("");
  });
});

test.skipIf(major === 2 && minor < 45)("a reftable clone is reset, and restored", async () => {
  const { a, url } = await twoClones("Zebra.");
  const c = a.machine("c");
  c.git("clone", "-q", "--ref-format=reftable", url, ".lerim");
  await c.remember("Yak.");
  c.remove(".lerim");
  await c.out("init", "--restore");
  expect(await bodies(c)).toEqual(["Yak.", "Zebra."]);
  await c.out("memory", "reset", "--yes");
  expect((await c.json("remember", "Next.")).status).toBe("added");
  expect([committed(c).length, c.inStore.git("remote", "get-url", "origin")]).toEqual([1, url]);
  expectHealthy(c);
});

test("a SHA-256 project has an own store, and is refused a tracked one with the cause", async () => {
  const project = tempProject();
  project.remove(".git");
  project.git("init", "-q", "--object-format=sha256");
  const store = await project.open();
  await expect(store.init({ tracked: true })).rejects.toThrow(/SHA-256/);
  await store.remember("Zebra.");
  await store.reset({ yes: true });
  expect((await store.remember("Yak.")).status).toBe("added");
  expectHealthy(project);
});

test("a card that the project's pull overwrote is kept", async () => {
  const team = tempProject({ files: { "a.txt": "a" } });
  team.commitAll();
  const mine = team.machine("mine", team.cwd);
  await (await mine.open()).remember("Mine.");
  mine.write({ ".lerim/MEMORY.md": "My card.\n" });
  await bodies(mine);
  fs.appendFileSync(mine.path(".lerim/MEMORY.md"), "A later line.\n");
  await (await team.open()).init({ tracked: true });
  team.write({ ".lerim/MEMORY.md": "The team's card.\n" }).commitAll();
  mine.git("pull", "-q");
  expect(await notesOf(mine, (store) => store.init({ tracked: true }))).toMatch(/kept as .*MEMORY\.md\.mine/);
  expect(mine.read(".lerim/MEMORY.md.mine")).toBe("My card.\nA later line.\n");
  expect(mine.read(".lerim/MEMORY.md")).toBe("The team's card.\n");
});

describe("reset and the personal store", () => {
  async function withPersonal() {
    const project = await withClaims("Shared.");
    await (await project.open({ global: true })).remember("Zebra.");
    return project;
  }

  test("unnamed, it is emptied and set aside, and the printed command brings it back", async () => {
    const project = await withPersonal();
    const { stderr } = await project.run("memory", "reset", "--yes");
    expect([await bodies(project), await notesOf(project, (store) => store.list())]).toEqual([[], ""]);
    await (await project.open({ global: true })).remember("Later.");
    await project.out(...stderr.match(/`lerim ([^`]*--restore)`/)[1].split(" "));
    expect(await bodies(project)).toEqual(["Later.", "Zebra."]);
    expectHealthy(project.in(project.home));
  });

  test.each([false, true])(
    "a project's reset takes its summaries, and sync starts afresh (pushed: %s)",
    async (pushed) => {
      const project = await withPersonal();
      const other = project.machine("other").with({ HOME: project.home });
      project.write({
        "../home/.claude/projects/a/one.jsonl": claudeLines(project.cwd, ["Remember: the okapi pool size is 40."]),
        "../home/.claude/projects/b/two.jsonl": claudeLines(other.cwd, ["Tell me of the gnu."], { id: "two" }),
      });
      for (const place of [project, other]) await (await place.open()).sync();
      const summaries = async () => JSON.stringify(await project.json("export", "--global"));
      expect(await summaries()).toMatch(/okapi/);
      if (pushed) for (const args of [["remote", project.bare()], ["push"]]) await project.out(...args, "--global");
      const notes = await notesOf(project, (store) => store.reset({ yes: true, scope: "project" }));
      expect(await summaries()).toMatch(/^(?!.*okapi).*gnu/);
      if (pushed) expect(notes).toMatch(/history keeps them.*lerim purge \w+ --global/);
      else expect(bytesBelow(project, "../home/.lerim") + bytesBelow(project, ".")).not.toMatch(/okapi/i);
      expectHealthy(project.in(project.home));
      await (await project.open()).sync();
      expect(await bodies(project)).toEqual(["Zebra.", "the okapi pool size is 40."]);
      expect(await summaries()).toMatch(/okapi/);
    },
  );

  test("named, it is erased, with what was set aside before", async () => {
    const project = await withPersonal();
    await (await project.open()).reset({ yes: true });
    await (await project.open()).reset({ yes: true, scope: "both" });
    expect(bytesBelow(project, project.home)).not.toMatch(/zebra/i);
  });
});
