#!/usr/bin/env node
// The `lerim` program. Compiling the bundle takes longer than most commands do, so this loads each
// chunk of it with the code that V8 compiled on an earlier run.
import fs from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** Each command adds what it compiles to the cache on its first few runs, which differ: an empty store, a stale digest. */
const LEARNING_RUNS = 3;

const engine = `${process.version}-${process.arch}`;
const ownCache = join(__dirname, "cache", engine);
const command = process.argv
  .slice(2, process.argv[2] === "memory" ? 4 : 3)
  .join("_")
  .replace(/\W/g, "")
  .slice(0, 24);
const modules = new Map<string, { exports: unknown }>();
const learning: { name: string; script: Script; runs: string }[] = [];

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

const userCaches = process.env.XDG_CACHE_HOME || (process.env.HOME && join(process.env.HOME, ".cache"));
const cache = isWritable(__dirname) || !userCaches ? ownCache : join(userCaches, "lerim", engine);

/** A cache file is one line naming the runs it has learned from, then V8's data. Chunks are named by their hash. */
function readCache(name: string): { runs: string; cachedData?: Buffer } {
  try {
    const file = fs.readFileSync(`${cache}/${name}`);
    const end = file.indexOf(10);
    return { runs: file.toString("latin1", 0, end), cachedData: file.subarray(end + 1) };
  } catch {
    return { runs: "" };
  }
}

function load(specifier: string): unknown {
  if (!specifier.startsWith("./")) return require(specifier);
  const name = specifier.slice(2);
  const loaded = modules.get(name);
  if (loaded) return loaded.exports;
  const filename = `${__dirname}/${name}`;
  const { runs, cachedData } = readCache(name);
  const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  if (script.cachedDataRejected) learning.push({ name, script, runs: "" });
  else if (runs.split(` ${command};`).length <= LEARNING_RUNS && runs.length < 4096)
    learning.push({ name, script, runs });
  const module = { exports: {} };
  modules.set(name, module);
  script.runInThisContext()(module.exports, load, module, filename, __dirname);
  return module.exports;
}

process.on("exit", () => {
  for (const { name, script, runs } of learning) {
    const temporary = `${cache}/${name}.${process.pid}`;
    try {
      fs.mkdirSync(cache, { recursive: true });
      const content = Buffer.concat([Buffer.from(`${runs} ${command};\n`), script.createCachedData()]);
      // V8 does not check its data for damage, so a crash must not leave half a file.
      fs.writeFileSync(temporary, content, { flush: true });
      fs.renameSync(temporary, `${cache}/${name}`);
    } catch {
      // Without a cache, lerim is only slower.
    }
  }
});

/** The name of the bundle's entry chunk, filled in by the build. */
declare const MAIN_CHUNK: string;
load(MAIN_CHUNK);
