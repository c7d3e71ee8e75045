import { posix } from "node:path";
import type { TreeEntry } from "isomorphic-git";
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
    readFolders(repository, base, changes),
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
    const [entries, name, oid] = [folders.get(posix.dirname(path)), posix.basename(path), blobOf.get(path)];
    changed ||= entries?.get(name)?.oid !== oid;
    if (oid) entries?.set(name, { mode: "100644", type: "blob", oid, path: name });
    else entries?.delete(name);
  }
  return changed ? writeFolders(repository.commonDir, folders) : null;
}

/** Like `Promise.all`, but leaves nothing running behind a failure, since the lock is released next. */
async function allOrFirstFault<A, B>(work: [Promise<A>, Promise<B>]): Promise<[A, B]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

type Folders = Map<string, Map<string, TreeEntry>>;

/** The entries of every folder on the way to a changed path. isomorphic-git would load a whole pack to read one. */
async function readFolders({ git }: Repository, commit: string, changes: readonly FileChange[]): Promise<Folders> {
  const folders: Folders = new Map([[".", new Map()]]);
  for (const [path] of changes) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder))
      folders.set(folder, new Map());
  }
  // Many folders would overrun the command line.
  const wanted =
    folders.size > 100 ? ["-r", commit] : [commit, "--", ...[...folders.keys()].map((folder) => `${folder}/`)];
  for (const line of await git.list(["ls-tree", "-z", "-t", ...wanted])) {
    const tab = line.indexOf("\t");
    const [mode, type, oid] = line.slice(0, tab).split(" ");
    const slash = line.lastIndexOf("/");
    const name = line.slice(Math.max(slash, tab) + 1);
    const entry = { mode, type: type as TreeEntry["type"], oid, path: name };
    folders.get(slash === -1 ? "." : line.slice(tab + 1, slash))?.set(name, entry);
  }
  return folders;
}

async function writeFolders(gitdir: string, folders: Folders): Promise<string> {
  const deepestFirst = [...folders].filter(([folder]) => folder !== ".").sort(([a], [b]) => b.length - a.length);
  for (const [folder, entries] of deepestFirst) {
    const [parent, path] = [folders.get(posix.dirname(folder)), posix.basename(folder)];
    if (entries.size)
      parent?.set(path, { mode: "040000", type: "tree", oid: await putTree(gitdir, [...entries.values()]), path });
    else if (parent?.get(path)?.type === "tree") parent.delete(path);
  }
  return putTree(gitdir, [...(folders.get(".")?.values() ?? [])]);
}
