import type { MemoryRecord } from "../../model/record/records.js";
import { findCredentials } from "../../model/text/credentials.js";
import { fencedMarkers } from "../../model/text/markdown.js";
import { expiryFault } from "../../model/time/expiry.js";
import { FACT } from "./segment.js";

function holdsCredential(value: unknown): boolean {
  if (typeof value === "string") return findCredentials(value).length > 0;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsCredential);
}

/** The bits of `FACT` that hold for the memory in the file at `path`. */
export function factsOf(record: MemoryRecord, path: string): number {
  const { when, applies, commands, pinned, cites, body } = record;
  return (
    (holdsCredential([record, path]) ? 0 : FACT.nothingToMask) |
    (when || applies || commands || pinned || cites.length ? FACT.cued : 0) |
    (fencedMarkers(body).length ? FACT.fencedMarkers : 0) |
    (expiryFault(record) ? FACT.badExpiry : 0)
  );
}
