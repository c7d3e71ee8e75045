import { expiryFault } from "../../model/time/expiry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Finding } from "./finding.js";

/** The live memories whose `expires` is no date. */
export function expiryFindings(snapshot: Snapshot): Finding[] {
  return snapshot.memories().flatMap(({ live, path, record }): Finding[] => {
    const fault = live && expiryFault(record);
    return fault ? [{ level: "warning", code: "expires", path, line: 1, message: `${fault} It will not expire.` }] : [];
  });
}
