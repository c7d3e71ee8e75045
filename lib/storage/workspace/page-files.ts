import fs from "node:fs";
import { join } from "node:path";
import { ensureFolder, errorCode, namesIn, readText, remove, replaceFile } from "../files.js";

// Pages live in the global store's workspace/, which git ignores: the current copy of each
// under current/<project id>/, and every run under YYYY/MM/DD/<page>/. Where that cannot be written, as in an
// agent's sandbox, the project's store holds them in the same way.

const RUNS_KEPT_PER_PROJECT = 20;
const DAYS_KEPT = 14;

/** Tries a write, since a sandbox may refuse what the folder's permissions allow. */
export function takesPages(root: string): boolean {
  try {
    fs.mkdirSync(root, { recursive: true });
    fs.rmdirSync(fs.mkdtempSync(join(ensureFolder(root, "workspace"), "probe-")));
    return true;
  } catch (error) {
    // Node reports a refused recursive mkdir as ENOENT.
    if (["EROFS", "EACCES", "EPERM", "ENOENT"].includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

export function saveFiles(root: string, folder: string, files: Record<string, string>): void {
  fs.mkdirSync(root, { recursive: true });
  const absolute = ensureFolder(root, folder);
  for (const [name, text] of Object.entries(files)) replaceFile(join(absolute, name), text);
}

interface PageFolder {
  folder: string;
  manifest: { project_id?: string; store?: string; generated_at?: string };
}

function withManifest(folder: string): PageFolder[] {
  try {
    const name = namesIn(folder).find((file) => file.endsWith(".manifest.json"));
    return name ? [{ folder, manifest: JSON.parse(readText(join(folder, name)) ?? "") ?? {} }] : [];
  } catch {
    return [];
  }
}

function below(folders: string[], pattern: RegExp): string[] {
  return folders.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => pattern.test(name))
      .sort()
      .map((name) => join(folder, name)),
  );
}

/** Oldest first. */
function runFolders(root: string, page: RegExp): PageFolder[] {
  const days = [/^\d{4}$/, /^\d\d$/, /^\d\d$/].reduce(below, [join(root, "workspace")]);
  return below(below(days, page), page).flatMap(withManifest);
}

function removeWithEmptyParents(folder: string, levels: number): void {
  remove(folder);
  for (
    let parent = join(folder, ".."), left = levels;
    left > 0 && !namesIn(parent).length;
    parent = join(parent, ".."), left--
  )
    remove(parent);
}

/** Keeps one project's latest runs of a page, and none but the newest past two weeks. */
export function pruneRuns(root: string, page: string, projectId: string, now: number): void {
  const runs = runFolders(root, new RegExp(`^${page}`)).filter(({ manifest }) => manifest.project_id === projectId);
  for (const [age, { folder, manifest }] of runs.reverse().entries()) {
    const expired = Date.parse(manifest.generated_at ?? "") < now - DAYS_KEPT * 86_400_000;
    if (manifest.generated_at !== new Date(now).toISOString() && (age >= RUNS_KEPT_PER_PROJECT || expired))
      removeWithEmptyParents(folder, 4);
  }
}

/** Removes every page that was made from a store, since pages hold its text. */
export function removePagesOf(globalRoot: string, storeRoot: string): void {
  const current = below([join(globalRoot, "workspace/current")], /^proj_/).flatMap(withManifest);
  for (const { folder, manifest } of [...current, ...runFolders(globalRoot, /^(working-memory|context-brief)/)]) {
    if (manifest.store === storeRoot) remove(folder);
  }
}
