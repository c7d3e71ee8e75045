import { presumedSnapshot } from "../../storage/snapshot/current.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "./session.js";
import { seenFromHere, view } from "./view.js";

/**
 * What `work` makes of the session's stores as they are now. While git checks a large store, it is given the store as
 * it was last seen, and it is run again if that turns out to have changed. So it must do nothing but give a result.
 */
export async function withView<T>(session: Session, work: (snapshots: Snapshot[]) => T | Promise<T>): Promise<T> {
  const viewed = view(session);
  if (session.target.watch) return work(await viewed);
  // By the next turn of the event loop, the view waits for nothing but git.
  const early = await Promise.race([viewed, new Promise<undefined>((resolve) => setImmediate(resolve, undefined))]);
  const presumed = early ? [] : session.locations.flatMap((location) => presumedSnapshot(location) ?? []);
  if (presumed.length < session.locations.length) return work(await viewed);
  const guess = seenFromHere(session, presumed).then(work);
  await Promise.allSettled([viewed, guess]);
  const snapshots = await viewed;
  // Snapshots share their timeline only when they are copies of one.
  return snapshots.every(({ timeline }, i) => timeline === presumed[i].timeline) ? guess : work(snapshots);
}
