import { messageOf } from "../../model/error.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { hasJournal } from "./journal.js";

export function isPurging(location: StoreLocation): boolean {
  return hasJournal(location);
}

/** Finishes a purge that was cut short, unless another process holds the lock. A failure becomes a note. */
export async function finishPurge(location: StoreLocation): Promise<void> {
  if (!isPurging(location)) return;
  try {
    if (await (await import("./apply.js")).resumePurge(location))
      location.environment.note(`Finished a purge that was cut short in ${location.root}.`);
  } catch (error) {
    location.environment.note(
      `A purge in ${location.root} is not finished, so its text may still be there: ${messageOf(error)}`,
    );
  }
}
