import { currentCatalog } from "../digest/catalog.js";
import { settle } from "../location/settle.js";
import { readSettings, type StoreLocation } from "../location/store-location.js";
import { gitDatesOf, needsGitDates } from "./git-dates.js";
import { Snapshot } from "./snapshot.js";

/** The store as its files stand now. */
export async function currentSnapshot(location: StoreLocation, look?: "files" | "folders"): Promise<Snapshot> {
  // A look at the folders alone is a second look, within a write.
  if (look !== "folders") await settle(location, "read");
  readSettings(location);
  const { parts } = await currentCatalog(location, look);
  if (!parts.some(needsGitDates)) return new Snapshot(location, parts, () => null);
  const { readHistory } = await import("../git/history.js");
  return new Snapshot(location, parts, gitDatesOf(await readHistory(location)));
}
