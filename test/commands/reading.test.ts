import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { FAKE_TOKEN, tempProject } from "../support/project.js";

const learnings = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`.lerim/memory/learnings/${name}`, text]));

describe("search", () => {
  test("finds questions, other scripts, accents, short words and words split over fields", async () => {
    const project = tempProject();
    const bodies = [
      "We chose Postgres for billing",
      "我们使用数据库迁移工具",
      "Le déploiement est lent",
      "Use npm, uv and ci",
    ];
    await project.importLines([...bodies, { title: "redis", body: "eviction" }]);
    const queries = {
      "why did we pick postgres for billing": bodies[0],
      迁移: bodies[1],
      déploiement: bodies[2],
      ["déploiement".normalize("NFD")]: bodies[2],
      deploiement: bodies[2],
      npm: bodies[3],
      uv: bodies[3],
      ci: bodies[3],
      "redis eviction": "eviction",
      BILL: bodies[0],
      postgers: bodies[0],
    };
    for (const [query, body] of Object.entries(queries)) expect((await project.found(query))[0], query).toBe(body);
  });

  test("ranks each look-alike first for its own query", async () => {
    const project = tempProject();
    const names = ["ADR-0042", "ADR-0420", "20.11.1", "20.1.11", "500", "50", "C", "C++", "C#"];
    await project.importLines(names.map((name) => `See ${name} here.`));
    for (const name of names) expect((await project.found(name))[0]).toBe(`See ${name} here.`);
  });

  test("has two layouts, and works in a store of two", async () => {
    const project = tempProject({ now: "2031-03-01T09:00:00Z" });
    const { id, path } = await project.add(
      "Sessions",
      "Intro.\n\nBearer tokens replace cookies.",
      "--primitive",
      "decision",
    );
    await project.add("Other", "Nothing related.");
    const line = fs.readFileSync(path, "utf8").split("\n").indexOf("Bearer tokens replace cookies.") + 1;
    expect(await project.out("memory", "search", "bearer")).toBe(
      `.lerim/memory/decisions/sessions.md\n${line}:Bearer tokens replace cookies.\n`,
    );
    expect(await project.at("2031-03-09T09:00:00Z").out("search", "bearer")).toBe(
      `${id.slice(0, 8)}  8 days ago    Sessions: Bearer tokens replace cookies.\n`,
    );
    expect(await project.json("memory", "search", "bearer")).toEqual(await project.json("search", "bearer"));
    expect(await project.run("search", "zebra")).toMatchObject({ code: 0, stdout: "" });
  });

  test("filters and closings apply before the limit", async () => {
    const closed = Array.from({ length: 30 }, (_, i) => [
      `.lerim/memory/archived/learnings/${i}.md`,
      `Cache cache cache ${i}`,
    ]);
    const project = tempProject({ files: Object.fromEntries(closed) });
    const plain = Array.from({ length: 60 }, (_, i) => `Cache cache note ${i}.`);
    const marked = {
      body: "A long remark that mentions the cache only once.",
      tags: ["Ops"],
      kind: "pitfall",
      primitive: "decision",
    };
    await project.importLines([...plain, marked]);
    expect((await project.json("search", "cache", "--limit", "5")).map((hit) => hit.closed)).toEqual(
      Array(5).fill(null),
    );
    expect(await project.found("cache")).toHaveLength(20);
    expect(await project.json("memory", "list")).toHaveLength(50);
    for (const filter of [
      ["--tag", "ops"],
      ["--kind", "pitfall"],
      ["--primitive", "decision"],
    ]) {
      expect(await project.found("cache", "--limit", "1", ...filter)).toEqual([marked.body]);
    }
  });

  test.each([["--limit", "abc"], ["--limit", "-1"], ["--limit", "1.5"], ["--limit"]])(
    "refuses %s %s",
    async (...flags) => {
      expect(await tempProject().run("search", "x", ...flags)).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/limit/),
      });
    },
  );
});

test("memory list prints paths, newest first", async () => {
  const project = tempProject();
  const paths = [];
  for (const day of [2, 3, 1])
    paths[day] = (await project.at(`2031-03-0${day}T00:00:00Z`).add(`Day ${day}`, `Note ${day}`)).path;
  expect(await project.out("memory", "list", "--limit", "2")).toBe(`${paths[3]}\n${paths[2]}\n`);
});

describe("files are the truth", () => {
  test("hand-written files read as their authors meant", async () => {
    const files = learnings({
      "bom.md": "\ufeff---\r\ntitle: Fix: retry\r\ntags: a, b\r\n---\r\n\r\nZebra one.\r\n",
      "blank.md": "\n---\ntitle: Blank first line\n---\nZebra two.",
      "deep/er/plain.md": "# A heading\n\nZebra three.",
      "no-title.md": "Zebra four.",
    });
    const hits = await tempProject({ files }).json("search", "zebra");
    expect(hits.map(({ title }) => title.toLowerCase()).sort()).toEqual([
      "a heading",
      "blank first line",
      "fix: retry",
      "no title",
    ]);
    expect(hits.find(({ name }) => name === "bom")).toMatchObject({ tags: ["a", "b"], body: "Zebra one." });
  });

  test("a bad file is named with its line and blocks nothing", async () => {
    const project = tempProject({
      files: {
        ...learnings({
          "good.md": "Zebra is fine.",
          "script.md": "---js\n{x: require('fs').writeFileSync('ran', '')}\n---\nZebra script.",
          "conflict.md": "Zebra\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs\n",
          "huge.md": "zebra ".repeat(200_000),
        }),
        ".lerim/memory/habits/x/torn.jsonl": '\n{"id":"0123456789ab","hab',
        "outside/secret.md": "Zebra secret.",
      },
    });
    fs.symlinkSync(project.path("outside/secret.md"), project.path(".lerim/memory/learnings/link.md"));
    fs.symlinkSync(project.path("outside"), project.path(".lerim/memory/decisions"));
    const { stdout, stderr } = await project.run("search", "zebra", "--json");
    expect(JSON.parse(stdout).map((hit) => hit.body)).toEqual(["Zebra is fine."]);
    expect(stderr).toContain("conflict.md:2:");
    const named = (await project.json("status")).unreadable.map(({ path, line }) => `${path.split("/").pop()}:${line}`);
    expect(named.sort()).toEqual([
      "conflict.md:2",
      "decisions:1",
      "huge.md:1",
      "link.md:1",
      "script.md:1",
      "torn.jsonl:2",
    ]);
    expect(project.has("ran")).toBe(false);
  });

  test("an edit of the same size at the same instant is seen, cold and warm", async () => {
    const project = tempProject({ files: learnings({ "a.md": "word00" }) });
    const path = project.path(".lerim/memory/learnings/a.md");
    const store = await project.open();
    for (let i = 10; i < 60; i++) {
      fs.writeFileSync(path, `word${i}`);
      fs.utimesSync(path, 1e9, 1e9);
      const reader = i % 2 ? store : await project.open();
      expect((await reader.list()).map(({ body }) => body)).toEqual([`word${i}`]);
    }
  });

  test("a damaged, missing or unwritable digest changes no answer", async () => {
    const project = tempProject();
    await project.importLines(Array.from({ length: 200 }, (_, i) => `Shard ${i} holds ${i % 7} replicas.`));
    await project.remember("One recent replica.");
    const expected = await project.json("search", "replica 3");
    const digest = project.path(".lerim/index/digest");
    const damages = [
      () => fs.writeFileSync(digest, fs.readFileSync(digest, "latin1").replaceAll("Shard", "Shark"), "latin1"),
      () => fs.truncateSync(digest, 5000),
      () => fs.writeFileSync(digest, ""),
      () => project.remove(".lerim/index"),
      () => [project.remove(".lerim/index"), project.write({ ".lerim/index": "a file" })],
    ];
    for (const damage of damages) {
      damage();
      expect(await project.json("search", "replica 3")).toEqual(expected);
    }
  });

  test("an undated file keeps its id through edits, and takes its date from git", async () => {
    const project = tempProject();
    await project.out("init");
    project.write(learnings({ "note.md": "First wording." }));
    const { id } = await project.json("show", "note");
    project.at("2020-05-05T10:00:00Z").inStore.commitAll();
    project.write(learnings({ "note.md": "Second wording." }));
    expect(await project.json("show", "note.md")).toMatchObject({
      id,
      body: "Second wording.",
      created: "2020-05-05T10:00:00.000Z",
    });
  });

  test("files that share an id are one memory, closed if any is archived", async () => {
    const text = "---\nid: 0123456789ab\n---\nZebra twin.";
    const project = tempProject({ files: learnings({ "a.md": text, "b.md": text }) });
    expect([await project.found("zebra"), await project.live()]).toEqual([["Zebra twin."], ["Zebra twin."]]);
    project.write({ ".lerim/memory/archived/learnings/c.md": text });
    expect(await project.found("zebra")).toEqual([]);
    expect((await project.json("show", "0123")).closed.reason).toBe("archived");
  });
});

test("an ambiguous or unknown id is refused with what it could mean", async () => {
  const project = tempProject({
    files: learnings({ "a.md": "---\nid: abc000000001\n---\nOne", "b.md": "---\nid: abc000000002\n---\nTwo" }),
  });
  expect(await project.run("show", "abc")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/ambiguous[\s\S]*abc000000001[\s\S]*abc000000002/),
  });
  expect(await project.run("show", "fff")).toMatchObject({ code: 1, stderr: expect.stringMatching(/No memory/) });
});

test("control characters and hand-written credentials reach no output", async () => {
  const project = tempProject({
    files: learnings({ "a.md": `# Zebra \x1b[2J\x9b\n\nZebra \x07 uses ${FAKE_TOKEN} now` }),
  });
  for (const args of [
    ["search", "zebra"],
    ["memory", "search", "uses"],
    ["show", "a"],
    ["show", "a", "--json"],
    ["export"],
  ]) {
    const output = await project.out(...args);
    expect(output).toContain("Zebra");
    for (const unwanted of ["\x1b", "\x9b", "\x07", FAKE_TOKEN]) expect(output).not.toContain(unwanted);
  }
});
