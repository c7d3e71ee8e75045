import type { Memory } from "../core/present.js";

export interface Added {
  /** `queued`: safe and searchable, and committed by a later command. */
  status: "added" | "duplicate" | "queued";
  /** For a duplicate, the memory that was there already. */
  memory: Memory;
  /** The memories that this one closed. */
  closed: Memory[];
  /** Live memories that this one may replace. */
  mayReplace: Memory[];
}
