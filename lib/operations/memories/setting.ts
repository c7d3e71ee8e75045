import { join } from "node:path";
import type { GivenLabels } from "../../model/record/fields.js";
import { branchAround } from "../../storage/location/branch.js";
import { isTracked } from "../../storage/location/layout.js";
import { placeOf } from "../../storage/location/place.js";
import type { Session } from "../core/session.js";

/** Where a writer stands, which limits where a claim is known to hold. */
export interface Setting extends Pick<GivenLabels, "branch" | "place"> {
  onDefaultBranch?: boolean;
}

export async function settingOf({ target, storeFlags, worktree }: Session, kind: string): Promise<Setting> {
  if (target.scope === "project") {
    const branch = branchAround(worktree);
    if (!branch || branch.isDefault) return { onDefaultBranch: branch?.isDefault };
    // A tracked store's files are on the branch themselves, and reach the others when it is merged.
    return (await isTracked(target)) ? {} : { branch: branch.name };
  }
  const isInStore = join(worktree, "/").startsWith(join(target.root, "/"));
  return storeFlags?.global || kind === "preference" || isInStore ? {} : { place: placeOf(worktree) };
}
