import fs from "node:fs";
import { expect, test } from "vitest";
import { author, seeded } from "../bench/corpus.js";
import { FAKE_TOKEN, tempProject } from "../support/project.js";

async function largeStore(...more) {
  const project = tempProject();
  const { sentence } = author(7);
  await project.importLines([...Array.from({ length: 220 }, sentence), ...more]);
  return { project, store: await project.open() };
}

test("after any change, consolidate finds with its caches what it finds without them", async () => {
  const random = seeded(3);
  const claim = () => `The size of pool ${"abc"[Math.floor(random() * 3)]}x is ${Math.floor(random() * 900)}.`;
  const { project, store } = await largeStore(...Array.from({ length: 12 }, claim));
  const changes = [
    ({ old }) => store.forget(old.id, { why: "a test" }),
    (pair) => store.keep([pair.old.id, pair.new.id]),
    ({ old }) => project.write({ [old.path]: project.read(old.path).replaceAll("size", "colour") }),
    ({ old }) => project.write({ [old.path]: project.read(old.path).replace(/^title: .*/m, "title: Staging") }),
    ({ old }) => project.remove(old.path),
    () => project.write({ ".lerim/memory/learnings/by-hand.md": claim() }),
  ];
  for (const change of changes) {
    const before = await store.consolidate();
    await change(before.closes[0]);
    expect(project.has(".lerim/index/verdicts")).toBe(true);
    const cached = await store.consolidate();
    for (const name of ["rewrites", "verdicts"]) project.remove(`.lerim/index/${name}`);
    expect(cached).toEqual(await store.consolidate());
    expect(cached).not.toEqual(before);
  }
});

test("check finds a credential that comes after a clean check, every time, in a file, a name or history", async () => {
  const { project, store } = await largeStore();
  const found = async () => {
    const { errors, warnings } = await store.check();
    return [errors, warnings].map((findings) => findings.filter(({ code }) => code === "credential").length);
  };
  const [edited, renamed] = await store.list({ limit: 2 });
  expect(await found()).toEqual([0, 0]);
  expect(project.has(".lerim/index/clean-blobs")).toBe(true);

  const text = project.read(edited.path);
  project.write({ [edited.path]: `${text}${FAKE_TOKEN}\n` });
  fs.renameSync(renamed.path, project.path(`.lerim/memory/learnings/${FAKE_TOKEN}.md`));
  expect([await found(), await found()]).toEqual([
    [2, 0],
    [2, 0],
  ]);

  project.inStore.commitAll();
  project.write({ [edited.path]: text });
  expect([await found(), await found()]).toEqual([
    [1, 1],
    [1, 1],
  ]);
});

test("check does not believe a list of clean files that came from elsewhere", async () => {
  const { project, store } = await largeStore();
  await store.check();
  const path = project.path(".lerim/index/clean-blobs");
  fs.copyFileSync(path, `${path}.copy`);
  fs.renameSync(`${path}.copy`, path);
  const { ino } = fs.statSync(path);
  await store.check();
  // It is written again only when files had to be scanned.
  expect(fs.statSync(path).ino).not.toBe(ino);
});
