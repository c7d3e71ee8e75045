/** A write's `applies`, set against the project's files. */
import { isAbsolute, join } from "node:path";
import { baseOf, splitGlobs } from "../../model/cues/glob-text.js";
import { globCues } from "../../model/cues/globs.js";
import { type GivenLabels, givenLabels } from "../../model/record/fields.js";
import { expiryOf } from "../../model/time/expiry.js";
import { statOf } from "../../storage/files.js";
import { Git } from "../../storage/git/run.js";
import { filesChangedSince } from "../../storage/git/tracked-files.js";
import { packageOf } from "../../storage/host/packages.js";
import { realPath } from "../../storage/location/locate.js";
import { projectFolder } from "../../storage/location/store-location.js";
import { fromRoot } from "../core/project-paths.js";
import type { Session } from "../core/session.js";

/** The globs with each absolute one inside the project made relative. What is not text is left for the checks. */
function relativeGlobs(session: Session, given: string | readonly string[]): string[] {
  const relativeGlob = (written: string): string => {
    const [not, glob] = written[0] === "!" ? ["!", written.slice(1)] : ["", written];
    if (!isAbsolute(glob)) return written;
    const inside = fromRoot(session, glob);
    return inside === null ? written : not + (inside || "**");
  };
  return [given].flat().flatMap((text) => (typeof text === "string" ? splitGlobs(text).map(relativeGlob) : text));
}

/** The labels that a writer gave, with globs from the project's root and the expiry as an instant. */
export function labelsIn(session: Session, options: GivenLabels): GivenLabels {
  const labels = givenLabels(options);
  if (labels.applies) labels.applies = relativeGlobs(session, labels.applies);
  if (labels.expires) labels.expires = expiryOf(labels.expires, session.environment.now());
  return labels;
}

/** The package of a monorepo that the writer stands in: the nearest folder below the root with a manifest. */
export function packageAround(session: Session): string | null {
  if (session.target.scope === "global") return null;
  const folder = packageOf(session.worktree, fromRoot(session, realPath(session.environment.cwd)) ?? "");
  // A package with a store of its own needs no glob to keep its memories apart.
  const isBelowStore = `${folder}/`.length > `${fromRoot(session, projectFolder(session.target))}/`.length;
  return folder && isBelowStore && !/^!|[,{}*?]/.test(folder) ? folder : null;
}

/** The project's files that git does not ignore; null where git cannot say. */
export function projectFiles({ environment, worktree }: Session): Promise<string[] | null> {
  return filesChangedSince(new Git(environment, worktree), null).catch(() => null);
}

/** The globs that no file of the project matches. Files are listed only for a wildcard below a folder that exists. */
export async function unmatchedGlobs(session: Session, globs: readonly string[]): Promise<string[]> {
  if (session.target.scope === "global") return [];
  let listing: Promise<string[] | null> | undefined;
  const unmatched: string[] = [];
  for (const { written, test } of globCues(globs, "applies")) {
    const base = baseOf(written);
    const exists = statOf(join(session.worktree, base));
    if (exists && (written === base || written === `${base}/**`)) continue;
    if (exists) listing ??= projectFiles(session);
    const pattern = new RegExp(test[1]);
    const files = exists ? await listing : [];
    if (files && !files.some((file) => pattern.test(file))) unmatched.push(written);
  }
  return unmatched;
}

export async function noteUnmatched(session: Session, globs: readonly string[]): Promise<void> {
  const unmatched = globs.length ? await unmatchedGlobs(session, globs) : [];
  if (unmatched.length)
    session.environment.note(`No file matches ${unmatched.join(" or ")} yet. Globs start at the project's root.`);
}
