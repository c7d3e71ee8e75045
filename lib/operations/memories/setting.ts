import { join } from "node:path";
import type { GivenLabels } from "../../model/record/fields.js";
import { branchAround } from "../../storage/location/branch.js";
import { placeOf } from "../../storage/location/place.js";
import type { Session } from "../core/session.js";

/** Where a writer stands, which limits where a claim is known to hold. */
export interface Setting extends Pick<GivenLabels, "branch" | "place"> {
  onDefaultBranch?: boolean;
}

export function settingOf({ target, storeFlags, worktree }: Session, kind: string): Setting {
  if (target.scope === "project") {
    const branch = branchAround(worktree);
    return !branch ? {} : branch.isDefault ? { onDefaultBranch: true } : { branch: branch.name };
  }
  const isInStore = join(worktree, "/").startsWith(join(target.root, "/"));
  return storeFlags?.global || kind === "preference" || isInStore ? {} : { place: placeOf(worktree) };
}
