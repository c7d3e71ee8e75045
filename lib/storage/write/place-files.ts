import fs from "node:fs";
import { dirname } from "node:path";
import { errorCode, removeFile, statOf, temporaryPath, writeSynced } from "../files.js";

export type Placement = readonly [path: string, content: string | Uint8Array];

/** Twice this is well under the 256 open files that macOS allows by default. */
const SYNCS_AT_ONCE = 64;

/** A disk finishes many syncs in little more time than one, when they are asked for together. */
async function syncAll(paths: readonly string[], flags: string): Promise<void> {
  const sync = (path: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const descriptor = fs.openSync(path, flags);
      fs.fsync(descriptor, (error) => {
        fs.closeSync(descriptor);
        if (error) reject(error);
        else resolve();
      });
    });
  for (let start = 0; start < paths.length; start += SYNCS_AT_ONCE)
    await allSettledOrFault(paths.slice(start, start + SYNCS_AT_ONCE).map(sync));
}

/** Like `Promise.all`, but leaves nothing running behind a failure, since the lock is released next. */
export async function allSettledOrFault<T extends readonly unknown[] | []>(
  work: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Writes each file aside, syncs them all, and hands each to `use`. */
async function withSynced(
  files: readonly Placement[],
  scratch: string,
  use: (temporary: string, file: Placement) => void,
): Promise<void> {
  const temporaries = files.map(() => temporaryPath(scratch));
  try {
    for (const [i, [, content]] of files.entries()) fs.writeFileSync(temporaries[i], content, { flag: "wx" });
    await syncAll(temporaries, "r+");
    for (const [i, file] of files.entries()) use(temporaries[i], file);
  } finally {
    temporaries.forEach(removeFile);
  }
}

/** Says whether the path was free. */
function link(temporary: string, [path, content]: Placement): boolean {
  try {
    try {
      fs.linkSync(temporary, path);
    } catch (error) {
      // FAT and some shared folders have no hard links.
      if (!["EPERM", "ENOTSUP", "ENOSYS", "EXDEV"].includes(errorCode(error) ?? "")) throw error;
      writeSynced(path, content);
    }
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/**
 * Makes each file appear whole, unless something is at its path already, and returns the paths that were free.
 * All are on disk by then. A missing folder is created, so the caller must know that no symlink leads to it.
 */
export async function placeFiles(
  files: readonly Placement[],
  scratch: string,
  onProgress?: (done: number, total: number) => void,
): Promise<Set<string>> {
  const placed = new Set<string>();
  const folders = new Set<string>();
  let [taken, done] = [0, 0];
  const placeBatches = async (): Promise<void> => {
    while (taken < files.length) {
      const batch = files.slice(taken, taken + SYNCS_AT_ONCE);
      taken += batch.length;
      await withSynced(batch, scratch, (temporary, file) => {
        const folder = dirname(file[0]);
        if (!folders.has(folder) && !statOf(folder)) {
          fs.mkdirSync(folder, { recursive: true });
          folders.add(dirname(folder));
        }
        folders.add(folder);
        if (link(temporary, file)) placed.add(file[0]);
      });
      done += batch.length;
      onProgress?.(done, files.length);
    }
  };
  // One batch is written while the disk syncs the other.
  await allSettledOrFault([placeBatches(), placeBatches()]);
  // Windows cannot open a folder, and journals its entries anyway.
  if (process.platform !== "win32") await syncAll([...folders], "r");
  return placed;
}
