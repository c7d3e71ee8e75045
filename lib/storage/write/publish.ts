import fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { LerimError } from "../../model/error.js";
import { ensureFolder, removeFile, statOf, syncFolder, temporaryPath, writeSynced } from "../files.js";
import { blobId } from "../git/blob-id.js";
import { PATIENCE_MS, takeLock } from "./lock.js";
import { placeFiles } from "./place-files.js";
import type { NewFile } from "./queue.js";

/**
 * Puts files in place, synced, never over any but the one that an edit was made from. Returns those that stand as
 * given, whether this call or an earlier one put them there.
 */
export async function publish(
  root: string,
  files: readonly NewFile[],
  onProgress?: (done: number, total: number) => void,
): Promise<NewFile[]> {
  // This refuses symlinks on the way. A last folder that is missing is made with the files, and shares their syncs.
  for (const folder of new Set(files.map(({ path }) => posix.dirname(path))))
    ensureFolder(root, statOf(join(root, folder)) ? folder : posix.dirname(folder));
  const edits = files.filter(({ replaces }) => replaces);
  if (edits.length) await replaceFiles(root, edits);
  const missing = files
    .filter(({ path, replaces }) => !replaces && !statOf(`${root}/${path}`))
    .map(({ path, text }) => [`${root}/${path}`, text] as const);
  const placed = await placeFiles(missing, ensureFolder(root, "workspace"), onProgress);
  return files.filter((file) => placed.has(`${root}/${file.path}`) || standsAsGiven(root, file));
}

/** Writers that could not get the store's lock edit too, so comparing and replacing has a brief lock of its own. */
async function replaceFiles(root: string, edits: readonly NewFile[]): Promise<void> {
  const lock = await takeLock(root, PATIENCE_MS, "edit.lock");
  if (!lock) throw new LerimError("store-busy", `Another writer is editing ${root}.`, { hint: "Try again." });
  const temporary = temporaryPath(join(root, "workspace"));
  try {
    for (const { path, text, replaces } of edits) {
      writeSynced(temporary, text, (statOf(join(root, path))?.mode ?? 0o666) & 0o777);
      if (blobAt(root, path) === replaces) fs.renameSync(temporary, join(root, path));
      else removeFile(temporary);
    }
    for (const folder of new Set(edits.map(({ path }) => dirname(join(root, path)))))
      if (statOf(folder)) syncFolder(folder);
  } finally {
    await lock.release();
    removeFile(temporary);
  }
}

function blobAt(root: string, path: string): string | null {
  return statOf(join(root, path))?.isFile() ? blobId(fs.readFileSync(join(root, path))) : null;
}

export function blobOf({ text }: NewFile): string {
  return blobId(Buffer.from(text));
}

export function standsAsGiven(root: string, file: NewFile): boolean {
  return blobAt(root, file.path) === blobOf(file);
}
