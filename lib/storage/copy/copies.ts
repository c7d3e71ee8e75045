import { join, relative } from "node:path";
import { type Hint, hint, suggest } from "../../model/hint.js";
import { namesIn, readText, statOf } from "../files.js";
import { findCheckout } from "../location/locate.js";
import { projectFolder, type StoreLocation } from "../location/store-location.js";

// A store names its copy in a file of its own. A store that is made after a deletion has no such file, so it gets a
// new copy, and the earlier one waits untouched.

/** Written last, so a folder without it is no copy yet. */
export const STATE = "copy.json";
/** Left in a store whose copy could not be written, for the next command that can. */
export const BEHIND = "workspace/copy-behind";
/** Where a store names its copy: in its repository if it has one. */
export const NAME_FILES = [".git/lerim-copy", "workspace/lerim-copy"];

/** The folder of a store's copies. A personal store has only those that a reset set aside. Null outside git. */
export function copiesFolder(location: StoreLocation): string | null {
  if (location.scope === "global") return join(location.root, "set-aside");
  const checkout = findCheckout(projectFolder(location));
  if (!checkout) return null;
  return join(checkout.gitDir, "lerim", encodeURIComponent(relative(checkout.root, location.root)));
}

export function copyName({ root }: StoreLocation): string | undefined {
  for (const file of NAME_FILES) {
    const name = readText(join(root, file));
    if (name && /^\d+-\w+$/.test(name)) return name;
  }
  return undefined;
}

/** The copy that follows this store, if it has one. */
export function currentCopy(location: StoreLocation): string | null {
  const [folder, name] = [copiesFolder(location), copyName(location)];
  return folder && name ? join(folder, name) : null;
}

/** The copies that no store follows any more, newest first. */
export function lostCopies(location: StoreLocation): string[] {
  const folder = copiesFolder(location);
  const names = folder ? namesIn(folder) : [];
  const current = names.length ? copyName(location) : undefined;
  return names
    .filter((name) => name !== current)
    .sort()
    .reverse()
    .map((name) => join(folder as string, name))
    .filter((copy) => statOf(join(copy, STATE)));
}

export function waysOn({ scope }: StoreLocation): Hint {
  const store: Record<string, true> = scope === "global" ? { global: true } : {};
  return hint`${suggest("init", [], { ...store, restore: true })} brings it back, and keeps what was written since. If it should be gone, ${suggest("init", [], { ...store, "drop-copy": true })} erases the copy.`;
}
