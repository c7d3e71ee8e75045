import { usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { byAge, isMemory, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { accepts, type Filter } from "../core/filter.js";
import type { Session } from "../core/session.js";
import { viewAt } from "../core/view.js";

export interface Selected {
  snapshot: Snapshot;
  /** Oldest first. */
  entries: MemoryEntry[];
  /** Whether a filter left any memory out. */
  isNarrowed: boolean;
}

/** What an export holds. It comes from one store, so personal memory never goes along with a project's. */
export async function select(session: Session, options: Filter): Promise<Selected> {
  const [snapshot] = (await viewAt({ ...session, locations: [session.target] }, options.asOf)).snapshots;
  const memories = snapshot
    .entries()
    .filter((entry): entry is MemoryEntry => isMemory(entry) && (options.all || entry.live));
  const entries = memories.filter(accepts(options)).sort(byAge);
  return { snapshot, entries, isNarrowed: entries.length < memories.length };
}

/** Outside a project, the one store is the personal one. */
export function refuseUnaskedPersonal({ target, storeFlags }: Session): void {
  if (target.scope === "global" && !storeFlags?.global)
    throw usageError("There is no project here to export.", hint`For your personal memory, add ${flag("global")}.`);
}
