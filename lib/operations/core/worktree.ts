import { join, relative, resolve } from "node:path";
import { findCheckout, realPath } from "../../storage/location/locate.js";
import { isFolder } from "./session.js";

/** The counterpart of `folder` in the linked worktree of its repository that `cwd` is in; else `folder` itself. */
export function inWorktreeAround(cwd: string, folder: string): string {
  const start = realPath(resolve(cwd, folder));
  const [here, named] = [findCheckout(realPath(cwd)), findCheckout(start)];
  if (!here || !named || here.root === here.main || realPath(here.commonDir) !== realPath(named.commonDir))
    return folder;
  const counterpart = join(here.root, relative(named.root, start));
  return isFolder(counterpart) ? counterpart : folder;
}
