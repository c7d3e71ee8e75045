import fs from "node:fs";
import { expect, test } from "vitest";
import { expectHealthy, FAKE_TOKEN, holdLock, tempProject } from "../support/project.js";

const NOTE = ".lerim/memory/learnings/note.md";

test("an edit keeps the id and the date, moves a derived title, and leaves the earlier text in the past", async () => {
  const project = tempProject({ now: "2031-03-01T09:00:00Z", files: { "a.ts": "one\n" } });
  const { memory } = await (await project.open()).remember("Teh cache is warm.", { tags: ["a"], pinned: true });
  const store = await project.at("2031-03-09T09:00:00Z").open();
  const text = "The cache is warm.";
  const [edited] = await store.edit(memory.id, { text, tags: ["b"], cite: "a.ts:1", expires: "1d", clear: ["pin"] });
  expect(edited).toMatchObject({ id: memory.id, created: memory.created, title: text, body: text, tags: ["b"] });
  expect(edited).toMatchObject({ cites: [{ path: "a.ts" }], expires: "2031-03-10T09:00:00.000Z" });
  expect(edited.pinned).toBeUndefined();
  expect(await store.list({ asOf: "2031-03-05" })).toMatchObject([{ body: memory.body, tags: ["a"] }]);
  expect((await store.history(memory.id))[0].steps).toMatchObject([{ body: memory.body }, { event: "edited" }]);
  await expect(store.edit(memory.id, { clear: ["id"] })).rejects.toMatchObject({ code: "usage" });
  await expect(store.edit(memory.id, { text: FAKE_TOKEN })).rejects.toMatchObject({ code: "policy" });
  expectHealthy(project);
});

test.each([
  [
    "\ufeff---\r\n# mine\r\ncreated: 2020-01-01\r\nKind: a # why\r\nowner:\r\n  - x\r\nwhen:\r\n  - y\r\n---\r\nOld.\r\n",
    "\ufeff---\r\n# mine\r\ncreated: 2020-01-01\r\nkind: b # why\r\nowner:\r\n  - x\r\n---\r\nNew.\r\nMore.\r\n",
  ],
  ["Date: 2020-01-01\n", "---\nkind: b\ncreated: 2020-01-01T00:00:00.000Z\n---\n\nNew.\nMore.\n"],
])("only the lines that change are written: %j", async (before, after) => {
  const project = tempProject();
  const store = await project.open();
  await store.init();
  project.write({ [NOTE]: before });
  await store.edit("note", { text: "New.\nMore.", kind: "b", clear: ["when"] });
  expect(project.read(NOTE)).toBe(after);
  expect(project.inStore.git("log", "--format=%s", "-2")).toMatch(/^Edit: .*\nRecord hand edits/);
  expectHealthy(project);
});

test("a queued edit is served at once, and a queued write that closes a claim is announced", async () => {
  const project = tempProject();
  const notes = [];
  const store = await project.open({ onNote: (note) => notes.push(note) });
  const old = (await store.remember("The upload limit is 10 MB.")).memory;
  const release = holdLock(project);
  const { memory } = await store.remember("The upload limit is 50 MB.");
  expect(await store.edit(memory.id, { tags: ["api"] })).toMatchObject([{ tags: ["api"] }]);
  release();
  await store.search("upload");
  expect(notes.join("\n")).toContain(`closed ${old.id.slice(0, 8)}`);
  expect((await store.history(memory.id)).at(-1).steps).toMatchObject([{ event: "written" }, { event: "edited" }]);
  expectHealthy(project);
});

test.each([
  ["sed -i.bak s/warm/cold/", null],
  ["sed -i.bak 's/^id: .*/id: abcdefabcdef/'", "changed-id"],
  ["sed -i.bak 's/^confidence: .*/confidence: high/'", "unreadable"],
  [`sed -i.bak s/warm/${FAKE_TOKEN}/`, "policy"],
  ['f() { echo typed >>"$1"; echo other >>"$FILE"; }; f', "changed-meanwhile"],
])("the editor %s", async (EDITOR, code) => {
  const project = tempProject();
  const { memory } = await (await project.open()).remember("The cache is warm.");
  const store = await project.with({ EDITOR, FILE: project.path(memory.path) }).open();
  const result = await store.edit(memory.id, { editor: true }).catch((error) => error);
  if (!code) return expect(result).toMatchObject([{ body: "The cache is cold." }]);
  expect(result.code).toBe(code);
  expect(fs.readFileSync(/is in (.*)\.$/.exec(result.hint)[1], "utf8")).not.toBe(project.read(memory.path));
  expect(await store.list()).toMatchObject([{ id: memory.id, title: "The cache is warm." }]);
});

test("with no editor, or no terminal for it, edit says so", async () => {
  const project = tempProject();
  const { memory } = await (await project.open()).remember("The cache is warm.");
  expect(await project.run("edit", memory.id)).toMatchObject({ code: 2, stderr: expect.stringContaining("No editor") });
  expect((await project.with({ EDITOR: "vi" }).run("edit", memory.id)).stderr).toContain("no terminal");
});

test("a title that was made from the body gives way to a hand edit, and a writer's own does not", async () => {
  const project = tempProject();
  const store = await project.open();
  const [claim, titled] = [
    (await store.remember("The timeout is 15 seconds.")).memory,
    (await store.add({ title: "Retries stop at 3.", body: "Retries stop at 3 in CI." })).memory,
  ];
  project.write({
    [claim.path]: project.read(claim.path).replace(/.*\n$/, "Requests never expire.\n"),
    ".lerim/memory/learnings/the-pool-holds-15-links-abcdef01.md":
      "---\nid: abcdef012345\ntitle: The pool holds 15 links.\n---\n\nThe pool holds 20 links.\n",
    ".lerim/memory/learnings/use-postgres-abcdef02.md":
      "---\nid: abcdef022345\ntitle: Use Postgres.\n---\n\nWe need transactions.\n",
  });
  expect((await store.list()).map(({ title }) => title).sort()).toEqual([
    "Requests never expire.",
    titled.title,
    "The pool holds 20 links.",
    "Use Postgres.",
  ]);
});

test("a conflict inside a code fence is reported, and a quoted one is not", async () => {
  const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other";
  const project = tempProject({ files: { ".lerim/memory/learnings/earlier.md": `\`\`\`\n${conflict}\n\`\`\`\n` } });
  project.write({ [NOTE]: "```\nmake\n```\n" });
  const store = await project.open();
  await store.add({ title: "Markers", body: `\`\`\`\n${conflict}\n\`\`\`` });
  const { memory } = await store.add({ title: "Build", body: "```\nmake\n```" });
  expect((await store.check()).errors).toEqual([]);
  expect(await store.list()).toHaveLength(4);
  for (const path of [NOTE, memory.path]) project.write({ [path]: project.read(path).replace("make", conflict) });
  expect((await store.check()).errors).toMatchObject([{ code: "conflict" }, { code: "conflict" }]);
});
