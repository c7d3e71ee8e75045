import { ROW } from "../../storage/digest/segment.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Pair, presentPair, rewritesIn } from "../rewrites/pairs.js";
import { readAhead } from "../rewrites/read-ahead.js";
import { type Changes, changesBetween } from "./changes.js";

export interface Incoming extends Changes {
  /** Claims that the merge brought together, of which one seems to replace the other. Both stay live. */
  mayReplace: Pair[];
}

/** Looks at the store before a merge. The function that it returns tells, afterwards, what the merge meant. */
export async function watchIncoming(location: StoreLocation): Promise<() => Promise<Incoming>> {
  const before = await currentSnapshot(location);
  return async () => {
    // Git replaces a file by removing it first, so its folder shows the change.
    const after = await currentSnapshot(location, "folders");
    await readAhead(after);
    return { ...changesBetween(before, after), mayReplace: broughtTogether(before, after) };
  };
}

function broughtTogether(before: Snapshot, after: Snapshot): Pair[] {
  const arrived = after.without(before).filter(({ id, type }) => type === ROW.memory && !before.get(id));
  if (!arrived.length || !before.newest(1, () => true).length) return [];
  const isNew = new Set(arrived.map(({ id }) => id));
  // A pair is found from its newer half, which may be one of ours.
  const since = arrived.reduce((earliest, { created }) => Math.min(earliest, created), Number.POSITIVE_INFINITY);
  const found = rewritesIn(
    after,
    after.since(since).map(({ id }) => id),
  );
  const contested = after.timeline.contests();
  return found
    .filter(
      ({ older, newer }) => isNew.has(older.id) !== isNew.has(newer.id) && !contested.areRivals(older.id, newer.id),
    )
    .map(presentPair);
}
