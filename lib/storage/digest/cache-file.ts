import fs from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { LerimError } from "../../model/error.js";
import { cached } from "../../model/lists.js";
import { ensureFolder, removeFile, statOf, sweep, temporaryPath, withFile } from "../files.js";
import { Blocks, type Columns, pack } from "./blocks.js";
import { BUILD_ID } from "./build-id.js";

// A cache file holds flat columns that are used where they lie, without parsing.
// A cache that is missing, damaged or unwritable changes speed only.

export type { Columns };

/** Ties the checksum to this build and this inode, so that a cache that arrives by pull or copy is never believed. */
function seed(stat: fs.Stats): number {
  return crc32(`${BUILD_ID} ${stat.ino}`);
}

/** Changes whenever the file is written to. */
export function stampOf(stat: fs.Stats | undefined): string {
  return `${stat?.ino} ${stat?.size} ${stat?.mtimeMs} ${stat?.ctimeMs}`;
}

export function readCache(root: string, name: string): Columns | null {
  return openCache(root, name)?.columns ?? null;
}

const held = new WeakMap<object, Map<string, { stamp: string; columns: Columns | null }>>();

/** `readCache` for what every answer needs: a store that stays open reads the file again only when it has changed. */
export function heldCache(store: { readonly root: string }, name: string): Columns | null {
  const caches = cached(held, store, () => new Map());
  const stamp = stampOf(statOf(`${store.root}/index/${name}`));
  if (caches.get(name)?.stamp !== stamp) caches.set(name, { stamp, columns: readCache(store.root, name) });
  return caches.get(name)?.columns ?? null;
}

/**
 * Reads and checks a whole cache. With `onDemand` that is done once, and recorded in a seal: while nothing has written
 * to the file since, it is read only as needed, from a descriptor that stays open until the process ends.
 */
export function openCache(root: string, name: string, onDemand = false): Blocks | null {
  const path = join(root, "index", name);
  const seal = `${name}-seal`;
  let descriptor: number | undefined;
  let sealed = false;
  // Behind a seal, damage means that the disk itself failed, or that the file was written to during this command.
  const damaged = (): Error => {
    if (sealed) removeFile(join(root, "index", seal));
    return new LerimError("changed-meanwhile", `${path} was damaged while in use.`, {
      hint: "It is only a cache, and will be rebuilt. Try again.",
    });
  };
  try {
    if (!statOf(join(root, "index"))?.isDirectory() || !statOf(path)?.isFile()) return null;
    descriptor = fs.openSync(path, "r");
    const stat = fs.fstatSync(descriptor);
    const blocks = new Blocks(descriptor, stat.size, seed(stat), damaged);
    sealed = onDemand && readCache(root, seal)?.stamp === stampOf(stat);
    if (sealed) return blocks;
    // A write in the same tick as the last would leave the stamp as it is.
    const maySeal = onDemand && stat.ctimeMs < (fileSystemTime(root) ?? 0);
    blocks.fetch();
    if (maySeal && isOnDisk(descriptor)) writeCache(root, seal, { stamp: stampOf(stat) });
    return blocks;
  } catch {
    return null;
  } finally {
    if (descriptor !== undefined && !sealed) fs.closeSync(descriptor);
  }
}

/** A seal must not outlive, in a power cut, the content that it speaks for. */
function isOnDisk(descriptor: number): boolean {
  try {
    fs.fsyncSync(descriptor);
    return true;
  } catch {
    return false;
  }
}

/** Says whether it could. */
export function writeCache(root: string, name: string, columns: Columns): boolean {
  const written = withScratchFile(root, (descriptor, path) => {
    for (const bytes of pack(columns, seed(fs.fstatSync(descriptor)))) fs.writeFileSync(descriptor, bytes);
    fs.renameSync(path, join(root, "index", name));
  });
  return written !== null;
}

/** The time by the store's own file system, whose clock may be coarser than ours or on another machine. */
export function fileSystemTime(root: string): number | null {
  return withScratchFile(root, (descriptor) => fs.fstatSync(descriptor).ctimeMs);
}

function withScratchFile<T>(root: string, use: (descriptor: number, path: string) => T): T | null {
  try {
    const folder = join(root, "index");
    if (!statOf(root)) return null;
    if (!statOf(join(ensureFolder(root, "index"), ".gitignore"))) fs.writeFileSync(join(folder, ".gitignore"), "*\n");
    sweep(folder);
    const path = temporaryPath(folder);
    try {
      return withFile(path, "wx", (descriptor) => use(descriptor, path));
    } finally {
      removeFile(path);
    }
  } catch {
    return null;
  }
}
