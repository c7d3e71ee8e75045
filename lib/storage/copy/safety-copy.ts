import fs from "node:fs";
import { dirname, join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { hint } from "../../model/hint.js";
import { CARDS } from "../../model/record/names.js";
import { ensureFolder, namesIn, readText, remove, removeFile, replaceFile, statOf, temporaryPath } from "../files.js";
import { type StoreLocation, storeExists } from "../location/store-location.js";
import { TOP_FILES } from "../write/hand-edits.js";
import { QUEUE } from "../write/queue.js";
import { BEHIND, copiesFolder, currentCopy, lostCopies, NAME_FILES, STATE, waysOn } from "./copies.js";
import { linkFile, mirror, mirrorChanged, mirrorRepository } from "./mirror.js";

export { lostCopies };

// A copy holds `.git/` (the store's repository), `files/` (what that does not hold) and `workspace/` (the queue, and
// the history that `init --tracked` set aside).

interface State {
  /** When the last whole refresh began. */
  at: number;
  folders: string[];
}

function readState(copy: string): State {
  try {
    const state: State = JSON.parse(readText(join(copy, STATE)) ?? "");
    if (state.at <= Date.now()) return state;
  } catch {
    // Everything is compared again.
  }
  return { at: 0, folders: [] };
}

export function newCopyName(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

export function ownHistories(root: string): string[] {
  return namesIn(join(root, "workspace")).filter((name) => /^own-history-\d+\.git$/.test(name));
}

function copyQueue(root: string, copy: string): void {
  const [from, to] = [join(root, "workspace"), join(copy, "workspace")];
  fs.mkdirSync(to, { recursive: true });
  for (const name of new Set([...namesIn(from), ...namesIn(to)]))
    if (name.startsWith(QUEUE)) mirror(join(from, name), join(to, name));
}

/** A link follows edits that are made in place, and keeps the text when git replaces the file. */
function linkCard(from: string, to: string): void {
  const stat = statOf(from);
  if (stat?.ino === statOf(to)?.ino) return;
  if (!stat?.isFile()) return void removeFile(to);
  const temporary = temporaryPath(dirname(to));
  linkFile(from, temporary);
  fs.renameSync(temporary, to);
}

/** Brings `copy` level with the store. The memory files are copied only if `withFiles`, or if no repository holds them. */
export function copyStore({ root }: StoreLocation, copy: string, withFiles = false): void {
  const [{ at: since, folders: known }, at] = [readState(copy), Date.now()];
  const [files, gitDir] = [join(copy, "files"), join(root, ".git")];
  const hasRepository = statOf(gitDir)?.isDirectory();
  fs.mkdirSync(files, { recursive: true });
  if (hasRepository) mirrorRepository(gitDir, join(copy, ".git"), since);
  // A store that is a submodule has a file that points to its repository.
  else mirror(gitDir, join(copy, "gitfile"), since);
  for (const name of TOP_FILES) {
    if ((CARDS as readonly string[]).includes(name)) linkCard(join(root, name), join(files, name));
    else mirror(join(root, name), join(files, name), since);
  }
  copyQueue(root, copy);
  for (const name of ownHistories(root))
    if (!statOf(join(copy, "workspace", name, "refs")) || !since)
      mirrorRepository(join(root, "workspace", name), join(copy, "workspace", name));
  const folders =
    withFiles || !hasRepository ? mirrorChanged(join(root, "memory"), join(files, "memory"), since, known) : [];
  if (!folders.length && statOf(join(files, "memory"))) remove(join(files, "memory"));
  if (!hasRepository && statOf(join(copy, ".git"))) remove(join(copy, ".git"));
  fs.writeFileSync(join(copy, STATE), JSON.stringify({ at, folders }));
}

/**
 * Brings the copy under the project's git folder up to date. It never fails: a copy that cannot be written now, as
 * in an agent's sandbox, is caught up by a later command. Without the store's lock, only the queue is copied.
 */
export function refreshSafetyCopy(location: StoreLocation, locked = true): void {
  const { root } = location;
  try {
    const folder = location.scope === "project" && storeExists(location) ? copiesFolder(location) : null;
    if (!folder) return;
    const current = currentCopy(location);
    if (!locked) {
      if (current) copyQueue(root, current);
      fs.writeFileSync(join(root, BEHIND), "", { flag: "wx" });
      return;
    }
    const name = newCopyName();
    if (!current) {
      ensureFolder(root, "workspace");
      const file = join(root, NAME_FILES[statOf(join(root, ".git"))?.isDirectory() ? 0 : 1]);
      // On a branch from before the store, nothing else hides this from the project.
      if (!statOf(join(root, ".gitignore"))) replaceFile(join(root, "workspace/.gitignore"), "*\n");
      removeFile(file);
      fs.writeFileSync(file, name, { flag: "wx" });
    }
    copyStore(location, current ?? join(folder, name));
    if (statOf(join(root, BEHIND))) removeFile(join(root, BEHIND));
  } catch {
    try {
      fs.writeFileSync(join(ensureFolder(root, "workspace"), "copy-behind"), "", { flag: "wx" });
    } catch {
      // The next write tries again.
    }
  }
}

/** Removes a copy so that a kill leaves no part of it to be restored. */
export function removeCopy(copy: string): void {
  if (!statOf(copy)) return;
  try {
    removeFile(join(copy, STATE));
    remove(copy);
  } catch (error) {
    throw new LerimError("copy-kept", `The safety copy in ${copy} cannot be erased: ${messageOf(error)}`, {
      hint: "Run this again where that folder can be written, outside any sandbox.",
    });
  }
}

/** Removes every copy of the store, also those of stores that stood here before. */
export function eraseAllCopies(location: StoreLocation): void {
  const folder = copiesFolder(location);
  for (const name of folder ? namesIn(folder) : []) removeCopy(join(folder as string, name));
}

/** Removes the store's copy, or fails. The copy of a deleted store is all that is left of it, so that is only named. */
export function eraseSafetyCopy(location: StoreLocation): void {
  const [folder, lost] = [copiesFolder(location), lostCopies(location)];
  const copies = folder ? namesIn(folder).map((name) => join(folder, name)) : [];
  for (const copy of copies) if (!lost.includes(copy)) removeCopy(copy);
  if (lost.length)
    location.environment.note(
      hint`The copy of an earlier store, in ${folder ?? ""}, is untouched. ${waysOn(location)}`,
    );
}
