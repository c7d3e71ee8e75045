import { usageError } from "../../model/error.js";
import { shortId } from "../../model/record/names.js";
import { iso, parseMoment } from "../../model/time/time.js";
import { findCommit } from "../../storage/git/revision.js";
import { Git, historyGit } from "../../storage/git/run.js";
import { snapshotAt, snapshotOf } from "../../storage/snapshot/past.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "./session.js";

export interface Past {
  snapshots: Snapshot[];
  time: number;
}

/** The session's stores as of a date, an instant, a span ago or a revision. A note says which instant was meant. */
export async function viewAsOf(session: Session, asOf: string): Promise<Past> {
  if (typeof asOf !== "string") throw usageError("asOf must be text: a date, an instant, a span or a revision.");
  const { environment, target } = session;
  const at = async (time: number, meaning: string, exact?: Promise<Snapshot>): Promise<Past> => {
    environment.note(`As of ${iso(time)}${meaning}.`);
    return {
      time,
      snapshots: await Promise.all(
        session.locations.map((location) => (location === target && exact) || snapshotAt(location, time)),
      ),
    };
  };
  let time: number;
  try {
    time = parseMoment(asOf, environment.now(), "end");
  } catch (notATime) {
    const commit = await findCommit(historyGit(target).git, asOf);
    if (commit)
      return at(
        commit.time + 999,
        `: the store in commit ${shortId(commit.id)}`,
        snapshotOf(target, commit, undefined, commit.time + 999),
      );
    // "What did we know at v1.2?" names a commit of the code.
    const ofProject = session.projectLocation && (await findCommit(new Git(environment, session.worktree), asOf));
    if (ofProject) return at(ofProject.time + 999, `: the time of the project's commit ${shortId(ofProject.id)}`);
    if (/^\d+[-/. ]/.test(asOf)) throw notATime;
    throw usageError(
      `"${asOf}" is not a date, an instant, a span or a revision that git knows.`,
      "For example: 2026-09-15, 2026-09-15T10:00Z, 7d or HEAD~3.",
    );
  }
  return at(time, "");
}
