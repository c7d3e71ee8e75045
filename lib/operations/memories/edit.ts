import { usageError } from "../../model/error.js";
import type { GivenLabels } from "../../model/record/fields.js";
import type { Memory } from "../core/present.js";
import type { Session } from "../core/session.js";

/** What to change. A label that is given takes the place of the memory's own. */
export interface EditOptions extends GivenLabels {
  text?: string;
  title?: string;
  cite?: string | string[];
  /** The keys to empty, by their names or their flags'. */
  clear?: string[];
  /** Opens the memory in the user's editor, where nothing else is given. */
  editor?: boolean;
}

export interface Edit extends EditOptions {
  id: string;
}

/** Changes memories in place, in one commit a store, and returns them. */
export async function edit(_session: Session, _edits: readonly Edit[]): Promise<Memory[]> {
  throw usageError("Editing is not available.");
}
