import fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { readCache, writeCache } from "../digest/cache-file.js";
import { readText, replaceFile, statOf } from "../files.js";
import { projectGit } from "../git/run.js";
import { findCheckout, realPath, STORE_FOLDER } from "./locate.js";
import { hasOwnRepository, projectFolder, readSettings, type StoreLocation } from "./store-location.js";

/** Own: the store is its own repository. Tracked: its files are in the project's commits. */
export type Layout = "own" | "tracked";

/** The cache of the project's index as it was when it held none of the store's files. */
const UNTRACKED = "untracked";

/** Whether the project tracks the store's files, or is meant to. */
export async function isTracked(location: StoreLocation): Promise<boolean> {
  const checkout = location.scope === "project" ? findCheckout(projectFolder(location)) : null;
  if (!checkout) return false;
  if (readSettings(location).layout === "tracked") return true;
  if (isLeftBehind(location) && (await isTrackedOnSomeBranch(location))) return true;
  // Git replaces its index to change it, so the last answer holds while the index file is the same.
  const index = statOf(join(checkout.gitDir, "index"));
  if (!index) return false;
  const stamp = `${location.root} ${index.ino} ${index.size} ${index.ctimeMs}`;
  if (readCache(location.root, UNTRACKED)?.stamp === stamp) return false;
  // A store that was added as a submodule is listed as ".lerim" alone, and is still its own repository.
  const listed = await projectGit(location)
    .ask(["ls-files", "--", `${STORE_FOLDER}/lerim.json`, `${STORE_FOLDER}/memory`])
    .catch(() => null);
  if (listed === "") writeCache(location.root, UNTRACKED, { stamp });
  return listed?.startsWith(`${STORE_FOLDER}/`) ?? false;
}

/** What remains of a tracked store on a branch from before it: the folder, with neither settings nor a repository. */
function isLeftBehind(location: StoreLocation): boolean {
  return (
    !hasOwnRepository(location) && !statOf(join(location.root, "lerim.json")) && statOf(location.root) !== undefined
  );
}

/** An own store started on the older branch would stop all writes as soon as the user switched back. */
async function isTrackedOnSomeBranch(location: StoreLocation): Promise<boolean> {
  const git = projectGit(location);
  try {
    const input = await git.bytes(["for-each-ref", `--format=%(refname):./${STORE_FOLDER}/lerim.json`, "refs/heads"]);
    return /^blob$/m.test(await git.text(["cat-file", "--batch-check=%(objecttype)"], { input }));
  } catch {
    return false;
  }
}

/** Refuses a store that is both, where a write would land in a history that the team never sees. */
export async function layoutForWriting(location: StoreLocation): Promise<Layout> {
  if (!(await isTracked(location))) return "own";
  if (!hasOwnRepository(location)) return "tracked";
  throw new LerimError("two-layouts", `${location.root} is its own repository, and the project tracks it too.`, {
    hint: hint`Run ${suggest("init", [], { tracked: true })} to keep it in the project alone; that lists what becomes shared.`,
  });
}

/** Adds or removes the line in the project's `info/exclude` that hides the store from it. */
export function setHidden(location: StoreLocation, hidden: boolean): void {
  const checkout = location.scope === "project" ? findCheckout(projectFolder(location)) : null;
  if (!checkout) return;
  const path = join(checkout.commonDir, "info/exclude");
  const pattern = `/${relative(checkout.root, location.root).replaceAll("\\", "/").replace(/[*?[]/g, "\\$&")}/`;
  const text = readText(path) ?? "";
  const lines = text.split(/(?<=\n)/);
  const others = lines.filter((line) => line.trim() !== pattern);
  if (hidden === others.length < lines.length) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  if (hidden) fs.appendFileSync(path, `${text === "" || text.endsWith("\n") ? "" : "\n"}${pattern}\n`);
  else replaceFile(realPath(path), others.join(""));
}
