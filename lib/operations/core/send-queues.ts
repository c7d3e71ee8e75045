import { isMoving } from "../../storage/git/move-plan.js";
import { hasQueuedWrites } from "../../storage/write/queue.js";
import type { Session } from "./session.js";

/** Finishes writes that found the store busy, and a pull that was cut short, where the way is free now. It never waits for a lock. */
export async function sendQueues({ locations }: Session): Promise<void> {
  for (const location of locations)
    if (hasQueuedWrites(location.root) || isMoving(location.root))
      await (await import("./write.js")).sendQueue(location);
}
