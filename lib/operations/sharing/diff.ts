import { join } from "node:path";
import { usageError } from "../../model/error.js";
import { CARDS } from "../../model/record/names.js";
import { type Catalog, currentCatalog, lastCatalog } from "../../storage/digest/catalog.js";
import type { Look } from "../../storage/digest/scan.js";
import { readText, statOf } from "../../storage/files.js";
import { textsAt } from "../../storage/git/code-changes.js";
import { configuredRemotes, readSetting } from "../../storage/git/config.js";
import { forkPoint } from "../../storage/git/graph.js";
import { newestBranches } from "../../storage/git/refs.js";
import { type Commit, findCommit } from "../../storage/git/revision.js";
import { Git, historyGit } from "../../storage/git/run.js";
import { findCheckout } from "../../storage/location/locate.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import { snapshotOf, snapshotsOf } from "../../storage/snapshot/past.js";
import { type MemoryEntry, Snapshot } from "../../storage/snapshot/snapshot.js";
import { templateFiles } from "../../storage/write/template.js";
import type { Memory } from "../core/present.js";
import type { Session } from "../core/session.js";
import { type Changes, changesBetween } from "./changes.js";
import { questionedBy } from "./questioned.js";
import { withoutWithdrawn } from "./withdrawn.js";

const MAIN_BRANCHES = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

export interface Diff extends Changes {
  /** The commits compared. A null `from` is an empty store, and a null `to` the files as they stand. */
  from: string | null;
  to: string | null;
  /** Cards and settings that changed. */
  files: string[];
  /** Live memories whose cited lines or named paths the change to the code touches; see `cites` and `missing`. */
  questioned: Memory[];
}

export interface DiffOptions {
  /** Leaves out what the range both added and forgot, as a squash does: for text that others will read. */
  squash?: boolean;
}

/**
 * What changed in a range: `A..B`, `A...B` (since they parted), or `A` up to now. Default: all that is not shared yet.
 * In the own layout the range is read in the store's repository and in the project's, and one of them must know it.
 */
export async function diff(session: Session, range?: string, { squash }: DiffOptions = {}): Promise<Diff> {
  const { target: location } = session;
  const ranges = rangesOf(session, range);
  // Between two commits, the files as they stand play no part.
  const isOfCommits = range?.includes("..");
  // Git is set going first, and works meanwhile.
  const catalog = new Promise(setImmediate).then(() => (isOfCommits ? lastCatalog : currentCatalog)(location));
  const [{ memory, code }, [before, after], files] = await Promise.all([
    ranges,
    ranges.then(({ memory }) => statesAt(location, memory ?? [null, null], catalog, isOfCommits ? "files" : "folders")),
    ranges.then(({ memory }) => (memory ? changedFiles(location, memory) : [])),
    catalog,
  ]);
  const isSettled = (id: string): boolean => {
    const kept = after.timeline.keptAt(id) ?? 0;
    return code === memory ? kept > (before.timeline.keptAt(id) ?? 0) : kept > (code?.[1]?.time ?? kept);
  };
  const open = (): MemoryEntry[] => after.memories().filter(({ id, live }) => live && !isSettled(id));
  const changes = changesBetween(memory ? before : after, after);
  return {
    from: (memory ?? code)?.[0]?.id ?? null,
    to: (memory ?? code)?.[1]?.id ?? null,
    ...(squash ? withoutWithdrawn(changes, before, after) : changes),
    files,
    questioned: code?.[0] ? await questionedBy(session, [code[0].id, code[1]?.id ?? null], open()) : [],
  };
}

/** `look` is the one that is still needed, after `catalog`, to know the files as they stand. */
function statesAt(
  location: StoreLocation,
  [from, to]: Ends,
  catalog: Promise<Catalog>,
  look: Look,
): Promise<Snapshot[]> {
  if (from && to) return snapshotsOf(location, [from, to], catalog);
  return Promise.all([
    from ? snapshotOf(location, from, catalog) : new Snapshot(location, [], () => null),
    to ? snapshotOf(location, to, catalog) : catalog.then(() => currentSnapshot(location, look)),
  ]);
}

/** The range in the repository that holds the memory and in the one that holds the code; null where it is unknown. */
async function rangesOf(
  { target: location, environment, worktree }: Session,
  range?: string,
): Promise<Record<"memory" | "code", Ends | null>> {
  const { git, prefix } = historyGit(location);
  const inStore = range === undefined ? unshared(location) : endsOf(git, range);
  const hasCode = location.scope === "project" && findCheckout(worktree)?.root === worktree;
  if (prefix || !hasCode) {
    const memory = await inStore;
    return { memory, code: hasCode ? memory : null };
  }
  const project = new Git(environment, worktree);
  const unmerged = async (): Promise<Ends> => [
    (await forkFrom(project, MAIN_BRANCHES)) ?? (await findCommit(project, "HEAD")),
    null,
  ];
  const [memory, code] = await Promise.allSettled([
    inStore,
    range === undefined ? unmerged() : endsOf(project, range, false),
  ]);
  if (memory.status === "rejected" && (code.status === "rejected" || range === undefined)) throw memory.reason;
  if (memory.status === "rejected" || code.status === "rejected")
    return {
      memory: memory.status === "fulfilled" ? memory.value : null,
      code: code.status === "fulfilled" ? code.value : null,
    };
  // Two clones of one remote know each other's branches. The commits are the store's if they share its history.
  const start = code.value[0]?.id;
  if (!start || start !== memory.value[0]?.id) return { memory: memory.value, code: code.value };
  return (await forkPoint(git, start, "HEAD"))
    ? { memory: memory.value, code: null }
    : { memory: null, code: code.value };
}

/** The cards and settings that differ. Settings that are absent count as those of a new store. */
async function changedFiles(location: StoreLocation, [from, to]: Ends): Promise<string[]> {
  const { git, prefix } = historyGit(location);
  const template = templateFiles();
  const names = [...CARDS, "lerim.json"].sort();
  const commits = [from, to].filter((commit) => commit !== null);
  const texts = await textsAt(
    git,
    commits.flatMap(({ id }) => names.map((name) => `${id}:./${prefix}${name}`)),
  );
  const before = from ? texts.slice(0, names.length) : [];
  const after = to ? texts.slice(-names.length) : names.map((name) => readText(join(location.root, name)));
  const plain = (text: string | null, name: string): string | undefined =>
    (text ?? template.get(name)?.toString())?.replaceAll("\r\n", "\n").trimEnd();
  return names.filter((name, i) => plain(before[i], name) !== plain(after[i], name));
}

type Ends = [from: Commit | null, to: Commit | null];

/** With `explained`, an unknown revision is answered with the branches that git does know. */
async function endsOf(git: Git, range: string, explained = true): Promise<Ends> {
  const [first, dots, second] = range.split(/(\.\.\.?)/, 3);
  const named = async (revision: string): Promise<Commit> => {
    const commit = await findCommit(git, revision || "HEAD");
    if (commit) return commit;
    const branches = explained ? (await newestBranches(git, 10)).join(", ") : "";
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

/** Where HEAD left the first of these branches that it shares history with. */
async function forkFrom(git: Git, bases: readonly string[]): Promise<Commit | null> {
  for (const base of bases) {
    const fork = await forkPoint(git, base, "HEAD");
    if (fork) return findCommit(git, fork);
  }
  return null;
}

/** From where this branch left the one that it is reviewed against, or failing that from the last commit. */
async function unshared(location: StoreLocation): Promise<Ends> {
  if (!statOf(location.root)) return [null, null];
  const { git, prefix } = historyGit(location);
  const home = prefix ? null : await readSetting(git, "lerim.home");
  const fork = await forkFrom(git, prefix ? MAIN_BRANCHES : [`${home ?? ""}@{upstream}`]);
  if (fork) return [fork, null];
  // A store with a remote that has never been pushed to has shared nothing.
  if (!prefix && (await configuredRemotes(git)).length) return [null, null];
  const lacking = prefix ? "No main branch shares history with this one here" : "The store has no remote";
  location.environment.note(
    `${lacking}, so this covers only what is not committed. A range, such as HEAD~1, reaches further.`,
  );
  return [await findCommit(git, "HEAD"), null];
}
