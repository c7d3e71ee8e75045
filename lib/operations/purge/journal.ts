import fs from "node:fs";
import { join } from "node:path";
import { statOf } from "../../storage/files.js";
import type { StoreLocation } from "../../storage/location/store-location.js";

const NAME = "lerim-purging";

/** Holds the markers of a purge until it is done. Where there is a git folder it lies there, out of a pull's reach. */
export function journalPath({ root }: StoreLocation): string {
  return join(root, statOf(join(root, ".git"))?.isDirectory() ? ".git" : "workspace", NAME);
}

/** A store that cannot be read counts as idle: whatever needs it reports that. */
export function hasJournal(location: StoreLocation): boolean {
  const isThere = [".git", "workspace"].some((folder) => fs.existsSync(join(location.root, folder, NAME)));
  return isThere && fs.existsSync(journalPath(location));
}
