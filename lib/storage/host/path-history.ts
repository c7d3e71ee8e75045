/** What the project's git history says of its paths, kept in the index until HEAD moves. */

import { fileList } from "../../model/cues/lost-paths.js";
import { heldCache, writeCache } from "../digest/cache-file.js";
import { findCheckout } from "../location/locate.js";
import type { StoreLocation } from "../location/store-location.js";
import { checkoutStamp } from "../snapshot/head-stamp.js";

/** A file came, went or moved on the main line. `made` is when its new path was first committed, on any branch. */
export type PathEvent = [landed: number, made: number, before: string | null, after: string | null];

export type PathHistory = {
  stamp: string;
  /** Empty before the first commit. */
  head: string;
  /** How far back `events` reach, in milliseconds. */
  since: string;
  /** As `fileList` gives them: the files of HEAD, and those that `events` removed. */
  files: string;
  removed: string;
  /** `PathEvent[]` as JSON, oldest first. Few callers need it parsed. */
  events: string;
};

const CACHE = "paths";
/** How far before the oldest memory the commits of merged branches are read. */
const LONGEST_BRANCH_MS: number = 90 * 24 * 60 * 60 * 1000;

/** The history back to `since` at least; null outside git, and where git cannot read it. */
export async function pathHistory(store: StoreLocation, worktree: string, since: number): Promise<PathHistory | null> {
  const checkout = findCheckout(worktree);
  if (checkout?.root !== worktree) return null;
  const stamp = checkoutStamp(checkout);
  // Linked worktrees share a store, and each has its own HEAD.
  const name = checkout.gitDir === checkout.commonDir ? CACHE : `${CACHE}-${checkout.gitDir.split(/[/\\]/).at(-1)}`;
  const cached = heldCache(store, name) as PathHistory | null;
  const known = cached && Number(cached.since) <= since && cached.stamp.split("\n")[0] === stamp.split("\n")[0];
  if (known && cached.stamp === stamp) return cached;
  const history = await readHistory(store, worktree, since, known ? cached : null).catch(() => null);
  if (history) writeCache(store.root, name, { ...history, stamp });
  return history && { ...history, stamp };
}

async function readHistory(
  { environment }: StoreLocation,
  worktree: string,
  since: number,
  known: PathHistory | null,
): Promise<Omit<PathHistory, "stamp">> {
  const [{ Git }, { tipOf }, { loggedChanges, pathsInCommit }] = await Promise.all([
    import("../git/run.js"),
    import("../git/graph.js"),
    import("../git/code-changes.js"),
  ]);
  const git = new Git(environment, worktree);
  const head = await tipOf(git, "HEAD");
  if (!head) return { head: "", since: "0", files: "", removed: "", events: "[]" };
  if (known?.head === head) return known;

  const from = Number(known?.since ?? since);
  const added = known?.head ? await loggedChanges(git, `${known.head}..${head}`, from, "main").catch(() => []) : [];
  const earlier = known && added[0]?.parents[0] === known.head ? known : null;
  const commits = earlier ? added : await loggedChanges(git, head, from, "main");
  const range = earlier ? `${earlier.head}..${head}` : head;
  const firstMade = new Map<string | null, number>();
  if (commits.some(({ parents }) => parents.length > 1))
    for (const { authored, changes } of (await loggedChanges(git, range, from - LONGEST_BRANCH_MS, "all")).reverse())
      for (const [, path] of changes) firstMade.set(path, authored);

  const events: PathEvent[] = JSON.parse(earlier?.events ?? "[]");
  for (const { parents, committed, authored, changes } of commits) {
    for (const [before, after] of changes) {
      const made = parents.length > 1 ? (firstMade.get(after) ?? authored) : authored;
      if (before !== after) events.push([committed, made, before, after]);
    }
  }
  return {
    head,
    since: String(from),
    files: fileList(await pathsInCommit(git, head)),
    removed: fileList([...new Set(events.flatMap(([, , before]) => before ?? []))]),
    events: JSON.stringify(events),
  };
}
