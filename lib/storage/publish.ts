import { join, posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { ensureFolder, publishFile, readText, statOf, syncFolder } from "./files.js";
import type { NewFile } from "./queue.js";

const FILES_BETWEEN_BREATHS = 256;

/**
 * Puts files in place, synced, never over another. Returns those that stand as given, whether this
 * call or an earlier one put them there.
 */
export async function publish(
  root: string,
  files: readonly NewFile[],
  onProgress?: (done: number, total: number) => void,
): Promise<NewFile[]> {
  const scratch = ensureFolder(root, "workspace");
  const folders = [...new Set(files.map((file) => posix.dirname(file.path)))].map((folder) =>
    ensureFolder(root, folder),
  );
  const standing: NewFile[] = [];
  for (const [i, file] of files.entries()) {
    const path = join(root, file.path);
    if ((!statOf(path) && publishFile(path, file.text, scratch)) || standsAsGiven(root, file)) standing.push(file);
    // The lock is kept alive by a timer.
    if (i % FILES_BETWEEN_BREATHS === FILES_BETWEEN_BREATHS - 1) await setImmediate(onProgress?.(i, files.length));
  }
  folders.forEach(syncFolder);
  onProgress?.(files.length, files.length);
  return standing;
}

export function standsAsGiven(root: string, file: NewFile): boolean {
  return readText(join(root, file.path)) === Buffer.from(file.text).toString();
}
