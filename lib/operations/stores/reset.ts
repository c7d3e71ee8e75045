import fs from "node:fs";
import { join } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { counted } from "../../model/text/plain-text.js";
import { copiesFolder, lostCopies, waysOn } from "../../storage/copy/copies.js";
import { copyStore, eraseAllCopies, newCopyName } from "../../storage/copy/safety-copy.js";
import { filesBelow, readText, remove, statOf } from "../../storage/files.js";
import { dropExtensions } from "../../storage/git/config.js";
import { pushedPaths } from "../../storage/git/log.js";
import { ownGit } from "../../storage/git/run.js";
import { layoutForWriting } from "../../storage/location/layout.js";
import { settle } from "../../storage/location/settle.js";
import {
  hasOwnRepository,
  readSettings,
  type Scope,
  type StoreLocation,
} from "../../storage/location/store-location.js";
import { placeRepository } from "../../storage/write/create.js";
import { exclusively, LOCK_NAME } from "../../storage/write/lock.js";
import { hasQueuedWrites } from "../../storage/write/queue.js";
import { changeStore, FRESH_REPOSITORY } from "../../storage/write/under-way.js";
import type { Session } from "../core/session.js";

export interface ResetOptions {
  /** Without it nothing is deleted, and the error says what would be. */
  yes?: boolean;
  /** Default: every store that the session reads. The personal one is then set aside, unless it was opened by name. */
  scope?: Scope | "both";
}

export interface StoreReset {
  path: string;
  scope: Scope;
  /** How many files went. */
  removed: number;
  /** Where they are kept, if the store was set aside. */
  setAside?: string;
}

const WIPED = ["memory", "workspace", "index"];

/** Deletes every memory, and in the own layout the history that holds them. Cards and settings stay. */
export async function reset(session: Session, { yes, scope }: ResetOptions = {}): Promise<StoreReset[]> {
  const locations = session.locations.filter((location) => (scope ?? "both") === "both" || location.scope === scope);
  if (!locations.length)
    throw usageError(
      `There is no ${scope} store to reset here.`,
      hint`Check ${flag("scope")}, ${flag("project")} and ${flag("global")}.`,
    );
  const isKept = (location: StoreLocation): boolean =>
    location.scope === "global" && !scope && !session.storeFlags?.global;
  for (const location of locations) readSettings(location);
  if (yes !== true) {
    const losses = await Promise.all(
      locations.map(
        async (location) => (await describeLoss(location)) + (isKept(location) ? " (to be set aside)" : ""),
      ),
    );
    throw usageError(`This would delete:\n${losses.join("\n")}`, hint`Add ${flag("yes")} to do it.`);
  }
  if (
    locations.every((location) => location.scope === "project" || isKept(location)) &&
    locations[0].scope === "project"
  )
    await (await import("./unsync.js")).unsync(session);
  const results: StoreReset[] = [];
  for (const location of locations) {
    const exists = statOf(location.root) !== undefined;
    if (!exists) eraseAllCopies(location);
    const outcome = exists ? await wipe(location, isKept(location)) : { removed: 0 };
    results.push({ path: location.root, scope: location.scope, ...outcome });
    if (outcome.setAside)
      session.environment.note(hint`Your personal memory is set aside in ${outcome.setAside}. ${waysOn(location)}`);
  }
  session.environment.note("Copies elsewhere are untouched: a remote, other clones, and the project's own history.");
  return results;
}

function filesIn(location: StoreLocation, folder: string): string[] {
  return filesBelow(join(location.root, folder)).filter(
    (path) => !/(^|\/)\.git(keep|ignore)$/.test(path) && !path.startsWith(LOCK_NAME) && path !== "lerim-copy",
  );
}

async function describeLoss(location: StoreLocation): Promise<string> {
  const files = filesIn(location, "memory");
  if (!files.length)
    return `- ${location.root}: ${lostCopies(location).length ? "the copy of an earlier store" : "no memories"}`;
  if (!hasOwnRepository(location)) return `- ${location.root}: ${counted(files.length, "memory file")}`;
  const pushed = await pushedPaths(ownGit(location));
  const unpushed = files.filter((path) => !pushed.has(`memory/${path}`)).length;
  return `- ${location.root}: ${counted(files.length, "memory file")} and their history, ${unpushed} never pushed`;
}

async function wipe(location: StoreLocation, keep: boolean): Promise<Pick<StoreReset, "removed" | "setAside">> {
  await settle(location, "write");
  const layout = await layoutForWriting(location);
  const gitDir = join(location.root, ".git");
  if (hasOwnRepository(location) && !statOf(gitDir)?.isDirectory()) {
    throw new LerimError(
      "foreign-repository",
      `${location.root} is a submodule or a worktree, whose history lerim cannot erase.`,
      {
        hint: "Remove it with git instead.",
      },
    );
  }
  return exclusively(location.root, async () => {
    const removed = WIPED.reduce((sum, folder) => sum + filesIn(location, folder).length, 0);
    const isWorthKeeping = keep && (filesIn(location, "memory").length > 0 || hasQueuedWrites(location.root));
    const setAside = isWorthKeeping ? join(copiesFolder(location) as string, newCopyName()) : undefined;
    remove(join(location.root, FRESH_REPOSITORY));
    if (layout === "own") await placeRepository(location, FRESH_REPOSITORY, (fresh) => keepSettings(location, fresh));
    if (setAside) copyStore(location, setAside, true);
    if (!keep) eraseAllCopies(location);
    await changeStore(location, "reset");
    return { removed, ...(setAside && { setAside }) };
  });
}

/** The new repository has no object that keeps the old text, and the old one's settings, less those of its format. */
async function keepSettings(location: StoreLocation, fresh: string): Promise<void> {
  const gitDir = join(location.root, ".git");
  for (const kept of ["config", "hooks", "info/exclude"])
    if (statOf(join(gitDir, kept))) fs.cpSync(join(gitDir, kept), join(fresh, kept), { recursive: true });
  if (!/^\s*\[extensions\]/im.test(readText(join(fresh, "config")) ?? "")) return;
  await dropExtensions(ownGit(location), join(fresh, "config"));
}
