import { join, posix } from "node:path";
import type { TreeEntry } from "isomorphic-git";
import { LerimError } from "../../model/error.js";
import { printable } from "../../model/plain-text.js";
import { namesIn } from "../files.js";
import { putBlobs, putCommit, putTree, writeRootCommit } from "./objects.js";
import type { Repository } from "./repository.js";

/** A path in the store and its new bytes; null when it was deleted. */
export type FileChange = readonly [path: string, content: Uint8Array | null];

const INDEX_LOCK_PATIENCE_MS = 500;
/** Git's own estimate: one of the 256 object folders stands for all. */
const LOOSE_OBJECTS_PER_FOLDER = 4;

/**
 * Commits exactly these changes on top of HEAD, whatever else is staged or lying about. The files
 * must be on disk already. Says whether there was anything to commit.
 */
export async function commitFiles(
  repository: Repository,
  changes: readonly FileChange[],
  message: string,
): Promise<boolean> {
  const { git, commonDir, ref, head, author, site } = repository;
  if (repository.obstacle || !ref) throw new LerimError("store-busy", `${repository.obstacle}`);
  if (head && head.length !== 40) throw new LerimError("store-busy", "the store's repository does not use SHA-1");
  const parent = head ?? (await writeRootCommit(commonDir));
  const written = changes.filter((change): change is [string, Uint8Array] => change[1] !== null);
  const [folders, blobs] = await allOrFirstFault([
    readFolders(repository, parent, changes),
    putBlobs(
      repository,
      written.map(([, content]) => content),
    ),
  ]);

  let changed = false;
  const blobOf = new Map(written.map(([path], i) => [path, blobs[i]]));
  for (const [path] of changes) {
    const [entries, name, oid] = [folders.get(posix.dirname(path)), posix.basename(path), blobOf.get(path)];
    changed ||= entries?.get(name)?.oid !== oid;
    if (oid) entries?.set(name, { mode: "100644", type: "blob", oid, path: name });
    else entries?.delete(name);
  }
  const build = async (): Promise<string | null> => {
    if (!changed) return null;
    const tree = await writeFolders(commonDir, folders);
    return putCommit(commonDir, {
      tree,
      parents: [parent],
      message: printable(message),
      author,
      time: site.environment.now(),
    });
  };
  // The index goes before the ref: a file that is in HEAD but not in the index would be deleted by the user's next commit.
  const [, commit] = await allOrFirstFault([updateIndex(repository, changes), build()]);
  if (!commit) return false;
  await git.bytes(["update-ref", "-m", "lerim", ref, commit, head ?? ""]);
  repository.head = commit;
  packIfNeeded(repository);
  return true;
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

async function updateIndex({ git }: Repository, changes: readonly FileChange[]): Promise<void> {
  const input = changes.map(([path]) => `${path}\0`).join("");
  const deadline = Date.now() + INDEX_LOCK_PATIENCE_MS;
  for (;;) {
    try {
      await git.bytes(
        ["-c", "core.autocrlf=false", "update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
        { input },
      );
      return;
    } catch (error) {
      // An editor's `git status` holds the index for a moment.
      if (!/index\.lock.*File exists/.test(String(error)) || Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

/** Packs in the background, as git does after its own commits, but sooner: each write leaves several trees behind. */
function packIfNeeded({ git, commonDir }: Repository): void {
  if (namesIn(join(commonDir, "objects/17")).length <= LOOSE_OBJECTS_PER_FOLDER) return;
  const settings = [`gc.auto=${LOOSE_OBJECTS_PER_FOLDER * 256}`, "gc.autoPackLimit=8", "gc.writeCommitGraph=false"];
  git.detach([...settings.flatMap((setting) => ["-c", setting]), "gc", "--auto", "--quiet"]);
  // Its filters of changed paths tell at once whether a path was ever used.
  git.detach(["commit-graph", "write", "--reachable", "--changed-paths", "--no-progress"]);
}
