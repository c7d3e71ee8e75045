import fs from "node:fs";
import { dirname, join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { MARKER_FOLDER, markerPath } from "../../model/format/paths.js";
import { markerText } from "../../model/format/write.js";
import type { Erasure } from "../../model/purge/eraser.js";
import type { Marker } from "../../model/record/records.js";
import { counted } from "../../model/text/plain-text.js";
import { eraseSafetyCopy, ownHistories, refreshSafetyCopy } from "../../storage/copy/safety-copy.js";
import {
  ensureFolder,
  namesIn,
  readText,
  remove,
  removeFile,
  replaceFile,
  statOf,
  syncFolder,
  temporaryPath,
  writeSynced,
} from "../../storage/files.js";
import { commitFiles } from "../../storage/git/commit.js";
import {
  awaitHousekeeping,
  dropUnreachable,
  type GitFolder,
  moveRoots,
  type Roots,
  readRoots,
} from "../../storage/git/expunge.js";
import { tipOf } from "../../storage/git/graph.js";
import { clearAbandonedLocks, openRepository, type Repository } from "../../storage/git/repository.js";
import { remakeCommits } from "../../storage/git/rewrite.js";
import { BareGit, historyGit } from "../../storage/git/run.js";
import { trackedFiles, unstageAll } from "../../storage/git/tracked-files.js";
import { hasOwnRepository, type StoreLocation } from "../../storage/location/store-location.js";
import { inTurn, takeLock } from "../../storage/write/lock.js";
import { publish } from "../../storage/write/publish.js";
import { Erasing, markedBy } from "./erase-history.js";
import { journalPath } from "./journal.js";
import { eraseQueue, removeDrafts, removeGenerated } from "./leftovers.js";
import { type Past, readPast, versionsOnDisk } from "./past.js";

/** A purge, whole, so that whoever finds it unfinished can finish it. */
export interface Job {
  markers: readonly Marker[];
  /** Those that are made here, and so must be written and committed. */
  made: readonly Marker[];
}

export interface Aids {
  /** The history, if it has been read already. */
  past?: Past;
  onProgress?: (done: number, total: number) => void;
}

/** Progress is in percent, shared out as the time is in a large store. */
export const STEPS = 100;
export const SURVEYED = 25;
const FILES_DONE = 35;
const REWRITING = 55;

/**
 * Erases what the markers stand for from all of a clone. The caller holds the lock. Every ref may move, and every
 * object that no ref reaches is deleted.
 */
export function applyPurges(repository: Repository, markers: readonly Marker[]): Promise<void> {
  return startPurge(repository.location, repository, { markers, made: [] });
}

/** `repository` is null in the tracked layout. */
export async function startPurge(
  location: StoreLocation,
  repository: Repository | null,
  job: Job,
  aids: Aids = {},
): Promise<void> {
  const earlier = readJournal(location);
  const whole = {
    markers: [...(earlier?.markers ?? []), ...job.markers],
    made: [...(earlier?.made ?? []), ...job.made],
  };
  replaceFile(journalPath(location), JSON.stringify(whole));
  await carryOut(location, repository, whole, aids).catch((cause) => {
    throw new LerimError("purge-unfinished", `The purge is not finished: ${messageOf(cause)}`, {
      hint: "The next lerim command finishes it, once that is put right.",
      cause,
    });
  });
}

function readJournal(location: StoreLocation): Job | null {
  const job: Job | null = JSON.parse(readText(journalPath(location)) ?? "null");
  // In the tracked layout a journal can arrive like any file, and its ids become paths.
  return job && { ...job, made: job.made.filter(({ id, purges }) => /^[0-9a-f]{24}$/.test(id + purges)) };
}

/** Says whether there was a purge to finish and the lock was free. */
export function resumePurge(location: StoreLocation): Promise<boolean> {
  return inTurn(location.root, async () => {
    const lock = await takeLock(location.root, 0);
    if (!lock) return false;
    try {
      const job = readJournal(location);
      if (!job) return false;
      if (lock.abandonedAt !== null) await clearAbandonedLocks(location, lock.abandonedAt);
      const repository = hasOwnRepository(location) ? await openRepository(location) : null;
      if (repository?.obstacle) throw new Error(repository.obstacle);
      await carryOut(location, repository, job, {});
      return true;
    } finally {
      await lock.release();
    }
  });
}

async function carryOut(location: StoreLocation, repository: Repository | null, job: Job, aids: Aids): Promise<void> {
  if (job.markers.length) {
    await eraseFromStore(location, repository, job, aids);
    // A sandbox may keep the copy out of reach for many commands, which should not each repeat the rest.
    replaceFile(journalPath(location), JSON.stringify({ markers: [], made: [] }));
  }
  eraseSafetyCopy(location);
  refreshSafetyCopy(location);
  removeFile(journalPath(location));
  aids.onProgress?.(STEPS, STEPS);
}

/** Each step can be run again. The files go first, since the history that tells what quotes what is lost after. */
async function eraseFromStore(
  location: StoreLocation,
  repository: Repository | null,
  { markers, made }: Job,
  { past: read, onProgress }: Aids,
): Promise<void> {
  const { root } = location;
  if (repository) await awaitHousekeeping(repository);
  const roots = repository && (await readRoots(repository));
  const isCurrent = read && (!roots || `${read.tips}` === `${roots.tips}`);
  const past = isCurrent ? read : await readPast(historyGit(location).git, roots?.tips ?? []);
  const erasing = new Erasing(markers, past);
  const marked = new Set(markedBy(namesIn(join(root, MARKER_FOLDER)).map((name) => `${MARKER_FOLDER}/${name}`)));
  const erasures = erasing.ofFiles(versionsOnDisk(root), marked);
  eraseQueue(location, erasing, marked);
  removeDrafts(location, erasing, markers);
  await eraseFiles(root, erasures);
  const files = made.map((marker) => ({ path: markerPath(marker), text: markerText(marker) }));
  await publish(root, files);
  onProgress?.(FILES_DONE, STEPS);

  if (repository && roots) {
    const { git } = repository;
    await rewrite(repository, roots, erasing, (share) =>
      onProgress?.(FILES_DONE + Math.floor(share * REWRITING), STEPS),
    );
    repository.head = await tipOf(git, "HEAD");
    await unstageAll(git);
    const changes = files.map(({ path, text }) => [path, Buffer.from(text)] as const);
    if (changes.length)
      await commitFiles(repository, changes, `Purge ${counted(changes.length, "record")}`, { packs: false });
    await dropUnreachable(repository);
  }
  onProgress?.(STEPS - 1, STEPS);
  await eraseSetAside(location, markers);
  removeGenerated(location);
}

async function rewrite(
  folder: GitFolder,
  roots: Roots,
  erasing: Erasing,
  onShare?: (share: number) => void,
): Promise<void> {
  const successors = await remakeCommits(folder.git, erasing.remakes, onShare);
  await moveRoots(folder, roots, successors, (message) => erasing.scrubbed(message));
}

async function eraseFiles(root: string, erasures: ReadonlyMap<string, Erasure>): Promise<void> {
  // What a memory had replaced is closed anew before that memory goes.
  const closings = [...erasures.values()].flatMap(({ closings = [] }) => closings);
  await publish(root, [...new Map(closings.map((file) => [file.path, file])).values()]);
  // Those that quote a memory go before it, so that a second run still knows the quotes.
  for (const [path, { bytes }] of [...erasures].reverse()) {
    const file = join(root, path);
    if (bytes) {
      const temporary = temporaryPath(ensureFolder(root, "workspace"));
      writeSynced(temporary, bytes);
      fs.renameSync(temporary, file);
    } else removeFile(file);
    syncFolder(dirname(file));
  }
  // A habit's folder bears its name.
  for (const name of namesIn(join(root, "memory/habits"))) {
    const folder = join(root, "memory/habits", name);
    if (statOf(folder)?.isDirectory() && !namesIn(folder).length) remove(folder);
  }
}

/** Erases from the histories that `init --tracked` set aside. */
async function eraseSetAside(location: StoreLocation, markers: readonly Marker[]): Promise<void> {
  const { git, prefix } = historyGit(location);
  for (const name of ownHistories(location.root)) {
    const gitDir = join(location.root, "workspace", name);
    // One that came with a pull is not ours, and its settings could name commands.
    if (!statOf(gitDir)?.isDirectory() || (await trackedFiles(git, `${prefix}workspace/${name}`)).length) continue;
    const folder: GitFolder = { git: new BareGit(location.environment, gitDir), gitDir, commonDir: gitDir };
    const roots = await readRoots(folder);
    await rewrite(folder, roots, new Erasing(markers, await readPast(folder.git, roots.tips)));
    removeFile(join(gitDir, "index"));
    await dropUnreachable(folder);
  }
}
