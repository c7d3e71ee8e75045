import { join } from "node:path";
import { LerimError, messageOf } from "../model/error.js";
import { counted } from "../model/plain-text.js";
import { ensureRepository } from "../storage/create.js";
import { currentCatalog } from "../storage/digest/catalog.js";
import { sweep } from "../storage/files.js";
import { commitFiles } from "../storage/git/commit.js";
import { clearAbandonedLocks, type Repository } from "../storage/git/repository.js";
import { type Layout, layoutForWriting } from "../storage/layout.js";
import { inTurn, type Lock, PATIENCE_MS, takeLock } from "../storage/lock.js";
import { newId } from "../storage/naming.js";
import { publish, standsAsGiven } from "../storage/publish.js";
import {
  addNote,
  hasNotes,
  markPublished,
  type NewFile,
  type Note,
  pendingNotes,
  strikeNotes,
} from "../storage/queue.js";
import type { Site } from "../storage/site.js";
import { currentSnapshot, type Snapshot } from "../storage/snapshot.js";
import { closeRewritten } from "./close-rewritten.js";
import { rewritesIn } from "./pairs.js";

/** The files that one write adds, and its commit message. */
export interface Change {
  files: NewFile[];
  message: string;
  /** New memories that the rewrite rule must see once the lock is free. */
  unjudged?: string[];
  onProgress?: (done: number, total: number) => void;
}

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
 * The one way in. Under the lock: note the write, publish its files, commit them, strike the note.
 * Where the way is not free it stops after the files, and a later command finishes the job.
 */
export function write<T extends Change>(site: Site, planFor: (turn: Turn) => T | Promise<T>): Promise<Written<T>> {
  return inTurn(site.root, async () => {
    // The slow, full look comes before the lock, while git answers.
    const [layout] = await Promise.all([layoutForWriting(site), currentSnapshot(site)]);
    const access = await gainAccess(site, layout, PATIENCE_MS);
    let plan: T;
    let queuedNote: string | null = null;
    try {
      await finishNotes(site, access);
      const snapshot = await currentSnapshot(site, "folders");
      plan = await planFor({ snapshot, locked: access.lock !== null, repository: access.repository });
      if (plan.files.length) queuedNote = await carryOut(site, access, plan);
    } finally {
      await access.lock?.release();
    }
    // A writer that gave up on the lock just as its holder left would otherwise be seen by neither.
    if ((!access.lock || !access.obstacle) && hasNotes(site.root)) await drain(site, layout).catch(() => {});
    const queued =
      queuedNote !== null && (access.lock !== null || pendingNotes(site.root).some(({ id }) => id === queuedNote));
    if (queued) site.environment.note(`Queued, because ${access.obstacle}. ${SAFE}`);
    else if (layout === "tracked" && plan.files.length)
      site.environment.note("Commit it with your change: git add .lerim");
    return { plan, queued, snapshot: await currentSnapshot(site, "folders") };
  });
}

const SAFE = "It is safe: saved and searchable now, and it will be committed automatically.";

/** Finishes queued writes if the way is free at once, and says how it went. */
export async function sendQueue(site: Site): Promise<void> {
  const obstacle = await layoutForWriting(site)
    .then((layout) => drain(site, layout))
    .catch(messageOf);
  const left = obstacle ? pendingNotes(site.root).filter((note) => note.published).length : 0;
  if (left) site.environment.note(`${counted(left, "write")} still queued, because ${obstacle}. ${SAFE}`);
}

async function drain(site: Site, layout: Layout): Promise<string | null> {
  const access = await gainAccess(site, layout, 0);
  try {
    await finishNotes(site, access);
    return access.obstacle;
  } finally {
    await access.lock?.release();
  }
}

/** For work on the repository itself, which cannot be queued: runs it under the lock, with the queue sent. */
export function withRepository<T>(site: Site, work: (repository: Repository) => Promise<T>): Promise<T> {
  return inTurn(site.root, async () => {
    if ((await layoutForWriting(site)) === "tracked") throw trackedLayoutError();
    const access = await gainAccess(site, "own", PATIENCE_MS);
    try {
      await finishNotes(site, access);
      if (access.repository && !access.obstacle) return await work(access.repository);
      throw new LerimError("store-busy", `The store cannot be changed now, because ${access.obstacle}.`, {
        hint: `Nothing is lost. See \`git -C ${site.root} status\`, then try again.`,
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

async function gainAccess(site: Site, layout: Layout, patience: number): Promise<Access> {
  const lock = await takeLock(site.root, patience);
  if (!lock) return { lock, repository: null, obstacle: "another writer holds the store's lock" };
  try {
    sweep(join(site.root, "workspace"));
    if (layout === "tracked") return { lock, repository: null, obstacle: null };
    if (lock.abandonedAt !== null) await clearAbandonedLocks(site, lock.abandonedAt);
    const repository = await ensureRepository(site);
    return { lock, repository, obstacle: repository.obstacle };
  } catch (error) {
    return { lock, repository: null, obstacle: causeOf(error) };
  }
}

function causeOf(error: unknown): string {
  return messageOf(error).replace(/\.$/, "");
}

/** Returns the id of the change's note if that stays in the queue. */
async function carryOut(
  site: Site,
  access: Access,
  { files, message, unjudged = [], onProgress }: Change,
): Promise<string | null> {
  const note: Note = { id: newId(), message, files, unjudged };
  addNote(site.root, note);
  const standing = await publish(site.root, files, onProgress);
  if (standing.length < files.length) {
    const taken = files.find((file) => !standing.includes(file)) as NewFile;
    throw new LerimError("path-taken", `Another program created ${join(site.root, taken.path)} first.`, {
      hint: "Try again.",
    });
  }
  if (await commit(site, access, note, standing)) return null;
  markPublished(site.root, note.id);
  return note.id;
}

/** Reading more would starve the timer that keeps the lock alive. */
const MOST_DIGESTED_UNDER_LOCK = 20_000;

/** Commits a note's files and strikes it. A failure becomes the obstacle, since the files are safe already. */
async function commit(site: Site, access: Access, note: Note, files: readonly NewFile[]): Promise<boolean> {
  if (access.obstacle) return false;
  try {
    const changes = files.map(({ path, text }) => [path, Buffer.from(text)] as const);
    // A failure is met again by whoever needs the digest.
    const digest = async (): Promise<unknown> =>
      files.length <= MOST_DIGESTED_UNDER_LOCK && currentCatalog(site, "folders").catch(() => {});
    if (access.repository && changes.length) await commitFiles(access.repository, changes, note.message, digest);
    strikeNotes(site.root, [note.id]);
    return true;
  } catch (error) {
    access.obstacle = causeOf(error);
    return false;
  }
}

async function finishNotes(site: Site, access: Access): Promise<void> {
  if (!access.lock || !hasNotes(site.root)) return;
  const notes = pendingNotes(site.root);
  if (!notes.length) strikeNotes(site.root, []);
  for (const note of notes) {
    // A queued file that was edited or deleted since is a hand edit now, and is left to its author.
    const files = note.published
      ? note.files.filter((file) => standsAsGiven(site.root, file))
      : await publish(site.root, note.files);
    if (note.unjudged.length) {
      const snapshot = await currentSnapshot(site);
      const closings = closeRewritten(snapshot, rewritesIn(snapshot, note.unjudged));
      if (closings.files.length) await carryOut(site, access, closings);
    }
    await commit(site, access, note, files);
  }
}
