import type { Snapshot } from "../../storage/snapshot/snapshot.js";

const LONGEST_MS = 3000;

/**
 * Whoever saves a new base of the digest also reads each memory against its likeliest rivals, so that serving one takes
 * no grammar. What there is no time for is read when it is served, with the same result.
 */
export async function readAhead(snapshot: Snapshot): Promise<void> {
  if (!snapshot.location.hasNewBase) return;
  snapshot.location.hasNewBase = false;
  const rule = new (await import("./rewrites.js")).Rewrites(snapshot);
  const deadline = Date.now() + LONGEST_MS;
  for (const entry of snapshot.memories()) {
    if (Date.now() > deadline) break;
    if (entry.live) rule.rivals(entry);
  }
  rule.memo.save();
}
