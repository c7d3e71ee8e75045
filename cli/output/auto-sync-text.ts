import type { AutoSync } from "../../lib/operations/team/auto-sync.js";

export function autoSyncLines(failures: AutoSync["failures"]): string[] {
  return failures.map(({ direction, at, message }) => `failed  the automatic ${direction} at ${at}: ${message}`);
}
