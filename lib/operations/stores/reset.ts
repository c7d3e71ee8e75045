import fs from "node:fs";
import { join } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { counted } from "../../model/text/plain-text.js";
import { ensureFolder, filesBelow, namesIn, remove, statOf, temporaryPath } from "../../storage/files.js";
import { pushedPaths } from "../../storage/git/log.js";
import { ownGit } from "../../storage/git/run.js";
import { layoutForWriting } from "../../storage/location/layout.js";
import { realPath } from "../../storage/location/locate.js";
import {
  hasOwnRepository,
  readSettings,
  type Scope,
  type StoreLocation,
} from "../../storage/location/store-location.js";
import { removePagesOf } from "../../storage/workspace/page-files.js";
import { ensureRepository, placeRepository } from "../../storage/write/create.js";
import { exclusively, LOCK_NAME } from "../../storage/write/lock.js";
import { layTemplate } from "../../storage/write/template.js";
import type { Session } from "../core/session.js";

export interface ResetOptions {
  /** Without it nothing is deleted, and the error says what would be. */
  yes?: boolean;
  /** Default: every store that the session reads. */
  scope?: Scope | "both";
}

export interface StoreReset {
  path: string;
  scope: Scope;
  /** How many files went. */
  removed: number;
}

const WIPED = ["memory", "workspace", "index"];

/** Deletes every memory, and in the own layout the history that holds them. Cards and settings stay. */
export async function reset(session: Session, { yes, scope = "both" }: ResetOptions = {}): Promise<StoreReset[]> {
  const locations = session.locations.filter((location) => scope === "both" || location.scope === scope);
  if (!locations.length)
    throw usageError(
      `There is no ${scope} store to reset here.`,
      hint`Check ${flag("scope")}, ${flag("project")} and ${flag("global")}.`,
    );
  for (const location of locations) readSettings(location);
  if (yes !== true) {
    const losses = await Promise.all(locations.map(describeLoss));
    throw usageError(`This would delete for good:\n${losses.join("\n")}`, hint`Add ${flag("yes")} to do it.`);
  }
  const results: StoreReset[] = [];
  for (const location of locations) {
    results.push({
      path: location.root,
      scope: location.scope,
      removed: statOf(location.root) ? await wipe(location) : 0,
    });
  }
  session.environment.note("Copies elsewhere are untouched: a remote, other clones, and the project's own history.");
  return results;
}

function filesIn(location: StoreLocation, folder: string): string[] {
  return filesBelow(join(location.root, folder)).filter(
    (path) => !/(^|\/)\.git(keep|ignore)$/.test(path) && !path.startsWith(LOCK_NAME),
  );
}

async function describeLoss(location: StoreLocation): Promise<string> {
  const files = filesIn(location, "memory");
  if (!files.length) return `- ${location.root}: no memories`;
  if (!hasOwnRepository(location)) return `- ${location.root}: ${counted(files.length, "memory file")}`;
  const pushed = await pushedPaths(ownGit(location));
  const unpushed = files.filter((path) => !pushed.has(`memory/${path}`)).length;
  return `- ${location.root}: ${counted(files.length, "memory file")} and their history, ${unpushed} never pushed`;
}

async function wipe(location: StoreLocation): Promise<number> {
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
    // The queue goes first, or it would put its memories back.
    const workspace = ensureFolder(location.root, "workspace");
    for (const name of namesIn(workspace)) if (name !== LOCK_NAME) remove(join(workspace, name));
    remove(join(location.root, "memory"));
    remove(join(location.root, "index"));
    location.catalog = undefined;
    removePagesOf(realPath(location.environment.globalRoot), location.root);
    if (hasOwnRepository(location)) await restartHistory(location, gitDir, temporaryPath(workspace));
    if (layout === "own") await ensureRepository(location);
    else await layTemplate(location);
    return removed;
  });
}

/** Swaps the repository for a new one with the same settings, so that no object keeps the old text. */
async function restartHistory(location: StoreLocation, gitDir: string, old: string): Promise<void> {
  await placeRepository(location, (fresh) => {
    for (const kept of ["config", "hooks", "info/exclude"]) {
      if (statOf(join(gitDir, kept))) fs.cpSync(join(gitDir, kept), join(fresh, kept), { recursive: true });
    }
    fs.renameSync(gitDir, old);
  });
  remove(old);
}
