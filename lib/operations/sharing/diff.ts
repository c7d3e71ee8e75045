import { usageError } from "../../model/error.js";
import { CARDS } from "../../model/records.js";
import { currentCatalog } from "../../storage/digest/catalog.js";
import { statOf } from "../../storage/files.js";
import { forkPoint } from "../../storage/git/graph.js";
import { type Commit, findCommit } from "../../storage/git/revision.js";
import { type Git, historyGit } from "../../storage/git/run.js";
import { snapshotOf } from "../../storage/past.js";
import { currentSnapshot, Snapshot } from "../../storage/snapshot.js";
import type { Session } from "../session.js";
import { type Changes, changesBetween } from "./changes.js";

export interface Diff extends Changes {
  /** The commits compared. A null `from` is an empty store, and a null `to` the files as they stand. */
  from: string | null;
  to: string | null;
  /** Cards and settings that changed. */
  files: string[];
}

/** What changed in a range: `A..B`, `A...B` (since they parted), or `A` up to now. Default: all that is not shared yet. */
export async function diff({ target: site }: Session, range?: string): Promise<Diff> {
  const { git, prefix } = historyGit(site);
  const [[from, to], { parts }] = await Promise.all([
    range === undefined ? unshared(git, prefix, Boolean(statOf(site.root))) : endsOf(git, range),
    new Promise(setImmediate).then(() => currentCatalog(site)),
  ]);
  const paths = [...CARDS, "lerim.json"].map((name) => prefix + name);
  const [before, after, files] = await Promise.all([
    from ? snapshotOf(site, from, parts) : new Snapshot(site, [], () => null),
    to ? snapshotOf(site, to, parts) : currentSnapshot(site, "folders"),
    from
      ? git.list([
          "diff",
          "--name-only",
          "--relative",
          "-z",
          "--no-renames",
          "--no-ext-diff",
          from.id,
          ...(to ? [to.id] : []),
          "--",
          ...paths,
        ])
      : [],
  ]);
  return {
    from: from?.id ?? null,
    to: to?.id ?? null,
    ...changesBetween(before, after),
    files: files.map((path) => path.slice(prefix.length)),
  };
}

type Ends = [from: Commit | null, to: Commit | null];

async function endsOf(git: Git, range: string): Promise<Ends> {
  const [first, dots, second] = range.split(/(\.\.\.?)/, 3);
  const named = async (revision: string): Promise<Commit> => {
    const commit = await findCommit(git, revision || "HEAD");
    if (commit) return commit;
    throw usageError(
      `Git knows no commit "${revision}" in the repository that holds this store.`,
      "In a shallow clone, fetch both ends first.",
    );
  };
  if (!dots) return [await named(first), null];
  const [from, to] = await Promise.all([named(first), named(second)]);
  if (dots === "..") return [from, to];
  const fork = await forkPoint(git, from.id, to.id);
  if (!fork)
    throw usageError(
      `${range}: the two have no commit in common.`,
      "In a shallow clone, fetch more history, or use A..B.",
    );
  return [await named(fork), to];
}

/** From where this branch left the one that it is reviewed against, or failing that from the last commit. */
async function unshared(git: Git, prefix: string, exists: boolean): Promise<Ends> {
  if (!exists) return [null, null];
  const home = prefix ? null : await git.ask(["config", "lerim.home"]);
  const bases = prefix
    ? ["origin/HEAD", "origin/main", "origin/master", "main", "master"]
    : [`${home ?? ""}@{upstream}`];
  for (const base of bases) {
    const fork = await forkPoint(git, base, "HEAD");
    if (fork) return [await findCommit(git, fork), null];
  }
  // A store with a remote that has never been pushed to has shared nothing.
  return [!prefix && (await git.ask(["remote"])) ? null : await findCommit(git, "HEAD"), null];
}
