import { CARDS } from "../../model/record/names.js";
import { namesInCommit } from "../../storage/git/blobs.js";
import { newCommit } from "../../storage/git/commit.js";
import { changedPaths, forkPoint, type PathChange } from "../../storage/git/graph.js";
import { latestCommits } from "../../storage/git/log.js";
import { type Collision, mergeTrees } from "../../storage/git/merge.js";
import { moveTo } from "../../storage/git/move.js";
import { writeObjects } from "../../storage/git/objects.js";
import type { RefChanges } from "../../storage/git/refs.js";
import type { Repository } from "../../storage/git/repository.js";
import { editTree, type FileChange } from "../../storage/git/tree.js";
import { currentBranch } from "./remote.js";

/** Paths that mean something to this machine alone, so that a remote may not supply them. */
const LOCAL = /^(workspace|index|projects\.json)(\/|$)/i;

/** The merge of two commits as a tree with every collision settled. */
export async function mergedTree(repository: Repository, ours: string, theirs: string): Promise<string> {
  const { tree, collisions } = await mergeTrees(repository, ours, theirs);
  const changes: FileChange[] = unwanted(repository, await changedPaths(repository.git, ours, tree));
  collisions.push(...(await lineMerges(repository, [ours, theirs], tree, collisions)));
  if (collisions.length)
    changes.push(...(await (await import("./collisions.js")).settle(repository, collisions, [ours, theirs])));
  if (!changes.length) return tree;
  return (await writeObjects(repository.commonDir, (put) => editTree(repository.git, put, tree, changes))) ?? tree;
}

/** The memories that both sides changed and git merged line by line, which can repeat a key. */
async function lineMerges(
  { git }: Repository,
  [ours, theirs]: [string, string],
  tree: string,
  conflicts: readonly Collision[],
): Promise<Collision[]> {
  const replacedIn = async (commit: string): Promise<Map<string, string>> =>
    new Map(
      (await changedPaths(git, commit, tree)).flatMap(({ path, before, after }) =>
        before && after ? [[path, before]] : [],
      ),
    );
  const conflicted = new Set(conflicts.map(({ path }) => path));
  const own = [...(await replacedIn(ours))].filter(([path]) => path.startsWith("memory/") && !conflicted.has(path));
  const others = own.length ? await replacedIn(theirs) : new Map<string, string>();
  const both = own.filter(([path]) => others.has(path));
  const fork = both.length > 0 && (await forkPoint(git, ours, theirs));
  if (!fork) return [];
  const sinceFork = new Map((await changedPaths(git, fork, tree)).map((change) => [change.path, change]));
  return both.flatMap(([path, blob]) => {
    const { before, after } = sinceFork.get(path) ?? {};
    return before && after ? [{ path, base: before, ours: blob, theirs: others.get(path), merged: after }] : [];
  });
}

function unwanted({ location }: Repository, changes: readonly PathChange[]): FileChange[] {
  const planted = changes.filter(({ path, after }) => after && LOCAL.test(path));
  if (planted.length)
    location.environment.note(
      `Left out ${planted[0].path}${planted.length > 1 ? " and more" : ""}: such files are local, and the remote must not supply them.`,
    );
  return planted.map(({ path }): FileChange => [path, null]);
}

/** Whether the store holds nothing but the template that lerim gave it. */
async function isUntouched({ git, head }: Repository): Promise<boolean> {
  const subjects = (await latestCommits(git, 3, head as string)).map(({ subject }) => subject).join("\n");
  return (
    subjects === "Create the store\nStart a lerim store" &&
    !(await namesInCommit(git, head as string)).some((name) => CARDS.includes(name))
  );
}

/**
 * Brings a remote commit into the current branch. The result is built aside, and the files and `refs` move
 * together at the end. If there is nothing to merge it changes nothing, and says false.
 */
export async function mergeIn(
  repository: Repository,
  theirs: string,
  message: string,
  refs: RefChanges = {},
): Promise<boolean> {
  const { git } = repository;
  const ours = repository.head as string;
  const fork = await forkPoint(git, ours, theirs);
  if (fork === theirs) return false;
  const adopts =
    fork === ours || ((await isUntouched(repository)) && (await namesInCommit(git, theirs)).includes("lerim.json"));
  const changes = adopts ? await changedPaths(git, ours, theirs) : null;
  if (changes && !unwanted(repository, changes).length) {
    await moveTo(repository, theirs, currentBranch(repository), refs, changes);
    return true;
  }
  const merged = await newCommit(repository, await mergedTree(repository, ours, theirs), [ours, theirs], message);
  await moveTo(repository, merged, currentBranch(repository), refs);
  return true;
}
