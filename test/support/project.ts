import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { BIN, Sandbox } from "./sandbox.js";

/** A project that lasts as long as the test. */
export function tempProject({ now, files = {} } = {}) {
  const { top, project } = Sandbox.create();
  onTestFinished(() => fs.rmSync(top, { recursive: true, force: true, maxRetries: 5 }));
  project.write(files);
  return now ? project.at(now) : project;
}

/** The same machine, with `lerim` on its PATH. */
export function onPath(project) {
  const folder = project.path("../bin");
  fs.mkdirSync(folder, { recursive: true });
  if (!fs.existsSync(join(folder, "lerim"))) fs.symlinkSync(BIN, join(folder, "lerim"));
  return project.with({ PATH: `${folder}:${project.env.PATH}` });
}

/** The record files in the store's HEAD. */
export function committed(project) {
  const paths = project.inStore.git("ls-tree", "-r", "--name-only", "-z", "HEAD", "memory").split("\0");
  return paths.filter((path) => path && !path.endsWith(".gitkeep"));
}

export function expectHealthy(project) {
  expect(project.inStore.git("fsck", "--strict", "--no-dangling")).toBe("");
  expect(project.inStore.git("status", "--porcelain")).toBe("");
}

/** Holds the store's lock in the name of a live process. Returns the function that lets go. */
export function holdLock(project) {
  const lock = project.path(".lerim/workspace/write.lock");
  fs.mkdirSync(lock, { recursive: true });
  fs.writeFileSync(join(lock, `${process.pid}@another-machine@0`), "");
  const future = new Date(Date.now() + 600_000);
  fs.utimesSync(lock, future, future);
  return () => fs.rmSync(lock, { recursive: true });
}

/** Every byte that the store holds, in files and in git objects. */
export function everyByte(project) {
  const paths = fs.readdirSync(project.path(".lerim"), { recursive: true }).map((path) => project.path(".lerim", path));
  const files = paths.filter((path) => fs.lstatSync(path).isFile()).map((path) => fs.readFileSync(path, "latin1"));
  return files.join("\n") + project.inStore.git("cat-file", "--batch-all-objects", "--batch");
}

/** Built in pieces, so that no scanner takes this file for a leak. */
export const FAKE_TOKEN = ["ghp", "Zq8Xw3Lk9Rt2Vb7Nm4Yc6Hd1Jf5Gs0PaUe8K"].join("_");

/** Two machines whose stores share a bare remote, both holding these claims. */
export async function twoClones(...claims) {
  const a = tempProject();
  const url = a.bare();
  const b = a.machine("b");
  const memories = [];
  for (const claim of claims) memories.push(await a.remember(claim));
  await a.out("remote", url);
  await a.out("push");
  await b.out("init", "--from", url);
  return { a, b, url, memories };
}

/** Replaces text in a memory's file, on whichever machine. */
export async function editByHand(project, id, from, to) {
  const { path } = await project.json("show", id);
  project.write({ [path]: project.read(path).replaceAll(from, to) });
}
