import fs from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, namesIn, remove, removeFile, statOf, temporaryPath } from "../files.js";

// No file is synced here: the copy guards against deletion, and the store itself against a crash.

/** Whether a file or folder may have changed since a time. Some file systems count in steps of two seconds. */
export function changedSince({ ctimeMs }: fs.Stats, since: number): boolean {
  return ctimeMs >= since - (ctimeMs % 1000 === 0 ? 2000 : 20);
}

/** Replaces `to` in one step. A source that has just gone is skipped. */
export function copyFile(from: string, to: string): void {
  const temporary = temporaryPath(dirname(to));
  try {
    fs.copyFileSync(from, temporary);
    fs.renameSync(temporary, to);
  } catch (error) {
    removeFile(temporary);
    if (statOf(from)) throw error;
  }
}

/** Gives a file a second name, or copies it where the file system cannot. */
export function linkFile(from: string, to: string): void {
  try {
    fs.linkSync(from, to);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") copyFile(from, to);
  }
}

/** Makes `to` like `from`: a file, a folder or nothing. Symlinks and git's locks are left out. */
export function mirror(from: string, to: string, since = 0): void {
  const [source, target] = [statOf(from), statOf(to)];
  const isCopied = source?.isDirectory() || (source?.isFile() && !from.endsWith(".lock"));
  const stays = isCopied && target?.isFile() === source?.isFile();
  if (target && !stays) remove(to);
  if (!source || !isCopied) return;
  if (source.isFile()) {
    if (!stays || changedSince(source, since)) copyFile(from, to);
    return;
  }
  if (!stays) fs.mkdirSync(to, { recursive: true });
  for (const name of new Set([...fs.readdirSync(to), ...fs.readdirSync(from)]))
    mirror(`${from}/${name}`, `${to}/${name}`, stays ? since : 0);
}

/**
 * Like `mirror`, for a large tree: it opens only the folders whose listing changed. `known` is what the last call
 * returned, the folders below `from`.
 */
export function mirrorChanged(from: string, to: string, since: number, known: readonly string[]): string[] {
  const folders = new Set(["", ...known]);
  const seen = new Set(known);
  for (const folder of folders) {
    const [source, target, stat] = [from + folder, to + folder, statOf(from + folder)];
    if (!stat?.isDirectory()) {
      if (statOf(target)?.isDirectory()) remove(target);
      folders.delete(folder);
    } else if (!seen.has(folder) || changedSince(stat, since)) {
      if (statOf(target)?.isFile()) removeFile(target);
      fs.mkdirSync(target, { recursive: true });
      const stale = new Set(fs.readdirSync(target));
      for (const entry of fs.readdirSync(source, { withFileTypes: true })) {
        const [path, had] = [`${source}/${entry.name}`, stale.delete(entry.name)];
        if (entry.isDirectory()) folders.add(`${folder}/${entry.name}`);
        else if (!had || changedSince(statOf(path) ?? stat, since)) mirror(path, `${target}/${entry.name}`);
      }
      for (const name of stale) remove(`${target}/${name}`);
    }
  }
  return [...folders];
}

const OBJECT_FILE = /^([0-9a-f]{38,}|pack-[0-9a-f]+\.(pack|idx))$/;

function objectFiles(folder: string): string[] {
  return namesIn(folder).filter((name) => OBJECT_FILE.test(name));
}

/** Links the objects that `to` lacks. Git never changes an object's file, so two names can share it. */
export function linkObjects(from: string, to: string, since = 0): void {
  // "pack" sorts last, so an object that git packs meanwhile is met in one place or the other.
  for (const folder of namesIn(`${from}/objects`).sort()) {
    const [source, target] = [`${from}/objects/${folder}`, `${to}/objects/${folder}`];
    const stat = folder.length === 2 || folder === "pack" ? statOf(source) : undefined;
    if (!stat || !changedSince(stat, since)) continue;
    fs.mkdirSync(target, { recursive: true });
    const had = new Set(fs.readdirSync(target));
    for (const name of objectFiles(source)) if (!had.has(name)) linkFile(`${source}/${name}`, `${target}/${name}`);
  }
}

const POINTERS = ["HEAD", "config", "packed-refs", "shallow", "refs", "reftable"];

/** Makes `to` a repository with the history, refs and settings of `from`. */
export function mirrorRepository(from: string, to: string, since = 0): void {
  const packs = (gitDir: string): string => objectFiles(join(gitDir, "objects/pack")).sort().join();
  // Only packing drops objects from the copy, so it can give back one that the store has lost.
  const dropped =
    packs(from) === packs(to)
      ? []
      : namesIn(join(to, "objects"))
          .flatMap((folder) => namesIn(join(to, "objects", folder)).map((name) => `objects/${folder}/${name}`))
          .filter((path) => !statOf(join(from, path)));
  fs.mkdirSync(join(to, "objects"), { recursive: true });
  linkObjects(from, to, since);
  for (const name of POINTERS) mirror(join(from, name), join(to, name), since);
  for (const path of dropped) removeFile(join(to, path));
}
