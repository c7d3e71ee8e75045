import { usageError } from "../../model/error.js";
import type { Memory } from "../core/present.js";
import type { Session } from "../core/session.js";

export interface Kept {
  /** The pairs that are no longer in doubt or contested, by id, the older first. */
  pairs: [string, string][];
  /** The stale memories that now rest on the code as it is. */
  renewed: Memory[];
}

/** Says that these memories are still true. */
export async function keep(_session: Session, _references: readonly string[]): Promise<Kept> {
  throw usageError("Keeping is not available.");
}
