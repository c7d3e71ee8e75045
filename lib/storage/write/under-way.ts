import fs from "node:fs";
import { join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { copyName, NAME_FILES } from "../copy/copies.js";
import { refreshSafetyCopy } from "../copy/safety-copy.js";
import {
  ensureFolder,
  isRefusal,
  namesIn,
  readText,
  remove,
  removeFile,
  replaceFile,
  statOf,
  syncFolder,
  temporaryPath,
} from "../files.js";
import { setHidden } from "../location/layout.js";
import { realPath } from "../location/locate.js";
import { FORMAT, hasOwnRepository, readSettings, type StoreLocation, UNDER_WAY } from "../location/store-location.js";
import { removePagesOf } from "../workspace/page-files.js";
import { ensureRepository } from "./create.js";
import { LOCK_NAME, PATIENCE_MS, takeLock } from "./lock.js";
import { layTemplate } from "./template.js";

// A change to a whole store is recorded before its first step, and every step can be taken twice. So whoever finds
// the record finishes the change.

/** The repository that a reset puts in place of the store's. It is whole before the reset is recorded. */
export const FRESH_REPOSITORY = "workspace/fresh.git";

async function empty(location: StoreLocation): Promise<void> {
  const { root, environment } = location;
  const workspace = join(root, "workspace");
  // Each folder goes in one move, so that no reader sees a part of it.
  const discard = (name: string): void => {
    if (statOf(join(root, name))) fs.renameSync(join(root, name), temporaryPath(workspace));
  };
  discard("memory");
  discard("index");
  location.catalog = undefined;
  if (statOf(join(root, FRESH_REPOSITORY))) {
    discard(".git");
    fs.renameSync(join(root, FRESH_REPOSITORY), join(root, ".git"));
  }
  syncFolder(root);
  for (const name of namesIn(workspace))
    if (name !== LOCK_NAME && `workspace/${name}` !== UNDER_WAY) remove(join(workspace, name));
  removePagesOf(realPath(environment.globalRoot), root);
  await layTemplate(location);
  // Without git, the next write commits the template.
  if (hasOwnRepository(location)) await ensureRepository(location).catch(() => {});
}

async function handOver(location: StoreLocation): Promise<void> {
  const { root, environment } = location;
  await layTemplate(location);
  const name = copyName(location);
  if (name) replaceFile(join(root, NAME_FILES[1]), name);
  if (hasOwnRepository(location)) {
    const kept = join(root, "workspace", `own-history-${Date.now()}.git`);
    fs.renameSync(join(root, ".git"), kept);
    environment.note(`The store's own git history is set aside in ${kept}.`);
  }
  try {
    setHidden(location, false);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    environment.note(`Could not show the store to the project: ${messageOf(error)}`);
  }
}

async function markAndHandOver(location: StoreLocation): Promise<void> {
  const settings = { format: FORMAT, ...readSettings(location), layout: "tracked" };
  // It is written aside in workspace/, where a kill leaves nothing for the project to see.
  const aside = temporaryPath(join(location.root, "workspace"));
  replaceFile(aside, `${JSON.stringify(settings, null, 2)}\n`);
  fs.renameSync(aside, join(location.root, "lerim.json"));
  await handOver(location);
}

const CHANGES = { reset: empty, track: handOver, "mark and track": markAndHandOver };

/** The folder's inode ties the record to this store, so one that arrives by a pull does nothing. */
function recordOf({ root }: StoreLocation, change: string): string {
  return `${change} ${fs.statSync(root, { bigint: true }).ino}`;
}

/** Records a change and makes it. The caller holds the lock. */
export async function changeStore(location: StoreLocation, change: keyof typeof CHANGES): Promise<void> {
  ensureFolder(location.root, "workspace");
  replaceFile(join(location.root, UNDER_WAY), recordOf(location, change));
  await finishUnderWay(location);
}

/** The caller holds the lock. */
export async function finishUnderWay(location: StoreLocation): Promise<void> {
  const path = join(location.root, UNDER_WAY);
  const record = readText(path);
  if (record === null) return;
  for (const [change, make] of Object.entries(CHANGES)) if (record === recordOf(location, change)) await make(location);
  removeFile(path);
  syncFolder(join(location.root, "workspace"));
  refreshSafetyCopy(location);
}

export function underWayError({ root }: StoreLocation): LerimError {
  return new LerimError("store-busy", `${root} is being reset or converted.`, { hint: "Try again in a moment." });
}

/** Takes the lock to finish the change. One who `mustFinish` waits for it, and fails without it. */
export async function finishWhenFree(location: StoreLocation, mustFinish: boolean): Promise<void> {
  const lock = await takeLock(location.root, mustFinish ? PATIENCE_MS : 0);
  if (!lock && mustFinish) throw underWayError(location);
  if (lock) await finishUnderWay(location).finally(() => lock.release());
}
