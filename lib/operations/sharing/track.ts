import { join } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { filesBelow, namesIn, statOf } from "../../storage/files.js";
import { objectFormat } from "../../storage/git/config.js";
import { Git, projectGit } from "../../storage/git/run.js";
import { ignoreRuleFor, trackedFiles } from "../../storage/git/tracked-files.js";
import { findCheckout, STORE_FOLDER } from "../../storage/location/locate.js";
import { settle } from "../../storage/location/settle.js";
import { hasOwnRepository, readSettings, type StoreLocation } from "../../storage/location/store-location.js";
import { isShared, readForCommit } from "../../storage/write/hand-edits.js";
import { exclusively } from "../../storage/write/lock.js";
import { changeStore } from "../../storage/write/under-way.js";
import type { Session } from "../core/session.js";

export interface Tracked {
  status: "created" | "converted" | "exists";
  path: string;
  scope: "project";
  layout: "tracked";
  /** The files that the project will now share. */
  shared: string[];
}

/** Creates a store that the project tracks, or converts an own one. It stages nothing. */
export async function track({ target, worktree, environment }: Session): Promise<Tracked> {
  if (target.scope === "global" || !findCheckout(worktree))
    throw usageError(
      "A tracked store lives in a project's repository.",
      hint`Run this inside one, without ${flag("global")}.`,
    );
  await settle(target, "write");
  const format = await objectFormat(new Git(environment, worktree));
  if (format === "sha256")
    throw new LerimError(
      "unsupported-repository",
      "The project's repository uses SHA-256, and lerim reads only SHA-1 histories.",
      {
        hint: hint`Keep the store in a repository of its own: ${suggest("init")}`,
      },
    );
  const existed = statOf(target.root) !== undefined;
  // A new tracked store belongs to the branch at hand, also in a linked worktree.
  const location: StoreLocation = existed
    ? target
    : { environment, root: join(worktree, STORE_FOLDER), scope: "project" };
  const converts = hasOwnRepository(location);
  const shared = await exclusively(location.root, async () => {
    const settings = readSettings(location);
    const tracked = new Set(await trackedFiles(projectGit(location), STORE_FOLDER));
    const untracked = (): string[] =>
      [...namesIn(location.root), ...filesBelow(join(location.root, "memory")).map((path) => `memory/${path}`)].filter(
        (path) => isShared(path) && !tracked.has(`${STORE_FOLDER}/${path}`),
      );
    const leak = readForCommit(location.root, untracked()).held.find(({ code }) => code === "policy");
    if (leak)
      throw new LerimError("policy", `Refused (policy): ${join(location.root, leak.path)} ${leak.cause}.`, {
        hint: "Take it out before the store is shared.",
      });

    const isMarked = settings.layout === "tracked" || tracked.has(`${STORE_FOLDER}/lerim.json`);
    await changeStore(location, isMarked ? "track" : "mark and track");
    return untracked().filter((path) => !path.endsWith(".gitkeep"));
  });
  const rule = await ignoreRuleFor(projectGit(location), STORE_FOLDER);
  if (rule) environment.note(`The project ignores the store; remove this rule: ${rule}`);
  return {
    status: converts ? "converted" : existed ? "exists" : "created",
    path: location.root,
    scope: "project",
    layout: "tracked",
    shared,
  };
}
