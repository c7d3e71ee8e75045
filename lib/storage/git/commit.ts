import fs from "node:fs";
import { join } from "node:path";
import { LerimError } from "../../model/error.js";
import { printable } from "../../model/text/plain-text.js";
import { ensureFolder, namesIn, removeFile, temporaryPath, withFile } from "../files.js";
import { type NewCommit, writeObjects, writeRootCommit } from "./objects.js";
import type { Repository } from "./repository.js";
import { gitFailure } from "./run.js";
import { editTree, type FileChange } from "./tree.js";

const INDEX_LOCK_PATIENCE_MS = 500;
/** Git's own estimate: one of the 256 object folders stands for all. */
const LOOSE_OBJECTS_PER_FOLDER = 4;
/** A pull can leave one. */
const MOST_PACKS = 20;

/**
 * Commits exactly these changes on top of HEAD, whatever else is staged or lying about. The files
 * must be on disk already. Says whether there was anything to commit. `meanwhile` is work to do while git is busy,
 * and `at` dates a change that was made before now. A caller that repacks by itself turns `packs` off.
 */
export async function commitFiles(
  repository: Repository,
  changes: readonly FileChange[],
  message: string,
  { meanwhile, at, packs = true }: { meanwhile?: () => Promise<unknown>; at?: number; packs?: boolean } = {},
): Promise<boolean> {
  const { git, commonDir, ref, head } = repository;
  if (repository.obstacle || !ref) throw new LerimError("store-busy", `${repository.obstacle}`);
  if (head && head.length !== 40) throw new LerimError("store-busy", "the store's repository does not use SHA-1");
  const parent = head ?? (await writeRootCommit(commonDir));
  // The index goes before the ref: a file that is in HEAD but not in the index would be deleted by the user's next commit.
  let indexed: Promise<void> = Promise.resolve();
  const startIndexing = (): void => {
    indexed = updateIndex(repository, changes);
    indexed.catch(() => {});
  };
  const commit = await writeObjects(commonDir, async (put) => {
    const tree = await editTree(git, put, parent, changes, startIndexing);
    return tree && put.commit({ ...byUser(repository, tree, [parent], message), ...(at && { time: at }) });
  })
    .finally(meanwhile)
    .finally(() => indexed);
  if (!commit) return false;
  await git.bytes(["update-ref", "-m", "lerim", ref, commit, head ?? ""]);
  repository.head = commit;
  if (packs) packIfNeeded(repository);
  return true;
}

function byUser({ author, location }: Repository, tree: string, parents: string[], message: string): NewCommit {
  return { tree, parents, message: printable(message), author, time: location.environment.now() };
}

/** A commit object by the user, dated now. No ref moves. */
export function newCommit(repository: Repository, tree: string, parents: string[], message: string): Promise<string> {
  return writeObjects(repository.commonDir, (put) => put.commit(byUser(repository, tree, parents, message)));
}

async function updateIndex({ git, location }: Repository, changes: readonly FileChange[]): Promise<void> {
  const args = ["-c", "core.autocrlf=false", "update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
  const list = temporaryPath(ensureFolder(location.root, "workspace"));
  const deadline = Date.now() + INDEX_LOCK_PATIENCE_MS;
  try {
    fs.writeFileSync(list, changes.map(([path]) => `${path}\0`).join(""), { flag: "wx" });
    for (;;) {
      const result = await withFile(list, "r", (input) => git.attempt(args, { input }));
      if (result.status === 0) return;
      // An editor's `git status` holds the index for a moment.
      if (!/index\.lock.*File exists/.test(result.stderr) || Date.now() > deadline) throw gitFailure(args, result);
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  } finally {
    removeFile(list);
  }
}

/** Packs in the background, as git does after its own commits, but sooner: each write leaves several trees behind. */
export function packIfNeeded({ git, commonDir }: Repository): void {
  const packs = namesIn(join(commonDir, "objects/pack")).filter((name) => name.endsWith(".pack"));
  if (namesIn(join(commonDir, "objects/17")).length <= LOOSE_OBJECTS_PER_FOLDER && packs.length <= MOST_PACKS) return;
  const settings = [`gc.auto=${LOOSE_OBJECTS_PER_FOLDER * 256}`, "gc.autoPackLimit=8", "gc.writeCommitGraph=false"];
  git.detach([...settings.flatMap((setting) => ["-c", setting]), "gc", "--auto", "--quiet"]);
  // The commit graph's changed-path filters tell at once whether a path was ever used.
  git.detach(["commit-graph", "write", "--reachable", "--changed-paths", "--no-progress"]);
}
