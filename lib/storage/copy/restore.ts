import fs from "node:fs";
import { join, posix } from "node:path";
import { LerimError } from "../../model/error.js";
import { ensureFolder, filesBelow, namesIn, remove, removeFile, statOf, temporaryPath, writeSynced } from "../files.js";
import { blobId } from "../git/blob-id.js";
import { filesInCommit, readBlob, readBlobs } from "../git/blobs.js";
import { commitFiles, newCommit } from "../git/commit.js";
import { type Repository, remoteNames } from "../git/repository.js";
import { Git } from "../git/run.js";
import type { FileChange } from "../git/tree.js";
import { isTracked } from "../location/layout.js";
import { hasOwnRepository, type StoreLocation } from "../location/store-location.js";
import { ensureRepository } from "../write/create.js";
import { isShared } from "../write/hand-edits.js";
import { enqueue, queuedWrites } from "../write/queue.js";
import { templateFiles } from "../write/template.js";
import { changeStore } from "../write/under-way.js";
import { linkObjects, mirror, mirrorRepository } from "./mirror.js";
import { ownHistories, removeCopy } from "./safety-copy.js";

function blobOnDisk(root: string, path: string): string | undefined {
  return statOf(join(root, path))?.isFile() ? blobId(fs.readFileSync(join(root, path))) : undefined;
}

/** Where a file goes whose path holds another text now. */
function besides(path: string, blob: string): string {
  return path.startsWith("memory/") ? path.replace(/(\.\w+)?$/, `-${blob.slice(0, 8)}$1`) : `${path}.mine`;
}

/** Puts files back, each over nothing but the template or the blob that it `replaces`. Returns where they went. */
function putBack(root: string, files: readonly { path: string; bytes: Buffer; replaces?: string }[]): FileChange[] {
  const template = templateFiles();
  return files.map(({ path: wanted, bytes, replaces }) => {
    const [blob, here, laid] = [blobId(bytes), blobOnDisk(root, wanted), template.get(wanted)];
    const isFree = !here || [blob, replaces, laid && blobId(laid)].includes(here);
    const path = isFree ? wanted : besides(wanted, blob);
    if (here !== blob) {
      const aside = temporaryPath(ensureFolder(root, "workspace"));
      ensureFolder(root, posix.dirname(path));
      writeSynced(aside, bytes);
      fs.renameSync(aside, join(root, path));
    }
    return [path, bytes];
  });
}

/** With nothing in the way, the store comes back exactly. Its repository goes in last, over whole files. */
async function restoreRepository({ root, environment }: StoreLocation, copy: string): Promise<void> {
  const aside = temporaryPath(ensureFolder(root, "workspace"));
  try {
    mirrorRepository(join(copy, ".git"), join(aside, ".git"));
    await new Git(environment, aside).bytes(["read-tree", "--reset", "-u", "HEAD"]);
    const names = namesIn(aside).filter((name) => name !== ".git" && !statOf(join(root, name)));
    for (const name of [...names, ".git"]) fs.renameSync(join(aside, name), join(root, name));
  } finally {
    remove(aside);
  }
}

/** Brings the files that changed in the copy's history since `base`, and returns what to commit. */
async function bringChanges(root: string, old: Git, base: Map<string, string>): Promise<FileChange[]> {
  const theirs = await filesInCommit(old, "HEAD", "", ".");
  const changed = [...theirs].filter(([path, blob]) => isShared(path) && base.get(path) !== blob);
  const blobs = await readBlobs(
    old,
    changed.map(([, blob]) => blob),
  );
  const files = [];
  for (const [path, blob] of changed)
    files.push({ path, bytes: blobs.get(blob) ?? (await readBlob(old, blob)), replaces: base.get(path) });
  const deleted = [...base].filter(([path, blob]) => !theirs.has(path) && (blobOnDisk(root, path) ?? blob) === blob);
  for (const [path] of deleted) removeFile(join(root, path));
  return [
    ...putBack(root, files).filter(([path]) => isShared(path)),
    ...deleted.map(([path]) => [path, null] as const),
  ];
}

/** A store that was started meanwhile and has no remote takes the copy's remote and branches. */
async function takeSettings({ git, head, ref }: Repository, old: Git): Promise<void> {
  const branch = (await old.ask(["symbolic-ref", "-q", "HEAD"])) ?? `${ref}`;
  const refs = (await old.text(["for-each-ref", "--format=%(if)%(symref)%(then)%(else)%(refname) %(objectname)%(end)"]))
    .split("\n")
    .filter((line) => line && !line.startsWith(`${branch} `));
  await git.bytes(["update-ref", branch, `${head}`]);
  await git.bytes(["symbolic-ref", "HEAD", branch]);
  if (ref && ref !== branch) await git.bytes(["update-ref", "-d", ref]);
  await git.bytes(["update-ref", "--stdin"], { input: refs.map((line) => `update ${line}\n`).join("") });
  const settings = (await old.list(["config", "--local", "-z", "--list"])).filter(
    (entry) => !/^(core|extensions)\./.test(entry),
  );
  for (const entry of settings) {
    const [key, ...value] = entry.split("\n");
    await git.bytes(["config", "--local", "--add", key, value.length ? value.join("\n") : "true"]);
  }
}

async function mergeRepository(location: StoreLocation, copy: string, old: Git): Promise<void> {
  const repository = await ensureRepository(location);
  const { git, ref, head: ours, obstacle } = repository;
  if (obstacle || !ref || !ours)
    throw new LerimError("store-busy", `The store cannot be restored now, because ${obstacle}.`);
  linkObjects(join(copy, ".git"), repository.commonDir);
  const theirs = await old.text(["rev-parse", "HEAD"]);
  const base = await git.ask(["merge-base", ours, theirs]);
  if (base !== theirs) {
    const message = "Restore from the safety copy";
    const baseFiles = base ? await filesInCommit(git, base, "", ".") : new Map();
    await commitFiles(repository, await bringChanges(location.root, old, baseFiles), message);
    const merged = await newCommit(repository, await git.text(["rev-parse", "HEAD^{tree}"]), [theirs, ours], message);
    await git.bytes(["update-ref", "-m", "lerim", ref, merged, `${repository.head}`]);
    repository.head = merged;
  }
  if (!remoteNames(repository).length) await takeSettings(repository, old);
}

/** Adds all that a copy holds to the store, and then drops the copy. It can be run again. The caller holds the lock. */
export async function restoreCopy(location: StoreLocation, copy: string): Promise<void> {
  const { root, environment } = location;
  const old = statOf(join(copy, ".git/HEAD")) && new Git(environment, copy);
  if (old && (await isTracked(location))) await bringChanges(root, old, new Map());
  else if (old && (hasOwnRepository(location) || statOf(join(root, "memory"))))
    await mergeRepository(location, copy, old);
  else if (old) await restoreRepository(location, copy);

  const committed = old ? await filesInCommit(old, "HEAD", "", ".") : new Map<string, string>();
  const files = filesBelow(join(copy, "files"))
    .map((path) => ({ path, bytes: fs.readFileSync(join(copy, "files", path)), replaces: committed.get(path) }))
    .filter(({ path, bytes, replaces }) => isShared(path) && blobId(bytes) !== replaces);
  putBack(root, files);
  if (!hasOwnRepository(location)) mirror(join(copy, "gitfile"), join(root, ".git"));
  for (const name of ownHistories(copy)) mirrorRepository(join(copy, "workspace", name), join(root, "workspace", name));
  for (const pending of queuedWrites(copy)) {
    const placed = pending.files.map((file) => {
      const [blob, here] = [blobId(Buffer.from(file.text)), blobOnDisk(root, file.path)];
      return file.replaces || !here || here === blob ? file : { ...file, path: besides(file.path, blob) };
    });
    enqueue(root, { ...pending, files: placed, published: false });
  }
  // A write that came between started a store of the other layout.
  if (!old && hasOwnRepository(location) && (await isTracked(location))) await changeStore(location, "track");
  removeCopy(copy);
}
