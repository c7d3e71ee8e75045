import fs from "node:fs";
import { basename, dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { committed, everyByte, expectHealthy, FAKE_TOKEN, holdLock, tempProject } from "../support/project.js";

describe("memory add", () => {
  test("writes one file, under the bare slug, in one commit", async () => {
    const project = tempProject({ now: "2031-03-01T09:00:00Z" });
    const path = project.path(".lerim/memory/learnings/pin-the-toolchain.md");
    expect(await project.run("memory", "add", "--title", "Pin the toolchain", "--body", "Builds drift.")).toMatchObject(
      {
        code: 0,
        stdout: `Added memory: pin-the-toolchain -> ${path}\n`,
        stderr: "",
      },
    );
    expect(await project.json("show", "pin-the-toolchain")).toEqual({
      id: expect.stringMatching(/^[0-9a-f]{12}$/),
      name: "pin-the-toolchain",
      title: "Pin the toolchain",
      body: "Builds drift.",
      primitive: "learning",
      kind: "insight",
      confidence: 0.7,
      tags: [],
      created: "2031-03-01T09:00:00.000Z",
      source: "cli",
      supersedes: [],
      path,
      scope: "project",
      contested: false,
      closed: null,
    });
    expect(project.inStore.git("log", "-1", "--format=%aI %s")).toMatch(
      /^2031-03-01T09:00:00\S+ Add: Pin the toolchain$/,
    );
    expectHealthy(project);
    expect(project.git("status", "--porcelain")).toBe("");
  });

  test("takes every flag", async () => {
    const flags = [
      "--primitive",
      "decision",
      "--kind",
      "friction",
      "--confidence",
      "0.9",
      "--tags",
      "a, b,a",
      "--tags",
      "c",
    ];
    const memory = await tempProject().add("Queue", "Jobs live in Postgres.", ...flags);
    expect(memory).toMatchObject({ primitive: "decision", kind: "friction", confidence: 0.9, tags: ["a", "b", "c"] });
    expect(basename(dirname(memory.path))).toBe("decisions");
  });

  test.each([
    [["--title", "x"], /Missing: --body\nUsage: lerim memory add --title <text> --body <text>/],
    [["--title", "x", "--body", " "], /body is empty/],
    [["--title", "", "--body", "y"], /title is empty/],
    [["--title", "--body", "y"], /title/],
    [["--title", "x", "--body", "y", "--confidence", "1.5"], /from 0 to 1/],
    [["--title", "x", "--body", "y", "--confidence", "high"], /needs a number/],
    [["--title", "x", "--body", "y", "--confidence="], /needs a number/],
    [
      ["--title", "x", "--body", "y", "--primitive", "guess"],
      /--primitive takes one of "decision", "learning", not "guess"/,
    ],
    [["--title", "x", "--title", "z", "--body", "y"], /more than once/],
    [["--title", "x", "--body", "y", "--colour"], /Unknown flag: --colour/],
  ])("refuses %j as a usage error and creates nothing", async (flags, message) => {
    const project = tempProject();
    expect(await project.run("memory", "add", ...flags)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
    expect(project.has(".lerim")).toBe(false);
  });

  test("keeps awkward titles under distinct portable names", async () => {
    const project = tempProject();
    const titles = [
      "CON",
      'a: "b"?',
      "end.",
      "../x",
      "API",
      "api",
      "long ".repeat(60).trim(),
      "🚀🎉",
      "数据库",
      "迁移",
    ];
    const memories = [];
    for (const title of titles) memories.push(await project.add(title, "The same body."));
    expect(memories.map(({ title }) => title)).toEqual(titles);
    expect(new Set(memories.map(({ name }) => name)).size).toBe(titles.length);
    for (const { path, name } of memories) {
      expect(dirname(path)).toBe(project.path(".lerim/memory/learnings"));
      expect(name).toMatch(/^(?!con$)[a-z0-9-]{1,64}$/);
    }
  });

  test("returns titles and tags as typed", async () => {
    const project = tempProject();
    for (const text of [
      "2026-05-26",
      "1.10",
      "0123",
      "null",
      "true",
      "C# rocks #1",
      "1234e5678901",
      '"quoted"',
      "-O2",
    ]) {
      const { id } = await project.add(text, `About ${text}`, "--tags", text);
      expect(await project.json("show", id)).toMatchObject({ title: text, tags: [text] });
    }
  });

  test("stores bodies that look like front matter or flags as text", async () => {
    const project = tempProject();
    const script = "---js\n{x: require('fs').writeFileSync('ran', '')}\n---\nrest";
    for (const body of ["---\nstatus: archived\n---\nhello", script, "- item", "--force is bad", "--force", "help"]) {
      expect(await project.add("Body", body)).toMatchObject({ body, closed: null });
    }
    expect(project.has("ran")).toBe(false);
  });

  test("never uses a path twice, nor a bare one where another clone could", async () => {
    const project = tempProject();
    fs.rmSync((await project.add("Retry policy", "First.")).path);
    project.inStore.commitAll();
    expect((await project.add("Retry policy", "Second.")).name).toMatch(/^retry-policy-[0-9a-f]{8}$/);
    project.inStore.git("remote", "add", "origin", "../elsewhere");
    expect((await project.add("Backoff", "Third.")).name).toMatch(/^backoff-[0-9a-f]{8}$/);
  });

  test("spills into subfolders once a folder holds 500 files", async () => {
    const project = tempProject();
    await project.importLines(Array.from({ length: 500 }, (_, i) => `Note number ${i}.`));
    const { id, path } = await project.add("One more", "It spills.");
    expect(dirname(path)).toBe(project.path(".lerim/memory/learnings", id.slice(0, 2)));
    expect(committed(project)).toHaveLength(501);
    expectHealthy(project);
  });
});

describe("remember", () => {
  test.each([
    [["help"], "help"],
    [["- use pnpm"], "- use pnpm"],
    [["--force is bad"], "--force is bad"],
    [["--", "--json"], "--json"],
    [['"Quoted whole."'], '"Quoted whole."'],
    [["1.10"], "1.10"],
    [["--verbose", "true"], "true"],
    [["several", "bare", "words"], "several bare words"],
    [
      ["Pin v1.2.3 in config.yaml, e.g. for CI. It broke twice."],
      "Pin v1.2.3 in config.yaml, e.g. for CI. It broke twice.",
    ],
  ])("stores %j as written", async (args, body) => {
    expect((await tempProject().remember(...args)).body).toBe(body);
  });

  test("reads stdin, and takes labels", async () => {
    const flags = ["--kind", "pitfall", "--tags", "ci", "--source", "pr-12", "--json"];
    const { stdout } = await tempProject().pipe("\ufeffCaches hide errors.\r\n", "remember", "-", ...flags);
    expect(JSON.parse(stdout)).toMatchObject({
      status: "added",
      memory: { body: "Caches hide errors.", kind: "pitfall", tags: ["ci"], source: "pr-12" },
      closed: [],
      mayReplace: [],
    });
  });

  test("keeps a long sentence, and says so under --verbose only", async () => {
    const project = tempProject();
    expect(await project.run("remember", `${"quiet ".repeat(30)}end.`)).toMatchObject({ code: 0, stderr: "" });
    const { code, stderr } = await project.run("remember", "--verbose", `${"loud ".repeat(30)}end.`);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^[^\n]*31 words[^\n]*29[^\n]*split[^\n]*\n$/)]);
  });

  test("refuses by size", async () => {
    const project = tempProject();
    expect(await project.run("remember", "One. Two. Three.")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/size[\s\S]*memory add/),
    });
    for (const length of [256 * 1024 + 1, 5_000_000]) {
      const result = await project.pipe("x".repeat(length), "memory", "add", "--title", "Big", "--body", "-", "--json");
      expect([result.code, JSON.parse(result.stdout).error.code]).toEqual([1, "size"]);
    }
    expect(project.has(".lerim")).toBe(false);
    expect((await project.pipe("x ".repeat(128 * 1024), "memory", "add", "--title", "Big", "--body", "-")).code).toBe(
      0,
    );
  });

  test("refuses a credential in any field by policy, and lets talk about secrets through", async () => {
    const project = tempProject();
    for (const text of [
      "Use the task-scheduler.",
      "Fixed in 3f786850e387550fdab836ed7e6dc881de23001b.",
      "About the token: rotate it.",
    ]) {
      await project.remember(text);
    }
    for (const flag of ["--title", "--body", "--tags", "--source", "--kind"]) {
      const flags = Object.entries({ "--title": "t", "--body": "b", [flag]: FAKE_TOKEN }).flat();
      const { code, stderr } = await project.run("memory", "add", ...flags);
      expect([code, stderr.includes("policy"), stderr.includes(FAKE_TOKEN)]).toEqual([1, true, false]);
    }
    expect(everyByte(project)).not.toContain(FAKE_TOKEN);
    expect(committed(project)).toHaveLength(3);
  });

  test("prints the existing id for a duplicate", async () => {
    const project = tempProject();
    const { id } = await project.remember("Never deploy on Fridays.");
    expect(await project.out("remember", "never  deploy on fridays")).toContain(id);
    expect(await project.json("remember", "Never deploy on Fridays!")).toMatchObject({
      status: "duplicate",
      memory: { id },
    });
    await project.remember("Pass -v to see more.");
    expect((await project.json("remember", "Pass -V to see more.")).status).toBe("added");
    expect(committed(project)).toHaveLength(3);
  });
});

describe("the commit", () => {
  test("leaves drafts and staged files alone", async () => {
    const project = tempProject();
    await project.out("init");
    project.inStore.write({ "memory/learnings/draft.md": "A draft.", "memory/learnings/staged.md": "Staged." });
    project.inStore.git("add", "memory/learnings/staged.md");
    const { name } = await project.remember("Only this is committed.");
    expect(committed(project)).toEqual([`memory/learnings/${name}.md`]);
    expect(project.inStore.git("status", "--porcelain")).toBe(
      "A  memory/learnings/staged.md\n?? memory/learnings/draft.md",
    );
  });

  test("goes to the store alone under GIT_DIR, failing hooks, signing and no identity", async () => {
    const project = tempProject();
    const head = project.commitAll();
    const hooks = project.path(project.home, "hooks");
    project
      .in(project.home)
      .write({ ".gitconfig": `[core]\nhooksPath=${hooks}\n[commit]\ngpgsign=true\n[user]\nuseConfigOnly=true` });
    fs.mkdirSync(hooks);
    for (const hook of ["pre-commit", "reference-transaction", "post-index-change"]) {
      fs.writeFileSync(`${hooks}/${hook}`, `#!/bin/sh\ntouch ${project.home}/ran\nexit 1\n`, { mode: 0o755 });
    }
    const inHook = project.with({
      GIT_DIR: project.path(".git"),
      GIT_INDEX_FILE: project.path(".git/index"),
      GIT_WORK_TREE: project.cwd,
    });
    expect((await inHook.json("remember", "Hooks do not run.")).status).toBe("added");
    expect(project.has(`${project.home}/ran`)).toBe(false);
    expect(committed(project)).toHaveLength(1);
    expect([project.git("rev-parse", "HEAD"), project.git("status", "--porcelain")]).toEqual([head, ""]);
  });

  test("carries the user's identity", async () => {
    const project = tempProject();
    project.git("config", "--global", "user.name", "Tester");
    project.git("config", "--global", "user.email", "tester@example.com");
    await project.remember("Authors are recorded.");
    expect(project.inStore.git("log", "-1", "--format=%an <%ae>")).toBe("Tester <tester@example.com>");
  });

  test("descends from the root that every store shares", async () => {
    const project = tempProject();
    await project.out("init");
    expect(project.inStore.git("rev-list", "--max-parents=0", "HEAD")).toBe("427454e0fe883261ac19671e5f9e4d6b0c54700e");
  });

  test("works after git has packed, and on index formats that only git reads", async () => {
    const project = tempProject();
    await project.remember("Before packing.");
    project.inStore.git("gc", "-q");
    project.inStore.git("update-index", "--index-version", "4", "--split-index");
    expect((await project.json("remember", "After it all.")).status).toBe("added");
    expect(committed(project)).toHaveLength(2);
    expectHealthy(project);
  });
});

describe("a busy store", () => {
  const block = (path) => (project) => {
    project.inStore.write({ [path]: "" });
    return () => project.inStore.remove(path.split("/").slice(0, 2).join("/"));
  };
  const obstacles = {
    "the lock is held": holdLock,
    "git holds its index": block(".git/index.lock"),
    "a rebase is in progress": block(".git/rebase-merge/head-name"),
    "a merge is in progress": block(".git/MERGE_HEAD"),
    "HEAD is detached": ({ inStore }) => {
      inStore.git("checkout", "-q", "--detach");
      return () => inStore.git("checkout", "-q", "main");
    },
    // Permissions do not stop root, so the object folders are made unusable instead.
    ".git cannot be written": ({ inStore }) => {
      inStore.git("gc", "-q");
      const names = Array.from({ length: 256 }, (_, i) => `.git/objects/${i.toString(16).padStart(2, "0")}`);
      inStore.write(Object.fromEntries(names.map((name) => [name, ""])));
      return () => names.map((name) => inStore.remove(name));
    },
  };

  test.each(Object.keys(obstacles))("saves when %s, and a later search commits", async (name) => {
    const project = tempProject();
    await project.out("init");
    const clear = obstacles[name](project);
    const { code, stdout, stderr } = await project.run("remember", "Load is no reason to drop it.", "--json");
    expect([code, JSON.parse(stdout).status]).toEqual([0, "queued"]);
    expect(stderr).toMatch(/safe.*automatically/);
    expect(await project.found("drop")).toEqual(["Load is no reason to drop it."]);
    expect(await project.json("status")).toMatchObject({ queued: 1, uncommitted: [] });
    expect(committed(project)).toEqual([]);
    clear();
    await project.out("search", "anything");
    expect(committed(project)).toHaveLength(1);
    expect((await project.json("status")).queued).toBe(0);
    expectHealthy(project);
  });

  test("does not bring back a queued file that was deleted by hand", async () => {
    const project = tempProject();
    await project.out("init");
    const clear = obstacles["a merge is in progress"](project);
    fs.rmSync((await project.remember("Regretted at once.")).path);
    clear();
    await project.remember("The next one.");
    expect(await project.live()).toEqual(["The next one."]);
    expectHealthy(project);
  });

  test("ignores a planted note that points outside the records", async () => {
    const project = tempProject();
    await project.out("init");
    const paths = ["../escaped.md", "memory/learnings/../../../escaped.md", ".git/hooks/escaped.md"];
    const notes = paths.map((path, id) =>
      JSON.stringify({ id, message: "m", unjudged: [], files: [{ path, text: "x" }] }),
    );
    project.inStore.write({ "workspace/note-queue.jsonl": notes.join("\n") });
    await project.remember("A real one.");
    expect([project.has("escaped.md"), project.has(".lerim/.git/hooks/escaped.md")]).toEqual([false, false]);
    expect(committed(project)).toHaveLength(1);
  });
});

test.each(["memory/learnings", "workspace"])("a write does not follow a symlink at %s", async (folder) => {
  const project = tempProject();
  await project.out("init");
  fs.mkdirSync(project.path("outside"));
  project.inStore.remove(folder);
  fs.symlinkSync(project.path("outside"), project.path(".lerim", folder));
  expect(await project.run("remember", "Stay inside.")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/symlink/),
  });
  expect(fs.readdirSync(project.path("outside"))).toEqual([]);
  project.inStore.remove(folder);
  expect((await project.json("remember", "It works again.")).status).toBe("added");
});
