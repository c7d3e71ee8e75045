// The setting lies in the store's `.git`, which no pull or clone can write to.
import { join } from "node:path";
import { readText, removeFile, replaceFile, statOf } from "../files.js";
import type { StoreLocation } from "../location/store-location.js";

export type Direction = "pull" | "push";

export interface SyncFailure {
  direction: Direction;
  at: string;
  message: string;
}

const DIRECTIONS: readonly Direction[] = ["pull", "push"];

function pathOf({ root }: StoreLocation, direction?: Direction): string {
  return join(root, ".git", direction ? `lerim-failed-${direction}` : "lerim-auto-sync");
}

export function isAutoSyncOn(location: StoreLocation): boolean {
  return statOf(pathOf(location)) !== undefined;
}

export function switchAutoSync(location: StoreLocation, on: boolean): void {
  if (on) replaceFile(pathOf(location), "");
  else if (isAutoSyncOn(location))
    for (const direction of [...DIRECTIONS, undefined]) removeFile(pathOf(location, direction));
}

/** Records why the latest attempt failed or, given null, that it did not. */
export function recordAttempt(location: StoreLocation, direction: Direction, failure: string | null): void {
  if (failure === null) removeFile(pathOf(location, direction));
  else replaceFile(pathOf(location, direction), `${new Date(location.environment.now()).toISOString()}\n${failure}`);
}

/** The failures for which `isMended`, given when the file was written, does not hold. */
export function recordedFailures(
  location: StoreLocation,
  isMended: (direction: Direction, written: number) => boolean,
): SyncFailure[] {
  return DIRECTIONS.flatMap((direction) => {
    const [at, message] = readText(pathOf(location, direction))?.split("\n") ?? [];
    return message && !isMended(direction, statOf(pathOf(location, direction))?.mtimeMs ?? 0)
      ? [{ direction, at, message }]
      : [];
  });
}
