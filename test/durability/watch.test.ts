import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { bodiesOnDisk, handChanges, noteFile } from "../support/hand-changes.js";
import { connectClient } from "../support/mcp.js";
import { tempProject } from "../support/project.js";
import { REPOSITORY } from "../support/sandbox.js";

const NOTE = ".lerim/memory/learnings/one.md";
const sorted = (memories) => memories.map(({ body }) => body).sort();

async function watched(project, options) {
  const store = await project.open({ watch: true, ...options });
  onTestFinished(() => store.close());
  const read = async () => sorted(await store.list({ limit: 100_000 }));
  await read();
  return { store, read, agrees: async () => expect(await read()).toEqual(bodiesOnDisk(project)) };
}

const withNotes = () =>
  tempProject({ files: { [NOTE]: noteFile(1, 1), ".lerim/memory/learnings/two.md": noteFile(2, 2) } });

function spy(name) {
  const spied = vi.spyOn(fs, name);
  onTestFinished(() => spied.mockRestore());
  return spied;
}

test.each([1, 2, 3])("a server, a watching store and cold commands agree with the files (seed %i)", async (seed) => {
  const project = tempProject();
  await (await project.open()).init();
  const { client, call } = await connectClient(project);
  onTestFinished(() => client.close());
  const { read } = await watched(project);
  const change = handChanges(project, seed);
  const done = [];
  for (let step = 0; step < 60; step++) {
    for (let i = 0; i <= step % 2; i++) done.push(change());
    const [expected, story] = [bodiesOnDisk(project), done.join(" ")];
    expect(await read(), story).toEqual(expected);
    expect(sorted((await call("search", { query: "gauge", limit: 100 })).results), story).toEqual(expected);
    if (step % 3 === 0) expect(sorted(await (await project.open()).list({ limit: 1000 })), story).toEqual(expected);
    if (step % 20 === 19) expect(await project.live(), story).toEqual(expected);
  }
});

test.runIf(process.platform === "linux")("a read looks only at the files that changed", async () => {
  const project = withNotes();
  const { read } = await watched(project);
  const stats = spy("lstatSync");
  const looked = () => new Set(stats.mock.calls.flatMap(([path]) => /learnings\/.*/.exec(path) ?? []));
  await read();
  expect(looked()).toEqual(new Set());
  project.write({ [NOTE]: noteFile(1, 7) });
  expect((await read())[0]).toContain("0000007");
  expect(looked()).toEqual(new Set(["learnings/one.md"]));
});

test("every edit shows in the answer that follows it at once, also among reads that overlap", async () => {
  const project = withNotes();
  const { read } = await watched(project);
  for (let value = 10; value < 110; value++) {
    const earlier = read();
    if (value % 2) await new Promise(setImmediate);
    fs.writeFileSync(project.path(NOTE), noteFile(1, value), { flag: "r+" });
    expect((await read())[0]).toContain(`0${value}.`);
    await earlier;
  }
});

test("a store that is made, reset and made again is followed", async () => {
  const project = tempProject();
  const { read, agrees } = await watched(project);
  expect(project.has(".lerim")).toBe(false);
  const other = await project.open();
  await other.remember("The gauge is new.");
  expect(await read()).toEqual(["The gauge is new."]);
  await other.reset({ yes: true });
  expect(await read()).toEqual([]);
  const { memory } = await other.remember("The gauge is back.");
  expect(await read()).toEqual(["The gauge is back."]);
  await other.purge(memory.id, { yes: true });
  expect(await read()).toEqual([]);
  project.remove(".lerim");
  project.write({ [NOTE]: noteFile(1, 1) });
  await agrees();
});

test("an edit through another name of a file shows", async () => {
  const project = withNotes();
  const outside = project.path("outside.md");
  fs.linkSync(project.path(NOTE), outside);
  const { agrees } = await watched(project);
  fs.writeFileSync(outside, noteFile(1, 5));
  await agrees();
  fs.writeFileSync(outside, noteFile(1, 6));
  fs.rmSync(outside);
  await agrees();
  fs.writeFileSync(outside, noteFile(3, 3));
  fs.linkSync(outside, project.path(".lerim/memory/learnings/three.md"));
  await agrees();
  fs.writeFileSync(outside, noteFile(3, 4));
  await agrees();
});

test.runIf(process.platform === "linux").each(["another store", "the program's own watcher"])(
  "an edit shows after %s has filled the queue of events",
  async (cause) => {
    const [project, other] = [withNotes(), withNotes()];
    const { agrees } = await watched(project);
    const folder = other.path(".lerim/memory");
    if (cause === "another store") await watched(other);
    else {
      const watcher = fs.watch(folder);
      onTestFinished(() => watcher.close());
    }
    other.write({ [`${folder}/.0`]: "", [`${folder}/.1`]: "" });
    const length = Number(fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
    for (let i = 0; i <= length; i++) fs.utimesSync(`${folder}/.${i % 2}`, i, i);
    project.write({ [NOTE]: noteFile(1, 9) });
    await new Promise((resolve) => setTimeout(resolve, 20));
    await agrees();
  },
);

test.each([
  ["a network file system", () => spy("statfsSync").mockReturnValue({ type: 0x6969 })],
  [
    "no watches left",
    () =>
      spy("watch").mockImplementation(() => {
        throw Object.assign(new Error("no space"), { code: "ENOSPC" });
      }),
  ],
  ["events that never come", () => spy("watch").mockReturnValue({ on() {}, close() {} })],
  ["no place for a marker", (project) => project.write({ ".lerim/index": "" })],
])("with %s, the files are scanned", async (_, arrange) => {
  const project = withNotes();
  arrange(project);
  const { agrees } = await watched(project);
  project.write({ [NOTE]: noteFile(1, 9) });
  await agrees();
});

test("a closed store still reads, and an open one lets its process end", async () => {
  const project = withNotes();
  const { store, agrees } = await watched(project);
  await store.close();
  project.write({ [NOTE]: noteFile(1, 9) });
  await agrees();
  const script = `const { openStore } = await import("${pathToFileURL(REPOSITORY)}dist/lib/index.js");
    const store = await openStore({ watch: true });
    await store.list();
    console.log((await store.list()).length);`;
  const ran = await project.exec(process.execPath, ["--input-type=module", "-e", script], { timeout: 60_000 });
  expect(ran).toMatchObject({ code: 0, stdout: "2\n" });
});

test("a memory expires, and a commit dates one, though no file changes", async () => {
  const project = tempProject();
  await (await project.open()).init();
  project.write({
    [NOTE]: noteFile(1, 1).replace("created:", "expires: 2090-01-01T00:00:00Z\ncreated:"),
    ".lerim/memory/learnings/undated.md": "The kiln has no date.\n",
  });
  const { store, read } = await watched(project);
  expect(await read()).toHaveLength(2);
  project.inStore.at("2020-02-02T00:00:00Z").commitAll();
  expect((await store.search("kiln"))[0].created).toContain("2020-02-02");
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.parse("2091-01-01"));
  onTestFinished(() => clock.mockRestore());
  expect(await read()).toEqual(["The kiln has no date."]);
  clock.mockRestore();
  expect(await read()).toHaveLength(2);
});
