import { join } from "node:path";
import { ROW } from "../../storage/digest/segment.js";
import { namesIn } from "../../storage/files.js";
import { remoteOf } from "../../storage/git/remote.js";
import { openRepository } from "../../storage/git/repository.js";
import { readWorkingTree, type WorkingTree } from "../../storage/git/working-tree.js";
import { isTracked, type Layout } from "../../storage/location/layout.js";
import { settle } from "../../storage/location/settle.js";
import {
  hasOwnRepository,
  type Scope,
  type StoreLocation,
  storeExists,
} from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import { isAutoSyncOn } from "../../storage/workspace/auto-sync-file.js";
import { queuedWrites } from "../../storage/write/queue.js";
import { unwritableFolders } from "../../storage/write/unwritable.js";
import type { Session } from "../core/session.js";
import { problemsIn, type Unreadable } from "../core/unreadable.js";
import { rewritesIn } from "../rewrites/pairs.js";
import type { AutoSync } from "../team/auto-sync.js";
import { syncFailures } from "../team/standing.js";

export interface Status extends WorkingTree {
  path: string;
  scope: Scope;
  exists: boolean;
  /** `both` stops writes until `lerim init --tracked`. */
  layout: Layout | "both";
  live: number;
  closed: number;
  habits: number;
  /** Whether the store has a remote of its own. */
  hasRemote: boolean;
  /** The open proposal, which pushes go to. */
  proposal: string | null;
  autoSync: AutoSync;
  /** Writes that are safe on disk and wait for their commit. */
  queued: number;
  /** The ids of the contested memories. */
  contested: string[];
  /** How many pairs of live memories are in doubt. */
  inDoubt: number;
  unreadable: Unreadable[];
  /** Your side of cards and settings that a pull found changed on both. */
  collided: string[];
  /** The folders that this user has no permission to write in. */
  unwritable: string[];
}

const NO_REPOSITORY: WorkingTree = { branch: null, upstream: null, ahead: null, behind: null, uncommitted: [] };

/** The state of the store that writes go to. It uses no network. */
export async function status({ target: location }: Session): Promise<Status> {
  await settle(location, "read");
  const exists = storeExists(location);
  const [tree, tracked, snapshot, repository] = await Promise.all([
    exists ? readWorkingTree(location) : null,
    exists && isTracked(location),
    currentSnapshot(location),
    hasOwnRepository(location) ? openRepository(location).catch(() => null) : null,
  ]);
  const writes = queuedWrites(location.root);
  const queued = new Set(writes.flatMap((write) => write.files.map((file) => file.path)));
  const { uncommitted, ...branch } = (tracked || hasOwnRepository(location) ? tree : null) ?? NO_REPOSITORY;
  const contests = snapshot.timeline.contests();
  return {
    path: location.root,
    scope: location.scope,
    exists,
    layout: layoutName(location, tracked),
    ...snapshot.count(ROW.memory),
    habits: snapshot.timeline.habits.size,
    ...branch,
    hasRemote: Boolean(repository && remoteOf(repository)),
    proposal: repository?.config.has("lerim.home") ? branch.branch : null,
    autoSync: { on: isAutoSyncOn(location), failures: syncFailures(location) },
    queued: writes.length,
    uncommitted: uncommitted.filter(({ path }) => !queued.has(path)),
    contested: [...contests.keys()].sort(),
    inDoubt: rewritesIn(snapshot).filter(
      ({ older, newer, verdict }) => verdict !== "duplicate" && !contests.areRivals(older.id, newer.id),
    ).length,
    unreadable: problemsIn(snapshot),
    unwritable: unwritableFolders(location.root),
    collided: namesIn(location.root)
      .filter((name) => name.endsWith(".mine"))
      .map((name) => join(location.root, name)),
  };
}

function layoutName(location: StoreLocation, tracked: boolean): Status["layout"] {
  if (!tracked) return "own";
  return hasOwnRepository(location) ? "both" : "tracked";
}
