import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { committed, everyByte, expectHealthy, FAKE_TOKEN, tempProject } from "../support/project.js";

describe("which store", () => {
  test("a read creates nothing", async () => {
    const project = tempProject();
    for (const args of [["search", "x"], ["memory", "list"], ["status"], ["export"], ["project", "list"]])
      await project.out(...args);
    expect([fs.readdirSync(project.cwd), fs.readdirSync(project.home)]).toEqual([[".git"], []]);
  });

  test("subfolders, a removed worktree and a renamed project share one", async () => {
    const project = tempProject({ files: { "src/deep/a.txt": "" } });
    project.commitAll();
    project.git("worktree", "add", "-q", "../linked");
    await project.in("../linked/src").remember("Written in a worktree.");
    project.git("worktree", "remove", "../linked");
    await project.in("src/deep").remember("From a subfolder.");
    await project.in(".lerim/memory").remember("Inside the store.");
    fs.renameSync(project.cwd, project.path("../renamed"));
    expect(await project.in("../renamed/src/deep").live()).toEqual([
      "From a subfolder.",
      "Inside the store.",
      "Written in a worktree.",
    ]);
  });

  test("reads cover both stores and say which; writes change one", async () => {
    const project = tempProject();
    await project.remember("Zebra in the project.");
    expect(await project.out("remember", "--global", "Zebra, personally.")).toContain("global store");
    const scopes = async (...flags) =>
      (await project.json("search", "zebra", ...flags)).map(({ scope }) => scope).sort();
    expect([await scopes(), await scopes("--global"), await scopes("--project", ".")]).toEqual([
      ["global", "project"],
      ["global"],
      ["project"],
    ]);
    expect(await project.out("search", "personally")).toContain("[global]");
    expect(everyByte(project) + (await project.out("export"))).not.toContain("personally");
  });

  test("outside a repository it is the global one, which LERIM_HOME moves", async () => {
    const project = tempProject();
    const outside = project.in("..").with({ LERIM_HOME: project.path("../elsewhere") });
    expect(await outside.remember("No repository here.")).toMatchObject({
      scope: "global",
      path: expect.stringContaining("/elsewhere/memory/"),
    });
  });

  test("projects are named on this machine", async () => {
    const project = tempProject();
    await project.remember("Zebra lives here.");
    await project.out("project", "add", "--name", "shop");
    const away = project.in(project.home);
    expect(await away.json("project", "list")).toEqual([{ name: "shop", path: project.cwd, exists: true }]);
    expect(await away.found("zebra", "--project", "shop")).toEqual(["Zebra lives here."]);
    await away.remember("Personal.");
    expectHealthy(away);
    await away.out("project", "remove", "shop");
    expect(await away.run("memory", "list", "--project", "shop")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/No project/),
    });
    expect((await project.run("memory", "list", "--project", ".", "--global")).code).toBe(2);
  });

  test("a symlinked store and a later format are refused", async () => {
    const project = tempProject({ files: { "other/lerim.json": '{"format": 2}' } });
    fs.symlinkSync("other", project.path(".lerim"));
    expect((await project.run("remember", "Hello.")).stderr).toMatch(/symlink/);
    project.remove(".lerim");
    fs.renameSync(project.path("other"), project.path(".lerim"));
    for (const args of [
      ["remember", "Hello."],
      ["search", "x"],
    ]) {
      expect(await project.run(...args)).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/format 2[\s\S]*Upgrade/),
      });
    }
  });
});

test("a store of the earlier Lerim reads as it is, and the first write adopts it", async () => {
  const dated = (title, extra = "") =>
    `---\ncreated: '2026-02-03T04:05:06.123456+00:00'\nid: memory\ntitle: ${title}\n${extra}---\n\n${title} body.\n`;
  const project = tempProject({
    files: {
      ".lerim/.gitignore": "memory/\n",
      ".lerim/config.toml": "key = 'private'",
      ".lerim/memory/decisions/20260203-a.md": dated("Alpha"),
      ".lerim/memory/learnings/20260203-b.md": dated("Beta"),
      ".lerim/memory/learnings/20260203-c.md": dated("Gamma", "status: archived\n"),
      ".lerim/memory/learnings/leak.md": FAKE_TOKEN,
      ".lerim/memory/project_delta.md": "---\nname: Delta\ndescription: d\ntype: project\n---\nDelta body.",
      ".lerim/memory/index.md": "- [Delta](project_delta.md)",
    },
  });
  const before = await project.live();
  expect(before.filter((body) => body.endsWith("body."))).toEqual(["Alpha body.", "Beta body.", "Delta body."]);
  expect((await project.run("remember", "New.")).stderr).toMatch(
    /leak.md holds a credential[\s\S]*Adopted 5 existing files/,
  );
  expect(await project.live()).toEqual([...before, "New."].sort());
  expect(committed(project)).toHaveLength(6);
  expect(project.inStore.git("status", "--porcelain")).toBe("?? memory/learnings/leak.md");
});

describe("memory reset", () => {
  test("without --yes, says what would go and exits 2", async () => {
    const project = tempProject();
    await project.remember("Keep me.");
    expect(await project.run("memory", "reset")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/1 memory file.*1 never pushed[\s\S]*--yes/),
    });
    expect(await project.live()).toEqual(["Keep me."]);
  });

  test("leaves no object with the old text, and keeps cards and the remote", async () => {
    const project = tempProject();
    await project.remember("Zebra must vanish.");
    await project.remember("--global", "Personal.");
    project.git("init", "-q", "--bare", "../remote.git");
    project.inStore.write({ "USER.md": "My card." }).git("remote", "add", "origin", project.path("../remote.git"));
    project.inStore.git("push", "-q", "-u", "origin", "main");
    expect((await project.run("memory", "reset", "--scope", "project")).stderr).toContain("0 never pushed");
    expect(await project.out("memory", "reset", "--scope", "project", "--yes")).toMatch(
      /^Memory reset completed:\n- \S+\/project\/\.lerim: removed=[1-9]\d*\n$/,
    );
    expect(everyByte(project).toLowerCase()).not.toContain("zebra");
    expect(await project.live()).toEqual(["Personal."]);
    expect([project.read(".lerim/USER.md"), project.inStore.git("remote")]).toEqual(["My card.", "origin"]);
    for (const folder of [
      "decisions",
      "learnings",
      "summaries",
      "archived/decisions",
      "archived/learnings",
      "../workspace",
      "../index",
    ]) {
      expect(project.has(`.lerim/memory/${folder}`), folder).toBe(true);
    }
    expectHealthy(project);
    expect((await project.json("memory", "reset", "--yes")).map(({ scope }) => scope)).toEqual(["project", "global"]);
    await project.remember("A fresh start.");
    expect(await project.live()).toEqual(["A fresh start."]);
  });
});

describe("import and export", () => {
  test("round-trip, in one commit, stamped in file order, without duplicates", async () => {
    const [source, target] = ["01", "02"].map((day) => tempProject({ now: `2031-03-${day}T09:00:00Z` }));
    const full = {
      title: "T",
      body: "Full.",
      primitive: "decision",
      kind: "pitfall",
      confidence: 0.2,
      tags: ["a"],
      created: "2020-01-02T03:04:05.000Z",
      source: "s",
    };
    expect(await source.importLines(["Zulu.", "Alpha.", full, "zulu"])).toMatchObject({ added: 3, duplicates: 1 });
    expect(source.inStore.git("rev-list", "--count", "HEAD")).toBe("3");
    const exported = await source.json("export");
    expect(exported).toMatchObject([full, { body: "Zulu." }, { body: "Alpha." }]);
    target.write({ "in.jsonl": await source.out("export") });
    await target.out("import", "in.jsonl");
    expect(await target.json("export")).toEqual(exported);
    expect(await target.json("import", "in.jsonl")).toMatchObject({ added: 0, duplicates: 3 });
  });

  test.each([
    '{"body": ',
    '{"title": "no body"}',
    '{"body": "x", "confidence": 7}',
    '{"body": "x", "created": "03/04/2026"}',
    JSON.stringify({ body: FAKE_TOKEN }),
  ])("a bad line is named by number, and nothing is imported: %s", async (line) => {
    const project = tempProject({ files: { "in.jsonl": `{"body": "Fine."}\n\n${line}\n{"body": "Also fine."}` } });
    expect(await project.run("import", "in.jsonl")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/line 3/i),
    });
    expect(project.has(".lerim")).toBe(false);
  });
});

test("a reset in the tracked layout has laid the empty folders again by the time it ends", async () => {
  const project = tempProject();
  await project.out("init", "--tracked");
  await project.remember("Zebra.");
  await project.out("memory", "reset", "--scope", "project", "--yes");
  expect([project.has(".lerim/memory/learnings/.gitkeep"), await project.live()]).toEqual([true, []]);
});
