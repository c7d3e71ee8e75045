import { join } from "node:path";
import { usageError } from "../../model/error.js";
import { CARDS } from "../../model/record/names.js";
import { currentCatalog } from "../../storage/digest/catalog.js";
import { readText, statOf } from "../../storage/files.js";
import { textInCommit } from "../../storage/git/blobs.js";
import { configuredRemotes, readSetting } from "../../storage/git/config.js";
import { forkPoint } from "../../storage/git/graph.js";
import { newestBranches } from "../../storage/git/refs.js";
import { type Commit, findCommit } from "../../storage/git/revision.js";
import { type Git, historyGit } from "../../storage/git/run.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import { snapshotOf } from "../../storage/snapshot/past.js";
import { Snapshot } from "../../storage/snapshot/snapshot.js";
import { templateFiles } from "../../storage/write/template.js";
import type { Session } from "../core/session.js";
import { type Changes, changesBetween } from "./changes.js";

export interface Diff extends Changes {
  /** The commits compared. A null `from` is an empty store, and a null `to` the files as they stand. */
  from: string | null;
  to: string | null;
  /** Cards and settings that changed. */
  files: string[];
}

/** What changed in a range: `A..B`, `A...B` (since they parted), or `A` up to now. Default: all that is not shared yet. */
export async function diff({ target: location }: Session, range?: string): Promise<Diff> {
  const { git } = historyGit(location);
  const [[from, to], { parts }] = await Promise.all([
    range === undefined ? unshared(location) : endsOf(git, range),
    new Promise(setImmediate).then(() => currentCatalog(location)),
  ]);
  const [before, after, files] = await Promise.all([
    from ? snapshotOf(location, from, parts) : new Snapshot(location, [], () => null),
    to ? snapshotOf(location, to, parts) : currentSnapshot(location, "folders"),
    changedFiles(location, [from, to]),
  ]);
  return {
    from: from?.id ?? null,
    to: to?.id ?? null,
    ...changesBetween(before, after),
    files,
  };
}

/** The cards and settings that differ. Settings that are absent count as those of a new store. */
async function changedFiles(location: StoreLocation, [from, to]: Ends): Promise<string[]> {
  const { git, prefix } = historyGit(location);
  const template = templateFiles();
  const textIn = async (commit: Commit, name: string): Promise<string | null> =>
    textInCommit(git, commit.id, prefix + name);
  const changed = await Promise.all(
    [...CARDS, "lerim.json"].map(async (name) => {
      const texts = [
        from && (await textIn(from, name)),
        to ? await textIn(to, name) : readText(join(location.root, name)),
      ];
      const [before, after] = texts.map((text) =>
        (text ?? template.get(name)?.toString())?.replaceAll("\r\n", "\n").trimEnd(),
      );
      return before === after ? [] : [name];
    }),
  );
  return changed.flat().sort();
}

type Ends = [from: Commit | null, to: Commit | null];

async function endsOf(git: Git, range: string): Promise<Ends> {
  const [first, dots, second] = range.split(/(\.\.\.?)/, 3);
  const named = async (revision: string): Promise<Commit> => {
    const commit = await findCommit(git, revision || "HEAD");
    if (commit) return commit;
    const branches = (await newestBranches(git, 10)).join(", ");
    throw usageError(
      `Git knows no commit "${revision}" in the repository that holds this store.`,
      `${branches ? `Its newest branches: ${branches}. ` : ""}Pull or fetch first if it is new, or the clone is shallow.`,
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
async function unshared(location: StoreLocation): Promise<Ends> {
  if (!statOf(location.root)) return [null, null];
  const { git, prefix } = historyGit(location);
  const home = prefix ? null : await readSetting(git, "lerim.home");
  const bases = prefix
    ? ["origin/HEAD", "origin/main", "origin/master", "main", "master"]
    : [`${home ?? ""}@{upstream}`];
  for (const base of bases) {
    const fork = await forkPoint(git, base, "HEAD");
    if (fork) return [await findCommit(git, fork), null];
  }
  // A store with a remote that has never been pushed to has shared nothing.
  if (!prefix && (await configuredRemotes(git)).length) return [null, null];
  const lacking = prefix ? "No main branch shares history with this one here" : "The store has no remote";
  location.environment.note(
    `${lacking}, so this covers only what is not committed. A range, such as HEAD~1, reaches further.`,
  );
  return [await findCommit(git, "HEAD"), null];
}
