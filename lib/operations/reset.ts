import fs from "node:fs";
import { join } from "node:path";
import { LerimError, usageError } from "../model/error.js";
import { counted } from "../model/plain-text.js";
import { ensureRepository, placeRepository } from "../storage/create.js";
import { ensureFolder, filesBelow, namesIn, remove, statOf, temporaryPath } from "../storage/files.js";
import { ownGit } from "../storage/git/run.js";
import { layoutForWriting } from "../storage/layout.js";
import { realPath } from "../storage/locate.js";
import { exclusively, LOCK_NAME } from "../storage/lock.js";
import { removePagesOf } from "../storage/page-files.js";
import { hasOwnRepository, readSettings, type Scope, type Site } from "../storage/site.js";
import { layTemplate } from "../storage/template.js";
import type { Session } from "./session.js";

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
  const sites = session.sites.filter((site) => scope === "both" || site.scope === scope);
  if (!sites.length)
    throw usageError(`There is no ${scope} store to reset here.`, "Check --scope, --project and --global.");
  for (const site of sites) readSettings(site);
  if (yes !== true) {
    const losses = await Promise.all(sites.map(describeLoss));
    throw usageError(`This would delete for good:\n${losses.join("\n")}`, "Add --yes to do it.");
  }
  const results: StoreReset[] = [];
  for (const site of sites) {
    results.push({ path: site.root, scope: site.scope, removed: statOf(site.root) ? await wipe(site) : 0 });
  }
  session.environment.note("Copies elsewhere are untouched: a remote, other clones, and the project's own history.");
  return results;
}

function filesIn(site: Site, folder: string): string[] {
  return filesBelow(join(site.root, folder)).filter(
    (path) => !/(^|\/)\.git(keep|ignore)$/.test(path) && !path.startsWith(LOCK_NAME),
  );
}

async function describeLoss(site: Site): Promise<string> {
  const files = filesIn(site, "memory");
  if (!files.length) return `- ${site.root}: no memories`;
  if (!hasOwnRepository(site)) return `- ${site.root}: ${counted(files.length, "memory file")}`;
  const pushed = new Set(
    await ownGit(site)
      .list(["log", "--remotes", "-z", "--no-renames", "--name-only", "--format=", "--ignore-missing", "--"])
      .catch(() => []),
  );
  const hasRemoteRefs = Boolean(await ownGit(site).ask(["for-each-ref", "--count=1", "refs/remotes"]));
  const unpushed = files.filter((path) => !hasRemoteRefs || !pushed.has(`memory/${path}`)).length;
  return `- ${site.root}: ${counted(files.length, "memory file")} and their history, ${unpushed} never pushed`;
}

async function wipe(site: Site): Promise<number> {
  const layout = await layoutForWriting(site);
  const gitDir = join(site.root, ".git");
  if (hasOwnRepository(site) && !statOf(gitDir)?.isDirectory()) {
    throw new LerimError(
      "foreign-repository",
      `${site.root} is a submodule or a worktree, whose history lerim cannot erase.`,
      {
        hint: "Remove it with git instead.",
      },
    );
  }
  return exclusively(site.root, async () => {
    const removed = WIPED.reduce((sum, folder) => sum + filesIn(site, folder).length, 0);
    // The queue goes first, or it would put its memories back.
    const workspace = ensureFolder(site.root, "workspace");
    for (const name of namesIn(workspace)) if (name !== LOCK_NAME) remove(join(workspace, name));
    remove(join(site.root, "memory"));
    remove(join(site.root, "index"));
    site.catalog = undefined;
    removePagesOf(realPath(site.environment.globalRoot), site.root);
    if (hasOwnRepository(site)) await restartHistory(site, gitDir, temporaryPath(workspace));
    if (layout === "own") await ensureRepository(site);
    else await layTemplate(site);
    return removed;
  });
}

/** Swaps the repository for a new one with the same settings, so that no object keeps the old text. */
async function restartHistory(site: Site, gitDir: string, old: string): Promise<void> {
  await placeRepository(site, (fresh) => {
    for (const kept of ["config", "hooks", "info/exclude"]) {
      if (statOf(join(gitDir, kept))) fs.cpSync(join(gitDir, kept), join(fresh, kept), { recursive: true });
    }
    fs.renameSync(gitDir, old);
  });
  remove(old);
}
