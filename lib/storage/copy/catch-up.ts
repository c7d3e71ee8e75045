import fs from "node:fs";
import { join } from "node:path";
import { CARDS } from "../../model/record/names.js";
import { readText, replaceFile, statOf } from "../files.js";
import { isTracked } from "../location/layout.js";
import { findCheckout } from "../location/locate.js";
import { hasOwnRepository, projectFolder, type StoreLocation } from "../location/store-location.js";
import { takeLock } from "../write/lock.js";
import { currentCopy } from "./copies.js";
import { refreshSafetyCopy } from "./safety-copy.js";

/** Git overwrites ignored files unasked, so a pull that brings a tracked store replaces the cards of an own one. */
async function keepOverwrittenCards(location: StoreLocation): Promise<void> {
  const copy = currentCopy(location);
  if (!copy || !hasOwnRepository(location) || !(await isTracked(location))) return;
  for (const card of CARDS) {
    const [earlier, path] = [readText(join(copy, "files", card)), join(location.root, card)];
    if (earlier === null || earlier === readText(path) || statOf(`${path}.mine`)) continue;
    replaceFile(`${path}.mine`, earlier);
    location.environment.note(`The project's ${card} took the place of yours, which is kept as ${path}.mine.`);
  }
}

/** Refreshes a copy that is behind, unless the lock is held or the project's git folder is read-only. */
export async function catchUp(location: StoreLocation): Promise<void> {
  await keepOverwrittenCards(location);
  fs.accessSync(findCheckout(projectFolder(location))?.gitDir ?? location.root, fs.constants.W_OK);
  const lock = await takeLock(location.root, 0);
  if (!lock) return;
  refreshSafetyCopy(location);
  await lock.release();
}
