import { createHash } from "node:crypto";
import { ancestors, findCheckout } from "./locate.js";

/** The `place` of a memory that belongs to a folder: a hash, since the store may be pushed and the path is private. */
export function placeOf(folder: string): string {
  return createHash("sha256").update(folder.normalize("NFC")).digest("hex").slice(0, 16);
}

/** The place that all worktrees of the project around a folder share; outside a project, the folder's own. */
export function placeOfProject(folder: string): string {
  return placeOf(findCheckout(folder)?.main ?? folder);
}

/** The places whose memories are served in a folder: its own, each one above, and its project's. */
export function placesAround(folder: string): string[] {
  return [...new Set([...[...ancestors(folder)].map(placeOf), placeOfProject(folder)])];
}
