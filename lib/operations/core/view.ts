import { join } from "node:path";
import { hint, suggest } from "../../model/hint.js";
import { counted } from "../../model/text/plain-text.js";
import { realPath } from "../../storage/location/locate.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { readAhead } from "../rewrites/read-ahead.js";
import type { Past } from "./as-of.js";
import type { Session } from "./session.js";
import { problemsIn } from "./unreadable.js";

const PROBLEMS_NAMED = 5;

/** The session's stores as they are now. Files that cannot be read are named in notes. */
export async function view(session: Session): Promise<Snapshot[]> {
  const snapshots = await Promise.all(session.locations.map((location) => currentSnapshot(location)));
  for (const snapshot of snapshots) await readAhead(snapshot);
  const problems = snapshots.flatMap(problemsIn);
  for (const { path, line, message } of problems.slice(0, PROBLEMS_NAMED))
    session.environment.note(`Skipped ${path}:${line}: ${message}`);
  if (problems.length > PROBLEMS_NAMED) {
    const isPersonal = problems[PROBLEMS_NAMED].path.startsWith(session.globalLocation.root);
    session.environment.note(
      hint`Skipped ${counted(problems.length - PROBLEMS_NAMED, "more", "more")}; ${suggest("status", [], isPersonal ? { global: true } : {})} lists them all.`,
    );
  }
  return seenFromHere(session, snapshots);
}

/** Personal memory that belongs to a folder is seen only in it and below, or by asking for the personal store. */
export async function seenFromHere(
  { environment, storeFlags, worktree }: Session,
  snapshots: Snapshot[],
): Promise<Snapshot[]> {
  const personal = snapshots.find(({ location }) => location.scope === "global");
  if (storeFlags?.global || !personal?.hasPlaces()) return snapshots;
  const { placesAround } = await import("../../storage/location/place.js");
  const cwd = realPath(environment.cwd);
  personal.limitTo(placesAround(cwd.startsWith(join(worktree, "/")) ? cwd : worktree));
  return snapshots;
}

export interface AsOf {
  /** A date (the end of that local day), an instant, a span such as `7d` (that long ago), or a git revision. */
  asOf?: string;
}

/** The session's stores as of some time, or as they are now. */
export async function viewAt(session: Session, asOf?: string): Promise<Past> {
  if (asOf === undefined) return { snapshots: await view(session), time: session.environment.now() };
  const past = await (await import("./as-of.js")).viewAsOf(session, asOf);
  return { ...past, snapshots: await seenFromHere(session, past.snapshots) };
}
