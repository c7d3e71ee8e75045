import { LerimError } from "../../model/error.js";
import { recordTypeAt } from "../../model/format/paths.js";
import { hint } from "../../model/hint.js";
import { newCommit } from "../../storage/git/commit.js";
import { changedPaths } from "../../storage/git/graph.js";
import { treeWith } from "../../storage/git/merge.js";
import type { Repository } from "../../storage/git/repository.js";
import { send } from "../../storage/git/transfer.js";
import type { Exchange, Fetched } from "./exchange.js";

/** `commit`, or a child of it that has the purge markers which only `source` has. */
export async function withMarkersOf(repository: Repository, source: string, commit: string): Promise<string> {
  const missing = (await changedPaths(repository.git, commit, source))
    .filter(({ path, before }) => !before && recordTypeAt(path) === "purge")
    .map(({ path }) => path);
  if (!missing.length) return commit;
  const tree = await treeWith(repository, commit, source, new Set(missing));
  return newCommit(repository, tree, [commit], "Keep the marks of purges");
}

/**
 * Sends `head` to the target, and replaces each branch of the remote that still holds purged text, unless it has moved
 * since it was fetched. False if one has. The branches that were replaced are added to `replaced`.
 */
export async function sendAll(
  repository: Repository,
  { git, home, unclean }: Exchange,
  target: Fetched,
  head: string,
  replaced: Set<string>,
): Promise<boolean> {
  const lease = unclean.find(({ branch }) => branch === target.branch)?.actual;
  if ((lease || head !== target.tip) && !(await send(git, head, target, lease))) return false;
  if (lease) replaced.add(target.branch);
  // Other clones learn of a purge from the main branch, so that goes first and takes the markers along.
  const others = unclean
    .filter(({ branch }) => branch !== target.branch)
    .sort((a, b) => Number(b.branch === home.branch) - Number(a.branch === home.branch));
  for (const { branch, actual, clean } of others) {
    const commit = branch === home.branch ? await withMarkersOf(repository, head, clean) : clean;
    try {
      if (!(await send(git, commit, { remote: home.remote, branch }, actual))) return false;
      replaced.add(branch);
    } catch (error) {
      if (!(error instanceof LerimError) || error.code !== "branch-protected") throw error;
      repository.location.environment.note(hint`${error.message} ${error.advice ?? ""}`);
      if (branch === home.branch) break;
    }
  }
  return true;
}
