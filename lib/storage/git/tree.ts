import { posix } from "node:path";
import { allSettledOrFault } from "../write/place-files.js";
import { blobId } from "./blob-id.js";
import { type Folder, readFolders } from "./folder.js";
import type { ObjectWriter } from "./objects.js";
import type { Git } from "./run.js";

/** A path in the store and its new bytes; null when it was deleted. */
export type FileChange = readonly [path: string, content: Uint8Array | null];

/** Past this many, blobs go into one pack: loose, each would cost a file and two syncs. */
const MOST_LOOSE_BLOBS = 64;

/**
 * The tree of a commit, or of another tree, with these changes. Null when they change nothing.
 * `blobsWritten` is called once git can hash the files without filling a folder with loose objects.
 */
export async function editTree(
  git: Git,
  put: ObjectWriter,
  base: string,
  changes: readonly FileChange[],
  blobsWritten?: () => void,
): Promise<string | null> {
  const written = changes.filter((change): change is [string, Uint8Array] => change[1] !== null);
  const contents = written.map(([, content]) => content);
  const paths = changes.map(([path]) => path);
  const [folders, blobs] = await allSettledOrFault([
    readFolders(git, base, paths),
    putBlobs(git, put, contents, blobsWritten),
  ]);
  const blobOf = new Map(written.map(([path], i) => [path, blobs[i]]));
  let changed = false;
  for (const path of paths)
    if (folders.get(posix.dirname(path))?.setFile(posix.basename(path), blobOf.get(path) ?? null)) changed = true;
  return changed ? putFolders(put, folders) : null;
}

async function putBlobs(git: Git, put: ObjectWriter, contents: Uint8Array[], done?: () => void): Promise<string[]> {
  const packed = contents.length > MOST_LOOSE_BLOBS;
  if (packed) {
    const stream = contents.flatMap((bytes) => [Buffer.from(`blob\ndata ${bytes.length}\n`), bytes]);
    await git.bytes(["-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--depth=0"], {
      input: Buffer.concat(stream),
      // glibc would hand zlib's buffers back to the kernel after every blob, which is four fifths of the time.
      variables: { MALLOC_TRIM_THRESHOLD_: `${4 * 1024 * 1024}` },
    });
  }
  done?.();
  return packed ? contents.map(blobId) : Promise.all(contents.map(put.blob));
}

async function putFolders(put: ObjectWriter, folders: ReadonlyMap<string, Folder>): Promise<string> {
  const deepestFirst = [...folders].filter(([path]) => path !== ".").sort(([a], [b]) => b.length - a.length);
  for (const [path, folder] of deepestFirst) {
    const id = folder.isEmpty ? null : await put.tree(folder.bytes());
    folders.get(posix.dirname(path))?.setFolder(posix.basename(path), id);
  }
  return put.tree((folders.get(".") as Folder).bytes());
}
