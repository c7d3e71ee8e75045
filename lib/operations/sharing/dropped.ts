import { join } from "node:path";
import { LerimError } from "../../model/error.js";
import { isRecordPath, recordTypeAt } from "../../model/format/paths.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { counted } from "../../model/text/plain-text.js";
import { newCommit } from "../../storage/git/commit.js";
import { changedPaths, forkPoint, independent, isAncestor, treeOf } from "../../storage/git/graph.js";
import { unsharedContent } from "../../storage/git/log.js";
import { treeWith } from "../../storage/git/merge.js";
import { moveTo } from "../../storage/git/move.js";
import { type RefChanges, refsIn, setRef } from "../../storage/git/refs.js";
import type { Repository } from "../../storage/git/repository.js";
import { massDeletion } from "./commit.js";
import type { ExchangeOptions, Fetched } from "./exchange.js";
import { mergedTree, mergeIn } from "./merge.js";
import { withMarkersOf } from "./purges-out.js";
import { currentBranch } from "./remote.js";

/** Each ref here is a commit that, merged, brings back what one force push dropped. */
const DROPPED = "refs/lerim/dropped/";

/**
 * Follows a branch that was rewritten by force: the store's unpushed work is put on its new tip in one commit, and
 * what it dropped is set aside. `alsoShared` are the tips of the remote's other branches. False if the store holds
 * nothing that was dropped, so that a plain merge will do.
 */
export async function followRewrite(
  repository: Repository,
  source: Fetched,
  alsoShared: readonly string[],
  { allowDeletions, resend }: ExchangeOptions,
  refs: RefChanges,
): Promise<boolean> {
  const { git, location } = repository;
  const [head, tip] = [repository.head as string, source.tip as string];
  const base = await forkPoint(git, head, source.known as string);
  if (!base || (await isAncestor(git, base, tip))) return false;

  const gone = new Set((await unsharedContent(git, base, [tip])).files.map(({ blob }) => blob));
  const changes = await changedPaths(git, base, tip);
  const dropped = changes.filter(
    ({ path, before, after }) => before && (!after || gone.has(before)) && recordTypeAt(path) !== "purge",
  );
  const deleted = dropped.filter(({ after }) => !after).map(({ path }) => ({ path, change: "deleted" as const }));
  const tooMany = !allowDeletions && !resend && (await massDeletion(repository, base, deleted));
  if (tooMany) {
    throw new LerimError(
      "mass-deletion",
      `Refused: the remote's branch ${source.branch} was rewritten by a force push, which dropped ${tooMany}.`,
      {
        hint: hint`They are all still here. ${suggest("push", [], { resend: true })} sends them again; to drop them here too, add ${flag("allow-deletions")}.`,
      },
    );
  }

  // An edit of a dropped text would carry it back, so it is set aside with it.
  const paths = new Set(dropped.map(({ path }) => path));
  const ours = await newCommit(repository, await treeWith(repository, head, tip, paths), [head], "Drop");
  // The new history may share no commit with the old, so git is told where the two parted.
  const theirs = await newCommit(repository, await treeOf(git, tip), [tip, base], "Rewrite");
  const tree = await mergedTree(repository, ours, theirs);
  const forks = await Promise.all(alsoShared.map((other) => forkPoint(git, head, other)));
  const parents = await independent(git, [tip, ...forks.flatMap((fork) => fork ?? [])]);
  const carried =
    parents.length === 1 && tree === (await treeOf(git, parents[0]))
      ? parents[0]
      : await newCommit(repository, tree, parents, `Carry unpushed memory over to ${source.remote}/${source.branch}`);
  const result = await withMarkersOf(repository, head, carried);

  const whole = await treeWith(repository, result, head, paths);
  const kept = await newCommit(repository, whole, [result, head], "Keep what a force push dropped");
  if (resend) {
    await moveTo(repository, kept, currentBranch(repository), refs);
    return true;
  }
  const ref = DROPPED + kept.slice(0, 12);
  await moveTo(repository, result, currentBranch(repository), { [ref]: kept, ...refs });
  const records = [...paths].filter(isRecordPath);
  const what = records.length
    ? `${counted(records.length, "memory file")} (${join(location.root, records[0])}${records.length > 1 ? " and more" : ""})`
    : "earlier commits";
  location.environment.note(
    hint`The remote's branch ${source.branch} was rewritten by a force push, which dropped ${what}. The store has followed it, and your unpushed work stays. What was dropped is kept here as ${ref}, and is sent again only by ${suggest("push", [], { resend: true })}.`,
  );
  return true;
}

/** Merges back all that force pushes dropped. */
export async function takeBackDropped(repository: Repository): Promise<void> {
  for (const [ref, commit] of await refsIn(repository.git, DROPPED)) {
    await mergeIn(repository, commit, "Take back what a force push dropped");
    await setRef(repository.git, ref, null);
  }
}
