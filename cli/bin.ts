#!/usr/bin/env node
// The `lerim` program. Compiling the bundle takes longer than most commands do, so this loads each
// chunk of it with the code that V8 compiled on an earlier run.
import fs from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { COMMAND_WORDS, MEMORY_WORDS } from "./command-words.js";

/** A command's first few runs each add to the cache, since they reach different code: an empty store, a stale digest. */
const LEARNING_RUNS = 3;
const CHECKSUM_BYTES = 4;

const engine = `${process.version}-${process.arch}`;
const ownCache = join(__dirname, "cache", engine);
const command = commandName(process.argv.slice(2));
const modules = new Map<string, { exports: unknown }>();
const learning: { name: string; script: Script; runs: string }[] = [];

/** The name under which a run is counted. It is written to the cache, so it holds none of the user's own words. */
function commandName(argv: readonly string[]): string {
  const known = Object.values(COMMAND_WORDS).flat();
  const first = argv.find((arg) => known.includes(arg)) ?? "";
  return first === "memory" ? `memory_${argv.find((arg) => MEMORY_WORDS.includes(arg)) ?? ""}` : first;
}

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

/**
 * A cache file is a checksum, one line naming the runs that added to it, then V8's data. It is named after its chunk,
 * whose name holds a hash. A missing or damaged file reads as empty, and is written anew on exit.
 */
function readCache(name: string): { runs: string; cachedData?: Buffer } {
  try {
    const file = fs.readFileSync(`${cache}/${name}`);
    const content = file.subarray(CHECKSUM_BYTES);
    // V8 does not check its data, and dies on damage.
    if (file.readUInt32LE() !== crc32(content)) return { runs: "" };
    const end = content.indexOf(10);
    return { runs: content.toString("latin1", 0, end), cachedData: content.subarray(end + 1) };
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
  else if (runs.split(` ${command};`).length <= LEARNING_RUNS) learning.push({ name, script, runs });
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
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32LE(crc32(content));
      fs.writeFileSync(temporary, Buffer.concat([checksum, content]));
      fs.renameSync(temporary, `${cache}/${name}`);
    } catch {
      // Without a cache, lerim is only slower.
    }
  }
});

/** The name of the bundle's entry chunk, filled in by the build. */
declare const MAIN_CHUNK: string;
load(MAIN_CHUNK);
