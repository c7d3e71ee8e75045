import { join, relative } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { type Hint, hint, shellWord } from "../../model/hint.js";
import { CARDS } from "../../model/record/names.js";
import { BEHIND, currentCopy, lostCopies, NAME_FILES } from "../copy/copies.js";
import { removeFile, statOf } from "../files.js";
import { findCheckout, STORE_FOLDER } from "./locate.js";
import { hasOwnRepository, projectFolder, type StoreLocation, UNDER_WAY } from "./store-location.js";

const SAID_AGAIN_AFTER_MS = 5000;
/** One command looks at a store several times, and a server runs many commands. */
const lastSaid = new WeakMap<StoreLocation, number>();

export function goneError(folder: string): LerimError {
  return new LerimError("unknown-project", `The folder ${folder} is gone. It may have been moved or renamed.`, {
    hint: "Start lerim again where the project is now.",
  });
}

/** Why a tracked store, or a part of it, is not on disk; null if all of it is. */
export async function sparseError(location: StoreLocation): Promise<LerimError | null> {
  const checkout = location.scope === "project" ? findCheckout(projectFolder(location)) : null;
  if (!checkout || !statOf(join(checkout.gitDir, "info/sparse-checkout")) || hasOwnRepository(location)) return null;
  const { projectGit } = await import("../git/run.js");
  const listed = await projectGit(location).ask(["ls-files", "-t", "--", STORE_FOLDER]);
  if (!/^S /m.test(listed ?? "")) return null;
  const folder = shellWord(relative(checkout.root, location.root));
  return new LerimError(
    "sparse-checkout",
    `The project tracks ${location.root}, but this sparse checkout leaves it out.`,
    {
      hint: `Run \`git sparse-checkout add ${folder}\` at the top of the project.`,
    },
  );
}

/** Why the store does not show all that it should; null if it does. */
export async function absence(location: StoreLocation): Promise<Hint | null> {
  if (location.scope !== "project") return null;
  const sparse = await sparseError(location);
  if (sparse) return hint`${sparse.message} ${sparse.advice ?? ""}`;
  return lostCopies(location).length ? (await import("../copy/loss.js")).lossNotice(location) : null;
}

async function watchCopy(location: StoreLocation): Promise<void> {
  const copy = currentCopy(location);
  const differs = (name: string): boolean => {
    const [here, there] = [location.root, `${copy}/files`].map((folder) => statOf(`${folder}/${name}`));
    return here?.ino !== there?.ino && !(here && there && here.size === there.size && here.mtimeMs <= there.mtimeMs);
  };
  // `git clean` without -x takes a new tracked store's files and leaves the name. The copy must not follow that.
  if (copy && !hasOwnRepository(location) && !statOf(`${location.root}/lerim.json`) && differs("lerim.json"))
    removeFile(join(location.root, NAME_FILES[1]));
  else if (statOf(join(location.root, BEHIND)) || (copy && CARDS.some(differs)))
    await (await import("../copy/catch-up.js")).catchUp(location);
}

/**
 * Comes before each use of a store. It finishes a reset or a conversion that was cut short, catches the safety copy
 * up, and says if memory is missing. A read goes on where a write would be refused.
 */
export async function settle(location: StoreLocation, use: "read" | "write"): Promise<void> {
  const { root, scope, environment } = location;
  if (scope === "project" && !statOf(projectFolder(location))) throw goneError(projectFolder(location));
  if (statOf(join(root, UNDER_WAY))) {
    await (await import("../write/under-way.js")).finishWhenFree(location, use === "write").catch((error) => {
      if (use === "write") throw error;
      environment.note(`A change to ${root} is half done, and cannot be finished yet: ${messageOf(error)}`);
    });
  }
  if (scope !== "project") return;
  const sparse = use === "write" && (await sparseError(location));
  if (sparse) throw sparse;
  await watchCopy(location).catch(() => {});
  if (Date.now() - (lastSaid.get(location) ?? 0) < SAID_AGAIN_AFTER_MS) return;
  const notice = await absence(location);
  if (!notice) return;
  lastSaid.set(location, Date.now());
  environment.note(notice);
}
