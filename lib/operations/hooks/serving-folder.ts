import { findCheckout, realPath } from "../../storage/location/locate.js";
import { type OpenOptions, openSession } from "../core/session.js";

/**
 * The folder whose stores serve an agent that `started` in one folder and is now in `cwd`. They follow it through
 * its project, worktrees included, and stay with that project when its shell enters another repository.
 */
export function servingFolder(started?: string, cwd?: string, env?: OpenOptions["env"]): string | undefined {
  if (!started || !cwd || started === cwd) return cwd ?? started;
  const [first, present] = [started, cwd].map((folder) => findCheckout(realPath(folder)));
  if (first && present && realPath(first.commonDir) === realPath(present.commonDir)) return cwd;
  return openSession({ cwd: started, env }).projectLocation ? started : cwd;
}
