import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { afterEach, expect, test } from "vitest";
import { openCache, writeCache } from "../../lib/storage/digest/cache-file.js";
import { changedCatalog, scannedCatalog } from "../../lib/storage/digest/catalog.js";
import { checkWithGit } from "../../lib/storage/digest/git-check.js";
import { lifetime } from "../../lib/storage/digest/lifetime.js";
import { rememberer } from "../../lib/storage/digest/scan.js";
import { tempProject } from "../support/project.js";

afterEach(() => {
  lifetime.oneCommand = false;
});

const nextSecond = () => setTimeout(1030 - (Date.now() % 1000));
const bodiesOf = ({ parts }) =>
  parts
    .flatMap(({ segment, keep }) => [...keep.keys()].filter((row) => keep[row]).map((row) => segment.record(row).body))
    .sort();

/** A store that counts as large from its first file, with no repository of its own. */
function largeStore(...names) {
  const project = tempProject();
  const root = project.path(".lerim");
  const file = (name) => `${root}/memory/learnings/${name}.md`;
  const put = (name, body) => {
    project.write({ [`.lerim/memory/learnings/${name}.md`]: body });
    fs.utimesSync(file(name), 1e9, 1e9);
  };
  for (const name of names) put(name, `${name} 1`);
  const holder = (variables = process.env) => ({ root, environment: { variables }, largeFrom: 1 });
  const cold = (variables) => scannedCatalog(holder(variables), "files");
  const doubted = async () => (await checkWithGit(root, (await cold()).baseId, holder().environment)).rows;
  return { project, root, file, put, holder, cold, doubted, read: (variables) => cold(variables).then(bodiesOf) };
}

test("git vouches for unchanged files, and every kind of change shows", async () => {
  lifetime.oneCommand = true;
  const { file, put, read, doubted } = largeStore("a", "b", "c", "d", "é *", "sub/f");
  await nextSecond();
  expect(await doubted()).toEqual([]);
  put("é *", "é * 2");
  expect(await doubted()).toEqual([5]);
  fs.rmSync(file("a"));
  fs.renameSync(file("b"), file("c"));
  fs.rmSync(file("sub/f").slice(0, -5), { recursive: true });
  put("g", "g 1");
  expect(await read()).toEqual(["b 1", "d 1", "g 1", "é * 2"]);
  expect(await read()).toEqual(["b 1", "d 1", "g 1", "é * 2"]);
});

test("an edit in the second in which git's index was written shows, and git takes the file on later", async () => {
  await nextSecond();
  const { put, read, doubted } = largeStore("a", "b");
  await setTimeout(30);
  await read();
  put("a", "a 2");
  expect(await read()).toEqual(["a 2", "b 1"]);
  await setTimeout(1100);
  expect(await doubted()).toEqual([0]);
});

test("an edit shows when git is missing, is told to ignore ctime, or has a damaged index", async () => {
  const { project, root, put, read } = largeStore("a", "b", "c");
  await nextSecond();
  await read();
  put("a", "a 2");
  expect(await read({ PATH: project.path("nowhere") })).toEqual(["a 2", "b 1", "c 1"]);
  put("b", "b 2");
  project.write({ config: "[core]\ntrustctime = false\ncheckStat = minimal\n" });
  expect(await read({ ...process.env, GIT_CONFIG_GLOBAL: project.path("config") })).toEqual(["a 2", "b 2", "c 1"]);
  const folder = fs.readdirSync(`${root}/index`).find((name) => name.startsWith("git-check-"));
  const index = fs.readFileSync(`${root}/index/${folder}/index`);
  // The assume-valid flag.
  index[index.indexOf("memory/learnings/c.md") - 2] |= 0x80;
  fs.writeFileSync(`${root}/index/${folder}/index`, index);
  put("c", "c 2");
  expect(await read()).toEqual(["a 2", "b 2", "c 2"]);
});

test("a look at named files sees them replaced, and others come and go", async () => {
  const { file, put, holder } = largeStore("a", "b", "c");
  const kept = holder();
  await scannedCatalog(kept, "files");
  put("a", "a 2");
  put("d", "d 1");
  fs.rmSync(file("b"));
  expect(bodiesOf(await scannedCatalog(kept, ["memory/learnings/a.md"]))).toEqual(["a 2", "c 1", "d 1"]);
});

test("a file that was read again though it had not changed counts once", async () => {
  const { root, holder, read } = largeStore("a", "b");
  await setTimeout(30);
  const kept = holder();
  const known = await scannedCatalog(kept, "files");
  await changedCatalog(kept, known, {
    parts: [{ ...known.parts[0], keep: Uint8Array.of(0, 1) }],
    folders: known.folders,
    unread: ["memory/learnings/a.md"],
    listed: true,
    remember: rememberer(root),
  });
  expect(await read()).toEqual(["a 1", "b 1"]);
});

async function sealedCache() {
  const { root } = largeStore("a");
  const numbers = Uint32Array.from({ length: 50_000 }, (_, i) => i);
  writeCache(root, "test", { word: "één", numbers });
  await setTimeout(30);
  openCache(root, "test", true);
  const damage = () => {
    const bytes = fs.readFileSync(`${root}/index/test`);
    bytes[150_000] ^= 1;
    fs.writeFileSync(`${root}/index/test`, bytes);
  };
  return { root, numbers, damage };
}

test("a sealed cache is read as needed, even after another has replaced it", async () => {
  const { root, numbers } = await sealedCache();
  const cache = openCache(root, "test", true);
  writeCache(root, "test", { word: "two" });
  expect(cache.columns.word).toBe("één");
  expect(cache.sparse.numbers[40_000]).toBe(0);
  expect(Buffer.compare(Buffer.from(cache.columns.numbers), Buffer.from(numbers))).toBe(0);
  expect(cache.sparse.numbers[40_000]).toBe(40_000);
});

test("damage breaks the seal, and damage during a command is never read as data", async () => {
  const { root, damage } = await sealedCache();
  const cache = openCache(root, "test", true);
  damage();
  expect(openCache(root, "test", true)).toBeNull();
  expect(() => cache.columns.numbers).toThrow("damaged");
});

test.runIf(process.platform === "linux")("a process that runs for long keeps no cache open", async () => {
  const { root, read } = largeStore("a");
  for (let i = 0; i < 3; i++) await setTimeout(10).then(() => read());
  const open = fs.readdirSync("/proc/self/fd").map((name) => `/proc/self/fd/${name}`);
  expect(open.filter((link) => fs.existsSync(link) && fs.readlinkSync(link).startsWith(root))).toEqual([]);
});
