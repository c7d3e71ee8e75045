import type { Agent } from "../../storage/host/transcripts.js";
import type { Scope } from "../../storage/location/store-location.js";

export interface SyncedTranscript {
  agent: Agent;
  id: string;
  path: string;
  /** A failed one is tried again next time. */
  status: "read" | "failed" | "pending";
  error?: string;
  added: { id: string; body: string; scope: Scope }[];
  /** Why each claim that was not kept was dropped. */
  rejected: string[];
}
