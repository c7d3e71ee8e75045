import { join, posix } from "node:path";
import { ensureFolder, readText, statOf } from "../files.js";
import { placeFiles } from "./place-files.js";
import type { NewFile } from "./queue.js";

/**
 * Puts files in place, synced, never over another. Returns those that stand as given, whether this
 * call or an earlier one put them there.
 */
export async function publish(
  root: string,
  files: readonly NewFile[],
  onProgress?: (done: number, total: number) => void,
): Promise<NewFile[]> {
  // This refuses symlinks on the way. A last folder that is missing is made with the files, and shares their syncs.
  for (const folder of new Set(files.map(({ path }) => posix.dirname(path))))
    ensureFolder(root, statOf(join(root, folder)) ? folder : posix.dirname(folder));
  const missing = files.map(({ path, text }) => [`${root}/${path}`, text] as const).filter(([path]) => !statOf(path));
  const placed = await placeFiles(missing, ensureFolder(root, "workspace"), onProgress);
  return files.filter((file) => placed.has(`${root}/${file.path}`) || standsAsGiven(root, file));
}

export function standsAsGiven(root: string, file: NewFile): boolean {
  return readText(join(root, file.path)) === Buffer.from(file.text).toString();
}
