import { createHash } from "node:crypto";
import { ancestors } from "./locate.js";

/** The `place` of a memory that belongs to a folder: a hash, since the store may be pushed and the path is private. */
export function placeOf(folder: string): string {
  return createHash("sha256").update(folder.normalize("NFC")).digest("hex").slice(0, 16);
}

/** The places whose memories are served in a folder: its own, and each one above. */
export function placesAround(folder: string): string[] {
  return [...ancestors(folder)].map(placeOf);
}
