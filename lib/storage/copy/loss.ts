import fs from "node:fs";
import { join } from "node:path";
import { type Hint, hint } from "../../model/hint.js";
import { filesBelow, namesIn, statOf } from "../files.js";
import { blobId } from "../git/blob-id.js";
import { projectGit } from "../git/run.js";
import type { StoreLocation } from "../location/store-location.js";
import { lostCopies, waysOn } from "./copies.js";
import { removeCopy } from "./safety-copy.js";

/** A tracked store loses its copy's name to any `git clean -x`, though the project may hold all that it had. */
async function holdsMore(location: StoreLocation, copy: string): Promise<boolean> {
  if (statOf(join(copy, ".git"))) return true;
  const isHere = (path: string): boolean => statOf(join(location.root, path)) !== undefined;
  if (namesIn(join(copy, "workspace")).some((name) => !isHere(`workspace/${name}`))) return true;
  const gone = filesBelow(join(copy, "files")).filter((path) => !isHere(path));
  if (!gone.length) return false;
  const input = gone.map((path) => `${blobId(fs.readFileSync(join(copy, "files", path)))}\n`).join("");
  return (await projectGit(location).text(["cat-file", "--batch-check"], { input })).includes(" missing");
}

/** What to tell the user if a store that stood here was deleted. A copy that holds nothing more is dropped. */
export async function lossNotice(location: StoreLocation): Promise<Hint | null> {
  for (const copy of location.scope === "project" ? lostCopies(location) : []) {
    if (await holdsMore(location, copy).catch(() => true))
      return hint`Memory in ${location.root} was deleted, as \`git clean\` does, and a safety copy has it. ${waysOn(location)}`;
    try {
      removeCopy(copy);
    } catch {
      // A later command can, outside the sandbox.
    }
  }
  return null;
}
