#!/usr/bin/env node
// The `lerim` program. Compiling the bundle takes longer than most commands do, so this loads each
// chunk of it with the code that V8 compiled on earlier runs of the same command.
import { COMMAND_WORDS, MEMORY_WORDS } from "./command-words.js";

const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");
const { crc32 } = process.getBuiltinModule("node:zlib");

/** The name of the bundle's entry chunk, filled in by the build. It holds a hash of all the others. */
declare const MAIN_CHUNK: string;

/** A command's first runs each add to its cache, since they reach different code: an empty store, a stale digest. */
const LEARNING_RUNS = 3;
/** So does a later one now and then, as the store and its use change. */
const CHANCE_TO_LEARN = 0.01;
const CHECKSUM_BYTES = 4;

/** V8's data for each chunk that the command has used. */
interface Cache {
  runs: number;
  chunks: Map<string, Buffer>;
}

/** The name that a run's cache has. It holds none of the user's own words. */
function commandName(argv: readonly string[]): string {
  const known = Object.values(COMMAND_WORDS).flat();
  const first = argv.find((arg) => known.includes(arg)) ?? "other";
  return first === "memory" ? `memory-${argv.find((arg) => MEMORY_WORDS.includes(arg)) ?? "other"}` : first;
}

function cacheFolder(): string {
  const engine = `${process.version}-${process.arch}`;
  try {
    fs.accessSync(__dirname, fs.constants.W_OK);
  } catch {
    const userCaches = process.env.XDG_CACHE_HOME || (process.env.HOME && `${process.env.HOME}/.cache`);
    if (userCaches) return `${userCaches}/lerim/${engine}`;
  }
  return `${__dirname}/cache/${engine}`;
}

const folder = cacheFolder();
const cachePath = `${folder}/${commandName(process.argv.slice(2))}`;

/**
 * The file is a checksum, a line of JSON that lists the chunks, then their data. One that is missing, damaged or of
 * another build reads as empty, and is written anew on exit.
 */
function readCache(): Cache {
  const chunks = new Map<string, Buffer>();
  try {
    const file = fs.readFileSync(cachePath);
    // V8 does not check its data, and dies on damage.
    if (file.readUInt32LE() !== crc32(file.subarray(CHECKSUM_BYTES), crc32(MAIN_CHUNK))) return { runs: 0, chunks };
    let at = file.indexOf("\n", CHECKSUM_BYTES) + 1;
    const [runs, ...sizes]: [number, ...[string, number][]] = JSON.parse(file.toString("latin1", CHECKSUM_BYTES, at));
    for (const [name, size] of sizes) {
      chunks.set(name, file.subarray(at, at + size));
      at += size;
    }
    return { runs, chunks };
  } catch {
    return { runs: 0, chunks };
  }
}

function writeCache({ runs, chunks }: Cache): void {
  const list = JSON.stringify([runs, ...Array.from(chunks, ([name, { length }]) => [name, length])]);
  const content = Buffer.concat([Buffer.from(`${list}\n`), ...chunks.values()]);
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(content, crc32(MAIN_CHUNK)));
  fs.writeFileSync(`${cachePath}.${process.pid}`, Buffer.concat([checksum, content]));
  fs.renameSync(`${cachePath}.${process.pid}`, cachePath);
}

const cache = readCache();
const loaded = new Map<string, { script: InstanceType<typeof Script>; module: { exports: unknown } }>();
let learns = cache.runs < LEARNING_RUNS || Math.random() < CHANCE_TO_LEARN;

function load(specifier: string): unknown {
  if (!specifier.startsWith("./")) return process.getBuiltinModule(specifier) ?? require(specifier);
  const name = specifier.slice(2);
  const known = loaded.get(name);
  if (known) return known.module.exports;
  const filename = `${__dirname}/${name}`;
  const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: cache.chunks.get(name) });
  if (script.cachedDataRejected !== false) learns = true;
  const module = { exports: {} };
  loaded.set(name, { script, module });
  script.runInThisContext()(module.exports, load, module, filename, __dirname);
  return module.exports;
}

process.on("exit", () => {
  if (!learns) return;
  try {
    fs.mkdirSync(folder, { recursive: true });
    for (const [name, { script }] of loaded) cache.chunks.set(name, script.createCachedData());
    writeCache({ ...cache, runs: cache.runs + 1 });
  } catch {
    // Without a cache, lerim is only slower.
  }
});

load(MAIN_CHUNK);
