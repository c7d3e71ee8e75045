import { join } from "node:path";
import { readText, statOf } from "../files.js";
import { findCheckout } from "./locate.js";

const USUAL_DEFAULTS = ["main", "master"];

/** The branch checked out around a folder, from git's files. Null outside git and on a detached HEAD. */
export function branchAround(folder: string): { name: string; isDefault: boolean } | null {
  const checkout = findCheckout(folder);
  const name = checkout && symbolicRef(join(checkout.gitDir, "HEAD"), "refs/heads/");
  // A repository that keeps its refs in a reftable has this placeholder.
  if (!name || name === ".invalid") return null;
  const { commonDir } = checkout;
  const exists = (branch: string): boolean =>
    branch === name ||
    statOf(join(commonDir, "refs/heads", branch))?.isFile() ||
    ["heads", "remotes/origin"].some((refs) =>
      readText(join(commonDir, "packed-refs"))?.includes(` refs/${refs}/${branch}\n`),
    );
  const main =
    symbolicRef(join(commonDir, "refs/remotes/origin/HEAD"), "refs/remotes/origin/") ?? USUAL_DEFAULTS.find(exists);
  return { name, isDefault: name === (main ?? name) };
}

function symbolicRef(path: string, prefix: string): string | null {
  const text = readText(path)?.trim();
  return text?.startsWith(`ref: ${prefix}`) ? text.slice(`ref: ${prefix}`.length) : null;
}
