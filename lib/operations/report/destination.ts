import fs from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { ensureFolder, readText, replaceFile, statOf } from "../../storage/files.js";
import { realPath } from "../../storage/location/locate.js";
import { storeExists } from "../../storage/location/store-location.js";
import { type Session, userPath } from "../core/session.js";
import { REPORT_OPENING } from "./html.js";

/** A place in the store's workspace, which git ignores and `memory reset` empties. */
export function defaultDestination({ target }: Session): string {
  if (!storeExists(target)) {
    throw new LerimError("no-store", `There is no store at ${target.root} to report on.`, {
      hint: hint`Start one with ${suggest("remember", ["<text>"])}, or clone one with ${suggest("init", [], { from: "<url>" })}.`,
    });
  }
  const folder = ensureFolder(target.root, "workspace/report");
  // A store that was made by hand has no ignore file of its own.
  replaceFile(join(folder, ".gitignore"), "*\n");
  return join(folder, "index.html");
}

/** The path that the user named, with its folder made. Refuses one whose writing would lose something. */
export function namedDestination(session: Session, out: string, force: boolean): string {
  if (typeof out !== "string" || !out.trim())
    throw usageError("--out is empty.", hint`For example: ${flag("out", "memory.html")}`);
  const path = userPath(session.environment, out);
  const real = join(realPath(dirname(path)), basename(path), sep);
  if ([session.target, session.globalLocation].some(({ root }) => real.startsWith(root + sep)))
    throw usageError(`${path} is inside a store.`, hint`Name a file elsewhere, or leave out ${flag("out")}.`);
  const stat = statOf(path);
  if (stat ? !stat.isFile() : /[/\\]$/.test(out))
    throw usageError(
      `${path} is not a regular file.`,
      hint`Name the file itself, as in ${flag("out", "public/index.html")}.`,
    );
  if (stat?.size && !force && !readText(path)?.startsWith(REPORT_OPENING)) {
    throw new LerimError("file-exists", `${path} exists, and is not an earlier report.`, {
      hint: hint`Name another file, or add ${flag("force")} to replace it.`,
    });
  }
  fs.mkdirSync(dirname(path), { recursive: true });
  return path;
}
