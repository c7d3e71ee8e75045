import { isRecordPath } from "../../model/format/paths.js";
import { CARDS } from "../../model/record/names.js";
import { newCommit } from "../../storage/git/commit.js";
import { changedPaths, forkPoint, isAncestor, type PathChange, tipOf, treeOf } from "../../storage/git/graph.js";
import { moveTo } from "../../storage/git/move.js";
import { deleteBranch } from "../../storage/git/refs.js";
import { configure } from "../../storage/git/remote.js";
import type { Repository } from "../../storage/git/repository.js";
import type { Exchange, Fetched } from "./exchange.js";
import { mergedTree } from "./merge.js";
import { withMarkersOf } from "./purges-out.js";

// While a proposal is open, the local main branch marks how much of the remote's has been merged into it.

/** What the proposal itself changed, up to `tip`. */
async function ownChanges({ git }: Repository, home: Fetched, tip: string): Promise<PathChange[]> {
  const fork = await forkPoint(git, `refs/heads/${home.local}`, tip);
  const changes = fork ? await changedPaths(git, fork, tip) : [];
  return changes.filter(({ path }) => isRecordPath(path) || CARDS.includes(path));
}

/** Which of a proposal's changes are in `commit`. A new file counts even if the reviewer reworded it. */
async function landedIn({ git }: Repository, commit: string, tip: string): Promise<(change: PathChange) => boolean> {
  const differing = new Map((await changedPaths(git, tip, commit)).map((change) => [change.path, change]));
  return ({ path, before }) => !differing.has(path) || (!before && Boolean(differing.get(path)?.after));
}

/** Whether the open proposal was merged, by a merge commit, a rebase or a squash. */
export async function hasLanded(repository: Repository, { home, proposal }: Exchange): Promise<boolean> {
  const pushed = proposal?.known;
  if (!pushed || !home.tip) return false;
  const changes = await ownChanges(repository, home, pushed);
  if (!changes.length) return false;
  // Another clone may make the same edit or deletion by chance, but never the same new file.
  const added = changes.filter(({ path, before }) => !before && isRecordPath(path));
  const landed = await landedIn(repository, home.tip, pushed);
  return (added.length ? added.some(landed) : changes.every(landed)) || isAncestor(repository.git, pushed, home.tip);
}

/** Returns to the main branch, and gives the proposal's files that are not there. Work that was never pushed comes along if `landed`. */
export async function leaveProposal(
  repository: Repository,
  { home, proposal }: Exchange,
  landed: boolean,
): Promise<string[]> {
  const { git } = repository;
  const { local, seen, known: pushed } = proposal as Fetched;
  const head = repository.head as string;
  const oldHome = (await tipOf(git, `refs/heads/${home.local}`)) as string;
  let result = home.tip ?? oldHome;
  if (home.tip && !(await isAncestor(git, oldHome, home.tip))) {
    result = await newCommit(
      repository,
      await mergedTree(repository, oldHome, home.tip),
      [oldHome, home.tip],
      `Merge ${home.remote}/${home.branch}`,
    );
  }
  if (landed && pushed !== head) {
    // A squash shares no commit with the proposal, so git is told where the two parted: what the reviewer dropped stays dropped.
    const mainTree = await treeOf(git, result);
    const reviewed = await newCommit(
      repository,
      mainTree,
      [...new Set([pushed as string, oldHome])],
      "The proposal as merged",
    );
    const tree = await mergedTree(repository, head, reviewed);
    if (tree !== mainTree)
      result = await newCommit(repository, tree, [result], `Carry over what followed the proposal ${local}`);
  }
  result = await withMarkersOf(repository, head, result);
  const arrived = await landedIn(repository, result, head);
  const missing = (await ownChanges(repository, home, head))
    .filter((change) => !arrived(change))
    .map(({ path }) => path);

  await moveTo(repository, result, home.local, { [seen]: null, ...(home.tip && { [home.seen]: home.tip }) });
  await configure(git, { "lerim.home": null });
  if (!missing.length) await deleteBranch(git, local);
  return missing;
}
