import { join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { shellWord } from "../../model/hint.js";
import { counted } from "../../model/text/plain-text.js";
import { currentCatalog } from "../../storage/digest/catalog.js";
import { sweep } from "../../storage/files.js";
import { commitFiles } from "../../storage/git/commit.js";
import { clearAbandonedLocks, type Repository } from "../../storage/git/repository.js";
import { type Layout, layoutForWriting } from "../../storage/location/layout.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { ensureRepository } from "../../storage/write/create.js";
import { inTurn, type Lock, PATIENCE_MS, takeLock } from "../../storage/write/lock.js";
import { newId } from "../../storage/write/naming.js";
import { publish, standsAsGiven } from "../../storage/write/publish.js";
import {
  dequeue,
  enqueue,
  hasQueuedWrites,
  markPublished,
  type NewFile,
  type QueuedWrite,
  queuedWrites,
} from "../../storage/write/queue.js";
import { closeRewritten } from "../rewrites/close-rewritten.js";
import { rewritesIn } from "../rewrites/pairs.js";
import type { WritePlan } from "./write-plan.js";

/** What a write may rely on while it plans. */
export interface Turn {
  snapshot: Snapshot;
  /** Without the lock, others may be writing too. */
  locked: boolean;
  /** Null in the tracked layout, and when git cannot be reached. */
  repository: Repository | null;
}

export interface Written<T> {
  plan: T;
  /** Safe and searchable, but not committed yet. */
  queued: boolean;
  /** The store just afterwards. */
  snapshot: Snapshot;
}

interface Access {
  lock: Lock | null;
  repository: Repository | null;
  /** Why nothing can be committed now, if so. */
  obstacle: string | null;
}

/**
 * Every write goes through here. Under the lock: queue the write, publish its files, commit them, take it off the queue.
 * If the lock or git is not available it stops after the files, and a later command commits them.
 */
export function write<T extends WritePlan>(
  location: StoreLocation,
  planFor: (turn: Turn) => T | Promise<T>,
): Promise<Written<T>> {
  return inTurn(location.root, async () => {
    // The slow scan of every file runs before the lock is taken, and alongside git.
    const [layout] = await Promise.all([layoutForWriting(location), currentSnapshot(location)]);
    const access = await gainAccess(location, layout, PATIENCE_MS);
    let plan: T;
    let queuedId: string | null = null;
    try {
      await finishQueued(location, access);
      const snapshot = await currentSnapshot(location, "folders");
      plan = await planFor({ snapshot, locked: access.lock !== null, repository: access.repository });
      if (plan.files.length) queuedId = await carryOut(location, access, plan);
    } finally {
      await access.lock?.release();
    }
    // A writer that gave up on the lock just as its holder left would otherwise leave its write queued.
    if ((!access.lock || !access.obstacle) && hasQueuedWrites(location.root))
      await drain(location, layout).catch(() => {});
    const queued =
      queuedId !== null && (access.lock !== null || queuedWrites(location.root).some(({ id }) => id === queuedId));
    if (queued) location.environment.note(`Queued, because ${access.obstacle}. ${SAFE}`);
    else if (layout === "tracked" && plan.files.length)
      location.environment.note("Commit it with your change: git add .lerim");
    return { plan, queued, snapshot: await currentSnapshot(location, "folders") };
  });
}

const SAFE = "It is safe: saved and searchable now, and it will be committed automatically.";

/** Finishes queued writes if the lock is free now. A note says how many are left. */
export async function sendQueue(location: StoreLocation): Promise<void> {
  const obstacle = await layoutForWriting(location)
    .then((layout) => drain(location, layout))
    .catch(messageOf);
  const left = obstacle ? queuedWrites(location.root).filter((pending) => pending.published).length : 0;
  if (left) location.environment.note(`${counted(left, "write")} still queued, because ${obstacle}. ${SAFE}`);
}

async function drain(location: StoreLocation, layout: Layout): Promise<string | null> {
  const access = await gainAccess(location, layout, 0);
  try {
    await finishQueued(location, access);
    return access.obstacle;
  } finally {
    await access.lock?.release();
  }
}

/** For work on the repository itself, which cannot be queued: runs it under the lock, with the queue sent. */
export function withRepository<T>(location: StoreLocation, work: (repository: Repository) => Promise<T>): Promise<T> {
  return inTurn(location.root, async () => {
    if ((await layoutForWriting(location)) === "tracked") throw trackedLayoutError();
    const access = await gainAccess(location, "own", PATIENCE_MS);
    try {
      await finishQueued(location, access);
      if (access.repository && !access.obstacle) return await work(access.repository);
      throw new LerimError("store-busy", `The store cannot be changed now, because ${access.obstacle}.`, {
        hint: `Nothing is lost. See \`git -C ${shellWord(location.root)} status\`, then try again.`,
      });
    } finally {
      await access.lock?.release();
    }
  });
}

export function trackedLayoutError(): LerimError {
  return new LerimError(
    "tracked-layout",
    "This store is tracked by the project, and lerim never changes the project's repository.",
    {
      hint: "Use git in the project: memory travels with its commits and pull requests.",
    },
  );
}

async function gainAccess(location: StoreLocation, layout: Layout, patience: number): Promise<Access> {
  const lock = await takeLock(location.root, patience);
  if (!lock) return { lock, repository: null, obstacle: "another writer holds the store's lock" };
  try {
    sweep(join(location.root, "workspace"));
    if (layout === "tracked") return { lock, repository: null, obstacle: null };
    if (lock.abandonedAt !== null) await clearAbandonedLocks(location, lock.abandonedAt);
    const repository = await ensureRepository(location);
    return { lock, repository, obstacle: repository.obstacle };
  } catch (error) {
    return { lock, repository: null, obstacle: causeOf(error) };
  }
}

function causeOf(error: unknown): string {
  return messageOf(error).replace(/\.$/, "");
}

/** Returns the id of the write if it stays in the queue. */
async function carryOut(
  location: StoreLocation,
  access: Access,
  { files, message, unjudged = [], onProgress }: WritePlan,
): Promise<string | null> {
  const pending: QueuedWrite = { id: newId(), message, files, unjudged };
  enqueue(location.root, pending);
  const standing = await publish(location.root, files, onProgress);
  if (standing.length < files.length) {
    const taken = files.find((file) => !standing.includes(file)) as NewFile;
    throw new LerimError("path-taken", `Another program created ${join(location.root, taken.path)} first.`, {
      hint: "Try again.",
    });
  }
  if (await commit(location, access, pending, standing)) return null;
  markPublished(location.root, pending.id);
  return pending.id;
}

/** Reading more would starve the timer that keeps the lock alive. */
const MOST_DIGESTED_UNDER_LOCK = 20_000;

/** Commits a queued write's files and takes it off the queue. A failure becomes the obstacle, since the files are safe already. */
async function commit(
  location: StoreLocation,
  access: Access,
  pending: QueuedWrite,
  files: readonly NewFile[],
): Promise<boolean> {
  if (access.obstacle) return false;
  try {
    const changes = files.map(({ path, text }) => [path, Buffer.from(text)] as const);
    // A failure here is ignored: the next reader of the digest reports it.
    const digest = async (): Promise<unknown> =>
      files.length <= MOST_DIGESTED_UNDER_LOCK && currentCatalog(location, "folders").catch(() => {});
    if (access.repository && changes.length) await commitFiles(access.repository, changes, pending.message, digest);
    dequeue(location.root, [pending.id]);
    return true;
  } catch (error) {
    access.obstacle = causeOf(error);
    return false;
  }
}

async function finishQueued(location: StoreLocation, access: Access): Promise<void> {
  if (!access.lock || !hasQueuedWrites(location.root)) return;
  const writes = queuedWrites(location.root);
  if (!writes.length) dequeue(location.root, []);
  for (const pending of writes) {
    // A queued file that was edited or deleted since is a hand edit now, and is left to its author.
    const files = pending.published
      ? pending.files.filter((file) => standsAsGiven(location.root, file))
      : await publish(location.root, pending.files);
    if (pending.unjudged.length) {
      const snapshot = await currentSnapshot(location);
      const closings = closeRewritten(snapshot, rewritesIn(snapshot, pending.unjudged));
      if (closings.files.length) await carryOut(location, access, closings);
    }
    await commit(location, access, pending, files);
  }
}
