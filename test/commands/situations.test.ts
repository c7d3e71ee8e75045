import fs from "node:fs";
import { expect, test } from "vitest";
import { editByHand, tempProject, twoClones } from "../support/project.js";

const FILES = {
  "package.json": "{}",
  "packages/api/package.json": "{}",
  "packages/api/src/users.ts": "export {};\n",
  "packages/api/schema.proto": "message A {}\n",
  "packages/web/Cargo.toml": "",
  "docs/guide.md": "Hello.\n",
};
const KEYS = { when: ["add a field"], applies: ["src/*.{c,h}", "!src/gen/**"], commands: ["make gen"], pinned: true };
const bodies = (memories) => memories.map(({ body }) => body);

async function monorepo() {
  const project = tempProject({ files: FILES });
  const notes = [];
  const open = (folder, options) => project.in(folder).open({ onNote: (text) => notes.push(text), ...options });
  return { project, notes, open, store: await open(".") };
}

test("about gives what is known of files and folders, narrowest first", async () => {
  const { project, open, store } = await monorepo();
  await store.remember("One file.", { cite: "packages/api/src/users.ts" });
  await store.remember("The package.", { applies: ["packages/api/**"] });
  await store.remember("Any schema.", { applies: ["*.proto"] });
  await store.remember("Not built yet.", { applies: ["packages/cli/src/**"] });
  await store.remember("No place.");
  const inside = await open("packages/api");
  for (const [asker, paths, expected] of [
    [store, "packages/api/src/users.ts", ["One file.", "The package."]],
    [inside, "src/users.ts", ["One file.", "The package."]],
    [inside, "packages/cli/src/new.ts", ["Not built yet."]],
    [inside, ".", ["One file.", "The package.", "Any schema."]],
    [store, "packages/cli/", ["Not built yet."]],
    [store, ".", ["One file.", "Not built yet.", "The package.", "Any schema."]],
    [store, ["docs", "packages/ap"], []],
  ])
    expect(bodies(await asker.about(paths)), `${paths}`).toEqual(expected);
  expect(await store.about(".", { limit: 1 })).toHaveLength(1);
  expect(await store.about(".", { asOf: "2020-01-01" })).toEqual([]);
  await expect(store.about("../other")).rejects.toThrow(/outside the project/);
  await expect(store.about([])).rejects.toThrow(/empty/);
  expect(await project.out("about", "my dir/a b.proto", "packages/api/src", "--explain")).toMatch(
    /One file\. +\(cites: packages\/api\/src\/users\.ts\)\n +it cites[\s\S]*applies to \*\.proto, which matches my dir\/a b\.proto/,
  );
});

test("a search with a path puts its memories first and leaves out those of other places", async () => {
  const { project, store } = await monorepo();
  await store.remember("Slow handlers here need retries of their own kind.", { applies: ["packages/api"] });
  await store.remember("Retries.");
  await store.remember("Browsers hate retries.", { applies: ["packages/web/**"] });
  await store.remember("Scripts skip retries.", { applies: ["**", "!packages/**"] });
  const path = "packages/api/src/users.ts";
  expect(bodies(await store.search("retries", { path }))).toEqual([expect.stringMatching(/^Slow/), "Retries."]);
  expect(await project.json("search", "--path", path)).toEqual(await store.about(path));
});

test("a search for a printed id finds that memory, unless it is closed", async () => {
  const { store, notes } = await monorepo();
  const { id } = (await store.remember("Jobs live in Postgres.")).memory;
  await store.remember("The cache is cold.");
  for (const query of [id, id.slice(0, 8), `[${id.slice(0, 8).toUpperCase()}]`])
    expect(await store.search(query)).toMatchObject([{ id }]);
  expect(bodies(await store.search(`cache ${id}`))).toEqual(["Jobs live in Postgres.", "The cache is cold."]);
  await store.forget(id, { why: "moved" });
  expect([await store.search(id), notes]).toEqual([[], [expect.stringContaining("is closed")]]);
  expect(await store.search(id, { all: true })).toMatchObject([{ id }]);
});

test("a write inside a package gets that package, and says how to avoid it", async () => {
  const { project, open, notes } = await monorepo();
  const api = await open("packages/api/src");
  const applies = async (store, text, options) => (await store.remember(text, options)).memory.applies;
  expect(await applies(api, "Handlers are thin.", { tags: ["style"] })).toEqual(["packages/api/**"]);
  expect(notes).toEqual([expect.stringMatching(/packages\/api.*--applies '\*\*'/)]);
  await api.remember("Handlers are thin.", { applies: ["**"] });
  expect(await api.list()).toMatchObject([{ applies: expect.arrayContaining(["**"]), tags: ["style"] }]);
  expect(await applies(await open("docs"), "Guides are short.")).toBeUndefined();
  expect((await api.remember("Guides are short.")).status).toBe("duplicate");
  expect(await applies(await open("packages/api", { global: true }), "I like tabs.")).toBeUndefined();
  project.write({ "packages/api/in.jsonl": '{"body":"Imported."}' });
  await api.import(project.path("packages/api/in.jsonl"));
  expect((await api.search("imported"))[0].applies).toBeUndefined();
  expect(notes.slice(1)).toEqual([expect.stringContaining("Updated applies")]);
});

test("claims about different places neither repeat nor close each other", async () => {
  const { project, open, store } = await monorepo();
  const [api, web] = [await open("packages/api"), await open("packages/web")];
  await api.remember("The port is 8080.");
  expect(await web.remember("The port is 8080.")).toMatchObject({ status: "added", closed: [], mayReplace: [] });
  expect((await web.remember("The port is 8080.")).status).toBe("duplicate");
  expect((await store.consolidate()).closes).toEqual([]);
  const other = project.machine("other");
  await other.importLines(await store.export());
  expect(await other.live()).toHaveLength(2);
  const { closed } = await web.remember("The port is 9090.");
  expect(closed).toMatchObject([{ applies: ["packages/web/**"] }]);
  expect((await store.restore(closed[0].id)).status).toBe("added");
  await store.remember("The timeout is 5 seconds.");
  expect(await api.remember("The timeout is 9 seconds.")).toMatchObject({ closed: [], mayReplace: [{}] });
  expect((await store.consolidate()).closes).not.toContainEqual(
    expect.objectContaining({ old: expect.objectContaining({ body: "The timeout is 5 seconds." }) }),
  );
});

test("saying a claim again adds situations and loses nothing", async () => {
  const { store } = await monorepo();
  await store.remember("Run the generator.", { kind: "pitfall", cite: "docs/guide.md", when: ["edit a schema"] });
  await store.remember("Run the generator.", { when: ["add a field"], pinned: true });
  expect(await store.list()).toMatchObject([
    { kind: "pitfall", cites: [{ path: "docs/guide.md" }], when: ["edit a schema", "add a field"], pinned: true },
  ]);
  expect((await store.remember("Run the generator.", { when: ["add a field"] })).status).toBe("duplicate");
});

test("absolute globs become relative, and one that matches nothing gets a note", async () => {
  const { project, store, notes } = await monorepo();
  fs.symlinkSync(project.cwd, project.path("../link"));
  const applies = [project.path("docs/*.md"), project.path("../link/packages/api/**"), "*.proto", "src/**", "*.zig"];
  const { memory } = await store.remember("Globs.", { applies });
  expect(memory.applies).toEqual(["docs/*.md", "packages/api/**", ...applies.slice(2)]);
  expect(notes).toEqual([expect.stringContaining("No file matches src/** or *.zig yet")]);
});

test("tags typed as a JSON list or with # are plain tags", async () => {
  const flags = ['["a", "b"]', "#c", "#d #e", "f,#g", "#12", "c#"].flatMap((tags) => ["--tags", tags]);
  expect((await tempProject().remember("Tagged.", ...flags)).tags).toEqual([..."abcdefg", "#12", "c#"]);
});

test("situations survive export and import, restore and the report", async () => {
  const project = tempProject();
  const store = await project.open();
  const { id } = (await store.remember("Regenerate the bindings.", KEYS)).memory;
  await store.forget(id, { why: "a mistake" });
  expect((await store.restore(id)).memory).toMatchObject(KEYS);
  const other = project.machine("other");
  await other.importLines(await store.export());
  expect(await (await other.open()).list()).toMatchObject([KEYS]);
  const page = project.read((await store.report()).path);
  for (const text of ["add a field", "make gen"]) expect(page).toContain(text);
});

test("situations survive edits that collide in a pull", async () => {
  const { a, b } = await twoClones("Start.");
  const [ours, theirs] = [await a.open(), await b.open()];
  const { id } = (await ours.remember("Regenerate the bindings.", KEYS)).memory;
  await ours.push();
  await theirs.pull();
  await editByHand(a, id, "bindings", "stubs");
  await editByHand(b, id, "bindings", "headers");
  await ours.commit();
  await ours.push();
  await theirs.commit();
  await theirs.pull();
  expect(await theirs.search("regenerate")).toMatchObject([KEYS, KEYS]);
});
