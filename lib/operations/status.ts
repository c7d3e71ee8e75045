import { join } from "node:path";
import { ROW } from "../storage/digest/segment.js";
import { namesIn } from "../storage/files.js";
import { remoteOf } from "../storage/git/remote.js";
import { openRepository } from "../storage/git/repository.js";
import { readWorkingTree, type WorkingTree } from "../storage/git/working-tree.js";
import { isTracked, type Layout } from "../storage/layout.js";
import { pendingNotes } from "../storage/queue.js";
import { hasOwnRepository, type Scope, type Site, storeExists } from "../storage/site.js";
import { currentSnapshot } from "../storage/snapshot.js";
import type { Session } from "./session.js";
import { problemsIn, type Unreadable } from "./view.js";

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
  /** Writes that are safe on disk and wait for their commit. */
  queued: number;
  /** The ids of the contested memories. */
  contested: string[];
  unreadable: Unreadable[];
  /** Your side of cards and settings that a pull found changed on both. */
  collided: string[];
}

const NO_REPOSITORY: WorkingTree = { branch: null, upstream: null, ahead: null, behind: null, uncommitted: [] };

/** The state of the store that writes go to. It changes nothing and uses no network. */
export async function status({ target: site }: Session): Promise<Status> {
  const exists = storeExists(site);
  const [tree, tracked, snapshot, repository] = await Promise.all([
    exists ? readWorkingTree(site) : null,
    exists && isTracked(site),
    currentSnapshot(site),
    hasOwnRepository(site) ? openRepository(site).catch(() => null) : null,
  ]);
  const notes = pendingNotes(site.root);
  const queued = new Set(notes.flatMap((note) => note.files.map((file) => file.path)));
  const { uncommitted, ...branch } = (tracked || hasOwnRepository(site) ? tree : null) ?? NO_REPOSITORY;
  return {
    path: site.root,
    scope: site.scope,
    exists,
    layout: layoutName(site, tracked),
    ...snapshot.count(ROW.memory),
    habits: snapshot.timeline.habits.size,
    ...branch,
    hasRemote: Boolean(repository && remoteOf(repository)),
    proposal: repository?.config.has("lerim.home") ? branch.branch : null,
    queued: notes.length,
    uncommitted: uncommitted.filter(({ path }) => !queued.has(path)),
    contested: [...snapshot.timeline.contests().keys()].sort(),
    unreadable: problemsIn(snapshot),
    collided: namesIn(site.root)
      .filter((name) => name.endsWith(".mine"))
      .map((name) => join(site.root, name)),
  };
}

function layoutName(site: Site, tracked: boolean): Status["layout"] {
  if (!tracked) return "own";
  return hasOwnRepository(site) ? "both" : "tracked";
}
