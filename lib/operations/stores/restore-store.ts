import { LerimError } from "../../model/error.js";
import { copiesFolder, lostCopies } from "../../storage/copy/copies.js";
import { restoreCopy } from "../../storage/copy/restore.js";
import { removeCopy } from "../../storage/copy/safety-copy.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { exclusively } from "../../storage/write/lock.js";
import { finishUnderWay } from "../../storage/write/under-way.js";
import { sendQueue } from "../core/write.js";

function waitingCopies(location: StoreLocation): string[] {
  const copies = lostCopies(location);
  if (copies.length) return copies;
  const folder = copiesFolder(location);
  throw new LerimError("no-copy", `No copy of an earlier store waits for ${location.root}.`, {
    hint: folder ? `It would be in ${folder}.` : "Only a project in git has one.",
  });
}

/** Brings back a store that was deleted or set aside, and keeps what was written since. */
export async function restoreStore(location: StoreLocation): Promise<void> {
  waitingCopies(location);
  await exclusively(location.root, async () => {
    await finishUnderWay(location);
    for (const copy of lostCopies(location)) await restoreCopy(location, copy);
    location.catalog = undefined;
  });
  await sendQueue(location);
}

export function dropCopies(location: StoreLocation): void {
  waitingCopies(location).forEach(removeCopy);
}
