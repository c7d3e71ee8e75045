import { posix } from "node:path";
import { type Folder, readFolders } from "./folder.js";
import { putBlobs, putTree } from "./objects.js";
import type { Repository } from "./repository.js";

/** A path in the store and its new bytes; null when it was deleted. */
export type FileChange = readonly [path: string, content: Uint8Array | null];

/**
 * Writes the tree of a commit, or of another tree, with these changes. Null when they change nothing.
 * `blobsWritten` is called as soon as the files' own objects exist.
 */
export async function editTree(
  repository: Repository,
  base: string,
  changes: readonly FileChange[],
  blobsWritten?: () => void,
): Promise<string | null> {
  const written = changes.filter((change): change is [string, Uint8Array] => change[1] !== null);
  const [folders, blobs] = await allOrFirstFault([
    readFolders(
      repository.git,
      base,
      changes.map(([path]) => path),
    ),
    putBlobs(
      repository,
      written.map(([, content]) => content),
    ).then((ids) => {
      blobsWritten?.();
      return ids;
    }),
  ]);
  let changed = false;
  const blobOf = new Map(written.map(([path], i) => [path, blobs[i]]));
  for (const [path] of changes) {
    if (folders.get(posix.dirname(path))?.setFile(posix.basename(path), blobOf.get(path) ?? null)) changed = true;
  }
  return changed ? writeFolders(repository.commonDir, folders) : null;
}

/** Like `Promise.all`, but leaves nothing running behind a failure, since the lock is released next. */
async function allOrFirstFault<A, B>(work: [Promise<A>, Promise<B>]): Promise<[A, B]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

async function writeFolders(gitdir: string, folders: ReadonlyMap<string, Folder>): Promise<string> {
  const deepestFirst = [...folders].filter(([path]) => path !== ".").sort(([a], [b]) => b.length - a.length);
  for (const [path, folder] of deepestFirst) {
    const id = folder.isEmpty ? null : await putTree(gitdir, folder.bytes());
    folders.get(posix.dirname(path))?.setFolder(posix.basename(path), id);
  }
  return putTree(gitdir, (folders.get(".") as Folder).bytes());
}
