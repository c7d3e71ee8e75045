import { join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { hint, shellWord, suggest } from "../../model/hint.js";
import { shortId } from "../../model/record/names.js";
import { counted, oneLine } from "../../model/text/plain-text.js";
import { refreshSafetyCopy } from "../../storage/copy/safety-copy.js";
import { currentCatalog } from "../../storage/digest/catalog.js";
import type { Look } from "../../storage/digest/scan.js";
import { statOf, sweep } from "../../storage/files.js";
import { commitFiles } from "../../storage/git/commit.js";
import { finishMove } from "../../storage/git/move.js";
import type { Repository } from "../../storage/git/repository.js";
import { type Layout, layoutForWriting } from "../../storage/location/layout.js";
import { settle } from "../../storage/location/settle.js";
import { type StoreLocation, UNDER_WAY } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { ensureRepository } from "../../storage/write/create.js";
import { readForCommit } from "../../storage/write/hand-edits.js";
import { inTurn, type Lock, PATIENCE_MS, takeLock } from "../../storage/write/lock.js";
import { newId } from "../../storage/write/naming.js";
import { blobOf, publish, standsAsGiven } from "../../storage/write/publish.js";
import {
  dequeue,
  enqueue,
  hasQueuedWrites,
  markPublished,
  type NewFile,
  type QueuedWrite,
  queuedWrites,
} from "../../storage/write/queue.js";
import { unwritableError } from "../../storage/write/unwritable.js";
import { closeRewritten } from "../rewrites/close-rewritten.js";
import { rewritesIn } from "../rewrites/pairs.js";
import { readAhead } from "../rewrites/read-ahead.js";
import { present } from "./present.js";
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
    await settle(location, "write");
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
      await leave(location, access);
    }
    // A writer that gave up on the lock just as its holder left would otherwise leave its write queued.
    const drains = (!access.lock || !access.obstacle) && hasQueuedWrites(location.root);
    if (drains) await drain(location, layout).catch(() => {});
    const queued =
      queuedId !== null && (access.lock !== null || queuedWrites(location.root).some(({ id }) => id === queuedId));
    if (queued) location.environment.note(`Queued, because ${access.obstacle}. ${SAFE}`);
    else if (layout === "tracked" && plan.files.length)
      location.environment.note("Commit it with your change: git add .lerim");
    const look = access.lock && !drains ? pathsOf(plan.files) : "folders";
    const snapshot = await currentSnapshot(location, look);
    await readAhead(snapshot);
    return { plan, queued, snapshot };
  });
}

function pathsOf(files: readonly NewFile[]): string[] {
  return files.map(({ path }) => path);
}

const SAFE = "It is safe: saved and searchable now, and it will be committed automatically.";

/** Finishes queued writes if the lock is free now. A note says how many are left. */
export async function sendQueue(location: StoreLocation): Promise<void> {
  const obstacle = await settle(location, "write")
    .then(() => layoutForWriting(location))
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
    await leave(location, access);
  }
}

/**
 * For work on the repository itself, which cannot be queued: runs it under the lock, with the queue sent and the history
 * repaired. `whole` is a commit that this command has already found whole.
 */
export function withRepository<T>(
  location: StoreLocation,
  work: (repository: Repository) => Promise<T>,
  whole?: string | null,
): Promise<T> {
  return inTurn(location.root, async () => {
    await settle(location, "write");
    if ((await layoutForWriting(location)) === "tracked") throw trackedLayoutError();
    const access = await gainAccess(location, "own", PATIENCE_MS);
    try {
      if (access.repository && !access.obstacle && access.repository.head !== whole) await repaired(access.repository);
      await finishQueued(location, access);
      if (access.repository && !access.obstacle) return await work(access.repository);
      throw new LerimError("store-busy", `The store cannot be changed now, because ${access.obstacle}.`, {
        hint: `Nothing is lost. See \`git -C ${shellWord(location.root)} status\`, then try again.`,
      });
    } finally {
      await leave(location, access);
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
  // It began while this writer waited, and would sweep the write away or commit it to the wrong history.
  if (statOf(join(location.root, UNDER_WAY))) {
    await lock?.release();
    throw (await import("../../storage/write/under-way.js")).underWayError(location);
  }
  if (!lock) return { lock, repository: null, obstacle: "another writer holds the store's lock" };
  try {
    sweep(join(location.root, "workspace"));
    if (layout === "tracked") return { lock, repository: null, obstacle: null };
    const repository = await ensureRepository(location);
    await finishMove(repository);
    return { lock, repository, obstacle: repository.obstacle };
  } catch (error) {
    return { lock, repository: null, obstacle: causeOf(error) };
  }
}

async function leave(location: StoreLocation, { lock }: Access): Promise<void> {
  refreshSafetyCopy(location, lock !== null);
  await lock?.release();
}

async function repaired(repository: Repository): Promise<boolean> {
  return (await import("../../storage/write/repair.js")).repairHistory(repository);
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
  const pending: QueuedWrite = { id: newId(), message, at: location.environment.now(), files, unjudged };
  const refusal = unwritableError(location.root, files);
  if (refusal) throw refusal;
  await commitEarlierTexts(location, access, files);
  enqueue(location.root, pending);
  const standing = await publish(location.root, files, onProgress);
  if (standing.length < files.length) {
    const taken = files.find((file) => !standing.includes(file)) as NewFile;
    if (taken.replaces)
      throw new LerimError("changed-meanwhile", `${join(location.root, taken.path)} was changed meanwhile.`, {
        hint: "That change stands. Look at it, then try again.",
      });
    throw new LerimError("path-taken", `Another program created ${join(location.root, taken.path)} first.`, {
      hint: "Try again.",
    });
  }
  if (await commit(location, access, pending, standing, pathsOf(standing))) return null;
  markPublished(location.root, pending.id);
  return pending.id;
}

/** An edit would otherwise take with it a text that was written by hand and never committed. */
async function commitEarlierTexts(
  { root, environment }: StoreLocation,
  access: Access,
  files: readonly NewFile[],
): Promise<void> {
  const paths = files.filter(({ replaces }) => replaces).map(({ path }) => path);
  if (!paths.length || !access.repository || access.obstacle) return;
  const modified = paths.reduce((time, path) => Math.max(time, statOf(join(root, path))?.mtimeMs ?? 0), 0);
  const { changes } = readForCommit(root, paths);
  if (!changes.length) return;
  await commitFiles(access.repository, changes, "Record hand edits", {
    at: Math.min(modified, environment.now()),
  }).catch((error) => {
    access.obstacle = causeOf(error);
  });
}

/** Reading more would starve the timer that keeps the lock alive. */
const MOST_DIGESTED_UNDER_LOCK = 20_000;

/** Commits a queued write's files and takes it off the queue. A failure becomes the obstacle, since the files are safe already. */
async function commit(
  location: StoreLocation,
  access: Access,
  pending: QueuedWrite,
  files: readonly NewFile[],
  look: Look,
  mayRepair = true,
): Promise<boolean> {
  if (access.obstacle) return false;
  try {
    const changes = files.map(({ path, text }) => [path, Buffer.from(text)] as const);
    // A failure here is ignored: the next reader of the digest reports it.
    const digest = async (): Promise<unknown> =>
      files.length <= MOST_DIGESTED_UNDER_LOCK && currentCatalog(location, look).catch(() => {});
    if (access.repository && changes.length)
      await commitFiles(access.repository, changes, pending.message, { meanwhile: digest, at: pending.at });
    dequeue(location.root, [pending.id]);
    return true;
  } catch (error) {
    if (mayRepair && access.repository && (await repaired(access.repository).catch(() => false)))
      return commit(location, access, pending, files, look, false);
    access.obstacle = causeOf(error);
    return false;
  }
}

async function finishQueued(location: StoreLocation, access: Access): Promise<void> {
  if (!access.lock || !hasQueuedWrites(location.root)) return;
  const writes = queuedWrites(location.root);
  if (!writes.length) dequeue(location.root, []);
  const replaced = new Set(
    writes.flatMap(({ files }) => files.flatMap(({ path, replaces }) => (replaces ? replaces + path : []))),
  );
  for (const pending of writes) {
    // Its writer was told that it failed, and it must not fail the writes after it.
    if (!pending.published && unwritableError(location.root, pending.files)) pending.published = true;
    // A queued file that was edited or deleted since is a hand edit now, and is left to its author.
    // One that a later queued write edited is committed all the same, as that edit's past.
    const files = pending.published
      ? pending.files.filter((file) => standsAsGiven(location.root, file) || replaced.has(blobOf(file) + file.path))
      : await publish(location.root, pending.files);
    if (pending.unjudged.length) {
      const snapshot = await currentSnapshot(location);
      const closings = closeRewritten(snapshot, rewritesIn(snapshot, pending.unjudged));
      if (closings.files.length) {
        await carryOut(location, access, closings);
        noteClosed(snapshot, await currentSnapshot(location, "folders"));
      }
    }
    await commit(location, access, pending, files, "folders");
  }
}

/** The writer of a queued claim has gone by the time that it closes another, so whoever sends the queue is told. */
function noteClosed(before: Snapshot, after: Snapshot): void {
  for (const [id, { by }] of after.timeline.closed()) {
    const entry = before.timeline.closing(id) ? undefined : after.get(id);
    if (!entry || !by) continue;
    after.location.environment.note(
      hint`The queued write ${shortId(by)} closed ${shortId(id)}: "${oneLine(present(entry).title, 100)}" If that still holds: ${suggest("restore", [shortId(id)])}`,
    );
  }
}
