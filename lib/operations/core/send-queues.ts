import { isMoving } from "../../storage/git/move-plan.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { hasQueuedWrites } from "../../storage/write/queue.js";
import type { Session } from "./session.js";

/** Finishes writes that found the store busy, and a pull that was cut short, where the way is free now. It never waits for a lock. */
export async function sendQueues({ locations }: Session): Promise<void> {
  for (const location of locations)
    if (hasQueuedWrites(location.root) || isMoving(location.root))
      await (await import("./write.js")).sendQueue(location);
}

/** Finishes a pull that was cut short, unless another process holds the lock. If it cannot, a note says so. */
export async function finishPull(location: StoreLocation): Promise<void> {
  if (!isMoving(location.root)) return;
  await (await import("./write.js")).sendQueue(location);
  if (isMoving(location.root))
    location.environment.note(`A pull into ${location.root} is not finished, so some memories may be out of date.`);
}
