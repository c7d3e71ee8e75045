import { expiryFault } from "../../model/time/expiry.js";
import { FACT } from "../../storage/digest/segment.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Finding } from "./finding.js";

/** The live memories whose `expires` is no date. */
export function expiryFindings(snapshot: Snapshot): Finding[] {
  return snapshot
    .memories()
    .filter((entry) => entry.has(FACT.badExpiry) && entry.live)
    .map(({ path, record }) => ({
      level: "warning",
      code: "expires",
      path,
      line: 1,
      message: `${expiryFault(record)} It will not expire.`,
    }));
}
