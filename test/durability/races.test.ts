import fs from "node:fs";
import { expect, test } from "vitest";
import { committed, expectHealthy, holdLock, tempProject } from "../support/project.js";

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, i) => work(i)));

test("32 processes that write at once to a store that does not exist lose nothing", async () => {
  const project = tempProject();
  const memories = await times(32, (i) => project.add("Same title", `Worker ${i} was here.`));
  expect(await project.live()).toEqual(memories.map(({ body }) => body).sort());
  expect(new Set(committed(project)).size).toBe(32);
  expectHealthy(project);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("the same text from 10 processes is one memory", async () => {
  const project = tempProject();
  await times(10, () => project.remember("Said ten times."));
  expect(await project.live()).toEqual(["Said ten times."]);
  expectHealthy(project);
});

test("the same text queued by several writers ends as one live memory", async () => {
  const project = tempProject();
  await project.out("init");
  const release = holdLock(project);
  await times(6, () => project.remember("Said while blocked."));
  release();
  expect(await project.found("blocked")).toEqual(["Said while blocked."]);
  expectHealthy(project);
});

test("20 calls in one process, among searches, are 20 commits", async () => {
  const project = tempProject();
  const store = await project.open();
  const results = await times(
    20,
    async (i) => (await Promise.all([store.remember(`Call ${i} ran.`), store.search("call")]))[0],
  );
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(["added"]));
  expect(project.inStore.git("rev-list", "--count", "HEAD")).toBe("22");
  expectHealthy(project);
});

test("a lock that nobody keeps alive is taken over", async () => {
  const project = tempProject();
  holdLock(project);
  fs.utimesSync(project.path(".lerim/workspace/write.lock"), 1e9, 1e9);
  expect((await project.json("remember", "The holder is gone.")).status).toBe("added");
});

test("a commit that the user makes during a write is not overwritten", async () => {
  const project = tempProject();
  await project.out("init");
  const real = `PATH='${process.env.PATH}' git`;
  const sneak = `${real} update-ref HEAD $(${real} -c user.name=T -c user.email=t@example.com commit-tree -p HEAD -m Mine 'HEAD^{tree}')`;
  project.write({ "../bin/git": `#!/bin/sh\ncase "$*" in *update-ref*) ${sneak};; esac\n${real} "$@"\n` });
  fs.chmodSync(project.path("../bin/git"), 0o755);
  expect(
    (await project.with({ PATH: `${project.path("../bin")}:${process.env.PATH}` }).json("remember", "Zebra.")).status,
  ).toBe("queued");
  await project.out("search", "zebra");
  expect(project.inStore.git("log", "-2", "--format=%s")).toBe("Remember: Zebra.\nMine");
  expectHealthy(project);
});

test("many writes get packed without being asked", async () => {
  const project = tempProject();
  const store = await project.open();
  const packs = () => fs.readdirSync(project.path(".lerim/.git/objects/pack")).filter((name) => name.endsWith(".idx"));
  await store.init();
  // Git judges by one object folder, so filling that one stands for a thousand loose objects.
  project.write(Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`../blobs/${i}`, `${i}`])));
  const paths = Array.from({ length: 3000 }, (_, i) => `../../blobs/${i}`);
  project.inStore.git("hash-object", "-w", ...paths);
  await store.remember("This write starts the packing.");
  await expect.poll(() => packs().length > 0 && !project.has(".lerim/.git/gc.pid"), { timeout: 60_000 }).toBe(true);
  expect((await store.remember("Another follows it.")).status).toBe("added");
});
