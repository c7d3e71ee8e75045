import type { Entry } from "../../storage/snapshot/entry.js";
import type { Memory } from "../core/present.js";

/** The live memories that this one is in doubt or contested with, newest first. */
export function rivalsOf(_entry: Entry): Entry[] {
  return [];
}

/** Gives each presented memory its `rivals`. */
export function markDoubt(_entries: readonly Entry[], _memories: readonly Memory[]): void {}
