import fs from "node:fs";
import { join } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { ensureFolder, filesBelow, namesIn, replaceFile, statOf } from "../../storage/files.js";
import { projectGit } from "../../storage/git/run.js";
import { isShared, readForCommit } from "../../storage/hand-edits.js";
import { setHidden } from "../../storage/layout.js";
import { findCheckout, STORE_FOLDER } from "../../storage/locate.js";
import { exclusively } from "../../storage/lock.js";
import { FORMAT, hasOwnRepository, readSettings, type Site } from "../../storage/site.js";
import { layTemplate } from "../../storage/template.js";
import type { Initialized } from "../init.js";
import type { Session } from "../session.js";

/** Creates a store that the project tracks, or converts an own one. It stages nothing. */
export async function track({ target, worktree, environment }: Session): Promise<Initialized> {
  if (target.scope === "global" || !findCheckout(worktree))
    throw usageError("A tracked store lives in a project's repository.", "Run this inside one, without --global.");
  const existed = statOf(target.root) !== undefined;
  // A new tracked store belongs to the branch at hand, also in a linked worktree.
  const site: Site = existed ? target : { environment, root: join(worktree, STORE_FOLDER), scope: "project" };
  const converts = hasOwnRepository(site);
  const shared = await exclusively(site.root, async () => {
    const settings = readSettings(site);
    const tracked = new Set(await projectGit(site).list(["ls-files", "-z", "--", STORE_FOLDER]));
    const untracked = (): string[] =>
      [...namesIn(site.root), ...filesBelow(join(site.root, "memory")).map((path) => `memory/${path}`)].filter(
        (path) => isShared(path) && !tracked.has(`${STORE_FOLDER}/${path}`),
      );
    const leak = readForCommit(site.root, untracked()).held.find(({ code }) => code === "policy");
    if (leak)
      throw new LerimError("policy", `Refused (policy): ${join(site.root, leak.path)} ${leak.cause}.`, {
        hint: "Take it out before the store is shared.",
      });

    await layTemplate(site);
    if (settings.layout !== "tracked" && !tracked.has(`${STORE_FOLDER}/lerim.json`)) {
      replaceFile(
        join(site.root, "lerim.json"),
        `${JSON.stringify({ format: FORMAT, ...settings, layout: "tracked" }, null, 2)}\n`,
      );
    }
    if (converts) {
      const kept = join(ensureFolder(site.root, "workspace"), `own-history-${Date.now()}.git`);
      fs.renameSync(join(site.root, ".git"), kept);
      environment.note(`The store's own git history is set aside in ${kept}.`);
    }
    setHidden(site, false);
    return untracked().filter((path) => !path.endsWith(".gitkeep"));
  });
  const ignoredBy = await projectGit(site).attempt(["check-ignore", "-v", "--no-index", STORE_FOLDER], {
    variables: { GIT_LITERAL_PATHSPECS: "0" },
  });
  if (ignoredBy.status === 0)
    environment.note(`The project ignores the store; remove this rule: ${ignoredBy.stdout.toString().split("\t")[0]}`);
  return {
    status: converts ? "converted" : existed ? "exists" : "created",
    path: site.root,
    scope: "project",
    layout: "tracked",
    shared,
  };
}
