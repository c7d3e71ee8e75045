import { currentSnapshot } from "../../storage/snapshot/current.js";
import type { Session } from "../core/session.js";
import { wasPurged } from "../purge/markers.js";

export type IsPurged = (text: { body: string }) => boolean;

/** Both stores count, since a text need not go to the one that it went to last time. */
export async function purgedTexts({ target, globalLocation }: Session): Promise<IsPurged> {
  const snapshots = await Promise.all(
    [...new Set([target, globalLocation])].map((location) => currentSnapshot(location)),
  );
  return ({ body }) => snapshots.some((snapshot) => wasPurged(snapshot, { body }));
}
