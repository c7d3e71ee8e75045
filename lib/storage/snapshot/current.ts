import { currentCatalog } from "../digest/catalog.js";
import type { Look } from "../digest/scan.js";
import type { Part } from "../digest/segment.js";
import { settle } from "../location/settle.js";
import { readSettings, type StoreLocation } from "../location/store-location.js";
import { type GitDates, gitDatesOf, needsGitDates } from "./git-dates.js";
import { Snapshot } from "./snapshot.js";

/** A snapshot that no caller holds, and what it was made from. */
interface Kept {
  snapshot: Snapshot;
  parts: readonly Part[];
  /** Only where some record is dated by git. */
  dated?: { stamp: string | null; dates: GitDates };
}

const kept = new WeakMap<StoreLocation, Kept>();

function areSame(a: readonly Part[], b: readonly Part[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ segment, keep }, i) => segment === b[i].segment && Buffer.compare(keep, b[i].keep) === 0)
  );
}

async function datedByGit(location: StoreLocation, before: Kept["dated"]): Promise<Kept["dated"]> {
  const stamp = (await import("./head-stamp.js")).historyStamp(location);
  if (stamp !== null && before?.stamp === stamp) return before;
  const { readHistory } = await import("../git/history.js");
  return { stamp, dates: gitDatesOf(await readHistory(location)) };
}

/** The store as its files stand now. */
export async function currentSnapshot(location: StoreLocation, look: Look = "files"): Promise<Snapshot> {
  // Any other look is a second look, within a write.
  if (look === "files") await settle(location, "read");
  readSettings(location);
  const { parts } = await currentCatalog(location, look);
  const last = kept.get(location);
  const isDated = last && areSame(last.parts, parts) ? last.dated : parts.some(needsGitDates);
  return snapshotOver(location, parts, isDated ? await datedByGit(location, last?.dated) : undefined);
}

/** The store as it was last seen, which may be out of date. Null if this process has not begun to look at it. */
export function presumedSnapshot(location: StoreLocation): Snapshot | null {
  const { parts } = location.presumed ?? location.catalog ?? {};
  return parts && !parts.some(needsGitDates) ? snapshotOver(location, parts) : null;
}

function snapshotOver(location: StoreLocation, parts: readonly Part[], dated?: Kept["dated"]): Snapshot {
  const last = kept.get(location);
  if (
    last &&
    last.dated === dated &&
    areSame(last.parts, parts) &&
    last.snapshot.timeline.holdsAt(location.environment.now())
  )
    return new Snapshot(location, last.snapshot);
  const snapshot = new Snapshot(location, parts, dated?.dates);
  kept.set(location, { snapshot: new Snapshot(location, snapshot), parts, dated });
  return snapshot;
}
