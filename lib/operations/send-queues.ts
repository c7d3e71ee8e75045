import { hasNotes } from "../storage/queue.js";
import type { Session } from "./session.js";

/** Finishes writes that found the store busy, where the way is free now. It never waits for a lock. */
export async function sendQueues({ sites }: Session): Promise<void> {
  for (const site of sites) if (hasNotes(site.root)) await (await import("./write.js")).sendQueue(site);
}
