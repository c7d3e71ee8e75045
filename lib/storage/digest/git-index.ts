import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { ensureFolder, namesIn, remove, writeSynced } from "../files.js";
import { fileSystemTime, stampOf, writeCache } from "./cache-file.js";
import { END_ROW, GIT_CHECK, type GitCheck } from "./git-check.js";
import { type Part, STAT_FIELDS } from "./segment.js";

// The format is version 2 in git's gitformat-index(5).

const SECOND_NS = 1_000_000_000n;
const NAME_OFFSET = 62;
const LONGEST_NAME = 0xfff;
const SHARE_TOO_NEW_TO_RENEW = 1 / 64;
const FOLDER_PREFIX = `${GIT_CHECK}-`;

/** An entry of the index, as bytes in a string, which is how its name sorts. */
interface Entry {
  name: string;
  bytes: string;
}

function entryOf(path: string, first: number, end: number, stat?: fs.BigIntStats): Entry {
  const name = Buffer.from(path);
  const bytes = Buffer.allocUnsafe((NAME_OFFSET + name.length + 8) & ~7).fill(0);
  if (stat) {
    const times = [stat.ctimeNs, stat.mtimeNs].flatMap((time) => [time / SECOND_NS, time % SECOND_NS]);
    for (const [i, field] of [...times, stat.dev, stat.ino, 0n, stat.uid, stat.gid, stat.size].entries())
      bytes.writeUInt32BE(Number(BigInt.asUintN(32, field)), i * 4);
  }
  bytes.writeUInt32BE(stat && stat.mode & 0o100n ? 0o100755 : 0o100644, 24);
  bytes.writeUInt32BE(first, 40);
  bytes.writeUInt32BE(end, 44);
  bytes.writeUInt16BE(Math.min(name.length, LONGEST_NAME), 60);
  name.copy(bytes, NAME_OFFSET);
  return { name: name.toString("latin1"), bytes: bytes.toString("latin1") };
}

/** The file's stat to the nanosecond, if it is still the one that its row was read with. */
function exactStat(path: string, known: Float64Array): fs.BigIntStats | undefined {
  const stat = fs.lstatSync(path, { bigint: true, throwIfNoEntry: false });
  if (!stat?.isFile()) return undefined;
  const inMs = (time: bigint): number => Number(time / SECOND_NS) * 1000 + Number(time % SECOND_NS) / 1e6;
  const now = [Number(stat.size), inMs(stat.mtimeNs), inMs(stat.ctimeNs), Number(stat.ino)];
  return now.every((field, i) => field === known[i]) ? stat : undefined;
}

function indexFile(entries: Entry[]): Buffer {
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  const content = Buffer.from(`DIRC${"\0".repeat(8)}${entries.map(({ bytes }) => bytes).join("")}`, "latin1");
  content.writeUInt32BE(2, 4);
  content.writeUInt32BE(entries.length, 8);
  return Buffer.concat([content, createHash("sha1").update(content).digest()]);
}

/** Writes what `checkWithGit` needs for a base. A failure changes speed only. */
export function writeGitIndex(root: string, { segment, keep }: Part, baseId: string): void {
  const now = fileSystemTime(root);
  if (now === null) return;
  // Git may compare whole seconds, so it is told only of files whose next change must fall in a later second.
  const thisSecond = Math.floor(now / 1000) * 1000;
  const { paths, columns } = segment;
  const entries = [entryOf("the-end", END_ROW, END_ROW)];
  const leftOut: number[] = [];
  let tooNew = 0;
  let newest = 0;
  try {
    for (let first = 0, end = 0; first < paths.length; first = end) {
      while (paths[end] === paths[first]) end++;
      const known = columns.stats.subarray(first * STAT_FIELDS, (first + 1) * STAT_FIELDS);
      const changed = known[2];
      const stat = keep[first] && changed < thisSecond && exactStat(`${root}/${paths[first]}`, known);
      if (stat) entries.push(entryOf(paths[first], first, end, stat));
      else for (let row = first; row < end; row++) leftOut.push(row);
      if (keep[first] && changed >= thisSecond) [tooNew, newest] = [tooNew + 1, Math.max(newest, changed)];
    }
    for (const name of namesIn(join(root, "index")))
      if (name.startsWith(FOLDER_PREFIX)) remove(join(root, "index", name));
    const folder = FOLDER_PREFIX + randomUUID();
    const gitDir = ensureFolder(root, `index/${folder}`);
    for (const name of ["objects", "refs"]) fs.mkdirSync(join(gitDir, name));
    writeSynced(join(gitDir, "index"), indexFile(entries));
    writeSynced(join(gitDir, "HEAD"), "ref: refs/heads/none\n");
    const renewAt = tooNew > paths.length * SHARE_TOO_NEW_TO_RENEW ? newest + 1000 : Number.POSITIVE_INFINITY;
    writeCache(root, GIT_CHECK, {
      baseId,
      folder,
      stamp: stampOf(fs.lstatSync(join(gitDir, "index"))),
      leftOut: Uint32Array.from(leftOut),
      renewAt: Float64Array.of(renewAt),
    } satisfies GitCheck);
  } catch {
    // Another process replaced the folder, or the disk is full.
  }
}
