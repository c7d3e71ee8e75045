import fs from "node:fs";
import { dirname, join } from "node:path";
import { LerimError } from "../model/error.js";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

/** Whether permissions, or a sandbox, refused an operation. */
export function isRefusal(error: unknown): boolean {
  return ["EACCES", "EPERM", "EROFS"].includes(errorCode(error) ?? "");
}

export const QUIET = { throwIfNoEntry: false } as const;

/** The entry itself, never what a symlink points at. */
export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, QUIET);
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

const UTF8 = new TextDecoder();

/** The text of a regular file; null when it is missing or is a symlink. */
export function readText(path: string): string | null {
  return statOf(path)?.isFile() ? UTF8.decode(fs.readFileSync(path)) : null;
}

/** The names in a folder; none when it is missing or a symlink. */
export function namesIn(folder: string): string[] {
  return statOf(folder)?.isDirectory() ? fs.readdirSync(folder) : [];
}

function byNameDescending(a: fs.Dirent, b: fs.Dirent): number {
  return a.name < b.name ? 1 : -1;
}

/** Every file and symlink below `folder`, as sorted relative paths with forward slashes. */
export function filesBelow(folder: string): string[] {
  const files: string[] = [];
  // Folders can nest deeper than calls can.
  const pending = namesIn(folder)
    .sort()
    .reverse()
    .map((path) => ({ path, isFolder: statOf(join(folder, path))?.isDirectory() }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (!next.isFolder) files.push(next.path);
    else
      for (const entry of fs.readdirSync(join(folder, next.path), { withFileTypes: true }).sort(byNameDescending))
        pending.push({ path: `${next.path}/${entry.name}`, isFolder: entry.isDirectory() });
  }
  return files;
}

export function remove(path: string): void {
  fs.rmSync(path, { recursive: true, force: true });
}

/** Removes a file if it is there. Node loads its code for removing trees before `rmSync` removes even one. */
export function removeFile(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}

/**
 * Creates `root/relative` and returns it. Refuses to pass through a symlink, which a pull may have planted. One that is
 * not `lasting` may be lost in a power cut.
 */
export function ensureFolder(root: string, relative: string, { lasting = true } = {}): string {
  let folder = root;
  for (const name of relative.split("/")) {
    if (name === ".") continue;
    folder = join(folder, name);
    const stat = statOf(folder);
    if (!stat) {
      fs.mkdirSync(folder, { recursive: true });
      if (lasting) syncFolder(dirname(folder));
    } else if (!stat.isDirectory()) {
      throw new LerimError("not-a-folder", `${folder} is ${stat.isSymbolicLink() ? "a symlink" : "not a folder"}.`, {
        hint: "lerim writes only inside the store. Replace it with a real folder.",
      });
    }
  }
  return folder;
}

export function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals its entries anyway.
  if (process.platform !== "win32") withFile(folder, "r", fs.fsyncSync);
}

export function withFile<T>(path: string, flags: string | number, use: (descriptor: number) => T, mode?: number): T {
  const descriptor = fs.openSync(path, flags, mode);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function temporaryPath(folder: string): string {
  return join(folder, `tmp_${process.pid}_${Math.random().toString(36).slice(2)}`);
}

const ABANDONED_AFTER_MS = 3_600_000;

/** Removes what killed processes left in a folder of temporary files. */
export function sweep(folder: string): void {
  for (const name of namesIn(folder).filter((name) => name.startsWith("tmp_"))) {
    const changed = statOf(join(folder, name))?.ctimeMs;
    if (changed !== undefined && Date.now() - changed > ABANDONED_AFTER_MS) remove(join(folder, name));
  }
}

export function writeSynced(path: string, content: string | Uint8Array, mode?: number): void {
  const write = (descriptor: number): void => {
    fs.writeFileSync(descriptor, content);
    fs.fsyncSync(descriptor);
  };
  withFile(path, "wx", write, mode);
}

/** Puts `content` at `path` in one step, on disk before this returns. */
export function replaceFile(path: string, content: string | Uint8Array, mode?: number): void {
  const temporary = temporaryPath(dirname(path));
  try {
    writeSynced(temporary, content, mode);
    fs.renameSync(temporary, path);
  } catch (error) {
    remove(temporary);
    throw error;
  }
  syncFolder(dirname(path));
}
