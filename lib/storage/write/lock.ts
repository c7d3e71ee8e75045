import fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { LerimError } from "../../model/error.js";
import { ensureFolder, errorCode, namesIn, remove, statOf, temporaryPath } from "../files.js";
import { clearAbandonedLocks } from "../git/repository.js";

export interface Lock {
  /** When a holder that died took the lock, if this one was taken over from it. */
  readonly abandonedAt: number | null;
  release(): Promise<void>;
}

export const LOCK_NAME = "write.lock";
/** How long a writer waits while one holder keeps the lock. */
export const PATIENCE_MS = 2000;
/** How long it waits in all while the lock keeps changing hands. */
const LONGEST_WAIT_MS = 30_000;
const STALE_MS = 10_000;

/** The last writer in line in this process, for each store. */
const lines = new Map<string, Promise<unknown>>();

/** Runs `work` after this process's earlier work on the same store. */
export function inTurn<T>(root: string, work: () => Promise<T>): Promise<T> {
  const result = (lines.get(root) ?? Promise.resolve()).then(work);
  const done: Promise<unknown> = result.catch(() => {}).then(() => lines.get(root) === done && lines.delete(root));
  lines.set(root, done);
  return result;
}

/** Runs `work` under the lock, or fails when the lock cannot be had. */
export function exclusively<T>(root: string, work: () => Promise<T>): Promise<T> {
  return inTurn(root, async () => {
    const lock = await takeLock(root, PATIENCE_MS);
    if (!lock)
      throw new LerimError("store-busy", `Another writer holds the lock of ${root}.`, {
        hint: "Try again in a moment.",
      });
    try {
      return await work();
    } finally {
      await lock.release();
    }
  });
}

/** A process id means something only on its own machine and, in a sandbox, its own namespace. */
function processSpace(): string {
  const namespace =
    process.platform === "linux" && fs.existsSync("/proc/self/ns/pid") ? fs.statSync("/proc/self/ns/pid").ino : 0;
  return `${encodeURIComponent(hostname())}-${namespace}`;
}

function isDead(owner: string): boolean {
  const [pid, space] = owner.split("@");
  if (space !== processSpace()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

/**
 * Takes the store's write lock, or gives null when one holder keeps it for `patience` milliseconds.
 *
 * proper-lockfile knows a holder only by a folder's mtime. Here the folder also holds a file named after
 * its owner, so that a dead owner is replaced at once and a slow one never removes its successor's lock.
 */
export async function takeLock(root: string, patience: number, name: string = LOCK_NAME): Promise<Lock | null> {
  fs.mkdirSync(root, { recursive: true });
  const workspace = ensureFolder(root, "workspace");
  const path = join(workspace, name);
  const me = `${process.pid}@${processSpace()}@${Math.random().toString(36).slice(2)}`;
  let held = false;
  let holder: string | undefined;
  let abandonedAt: number | null = null;

  const create = (): void => {
    if (statOf(path)) throw Object.assign(new Error("held"), { code: "EEXIST" });
    const prepared = temporaryPath(workspace);
    try {
      fs.mkdirSync(prepared);
      fs.writeFileSync(join(prepared, me), "");
      fs.renameSync(prepared, path);
      held = true;
    } catch (error) {
      remove(prepared);
      throw errorCode(error) === "ENOTEMPTY" || statOf(path)
        ? Object.assign(error as Error, { code: "EEXIST" })
        : error;
    }
  };
  const evict = (): void => {
    try {
      // Only one waiter can remove the owner's file, and a folder with a new owner in it cannot be removed.
      if (holder) {
        const since = fs.lstatSync(join(path, holder)).mtimeMs;
        fs.unlinkSync(join(path, holder));
        if (isDead(holder)) abandonedAt = since;
      }
      fs.rmdirSync(path);
    } catch (error) {
      if (!["ENOENT", "ENOTEMPTY", "EEXIST"].includes(errorCode(error) ?? "")) throw error;
    }
  };
  const leave = (): void => {
    if (!statOf(join(path, me))) return;
    const leaving = temporaryPath(workspace);
    fs.renameSync(path, leaving);
    fs.unlinkSync(join(leaving, me));
    fs.rmdirSync(leaving);
  };
  const operations = {
    mkdir: callback(create),
    rmdir: callback(() => (held ? leave() : evict())),
    rmdirSync: leave,
    stat: callback(fs.lstatSync),
    utimes: callback(fs.lutimesSync),
  };
  // Losing the lock costs no data: files are never replaced, and refs move only from the value we saw.
  const options = { lockfilePath: path, realpath: false, stale: STALE_MS, fs: operations, onCompromised: () => {} };

  const started = Date.now();
  for (let since = started; ; ) {
    const owner = ownerOf(path);
    if (owner !== holder) [holder, since] = [owner, Date.now()];
    if (holder && isDead(holder)) evict();
    try {
      const release = await lockfile.lock(path, options);
      // Only the first to follow a dead holder can know that git's locks are abandoned too.
      if (abandonedAt !== null && name === LOCK_NAME) await clearAbandonedLocks({ root }, abandonedAt).catch(() => {});
      // A lock that cannot be removed dies with this process.
      return { abandonedAt, release: () => release().catch(() => {}) };
    } catch (error) {
      if (errorCode(error) !== "ELOCKED") throw error;
    }
    if (Date.now() - since >= patience || Date.now() - started > LONGEST_WAIT_MS) return null;
    await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40));
  }
}

function ownerOf(path: string): string | undefined {
  try {
    return namesIn(path)[0];
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** A synchronous operation in the callback style that proper-lockfile expects of its `fs`. */
function callback(operation: (...args: never[]) => unknown): (...args: unknown[]) => void {
  return (...args) => {
    const done = args.pop() as (error: unknown, result?: unknown) => void;
    new Promise((resolve) => resolve(operation(...(args as never[])))).then((result) => done(null, result), done);
  };
}
