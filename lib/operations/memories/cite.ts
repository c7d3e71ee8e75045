import { relative } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { refuseCredentials } from "../../model/record/checks.js";
import { findRuns, fingerprintOf } from "../../model/record/fingerprint.js";
import type { Citation } from "../../model/record/records.js";
import { statOf } from "../../storage/files.js";
import { tipOf } from "../../storage/git/graph.js";
import { Git } from "../../storage/git/run.js";
import { readProjectFile } from "../../storage/host/project-files.js";
import { realPath } from "../../storage/location/locate.js";
import { type Session, userPath } from "../core/session.js";

export const MOST_CITATIONS = 32;
const HOW_TO_CITE = "Write it as path, path:12 or path:12-30.";

/** Citations for `path`, `path:line` or `path:from-to`, each with the project's commit, from which moves are traced. */
export async function cite(session: Session, places: readonly string[]): Promise<Citation[]> {
  if (!places.length) return [];
  if (session.target.scope === "global")
    throw usageError(
      "Only a project's memory can cite code.",
      hint`Run this in the project, without ${flag("global")}.`,
    );
  if (places.length > MOST_CITATIONS)
    throw new LerimError("size", `Refused (size): a memory may cite ${MOST_CITATIONS} places.`);
  const commit = await tipOf(new Git(session.environment, session.worktree), "HEAD").catch(() => null);
  return [...new Set(places)].map((place) => {
    const citation = citationOf(session, place);
    return commit ? { ...citation, fingerprint: `${citation.fingerprint}.${commit.slice(0, 12)}` } : citation;
  });
}

function citationOf({ environment, worktree }: Session, place: string): Citation {
  const range = statOf(userPath(environment, place)) ? null : /^(.+?)(?::|#L)(\d+)(?:-L?(\d+))?$/.exec(place);
  const file = range?.[1] ?? place;
  const absolute = userPath(environment, file);
  // Agents give paths from the project's root, and people from where they stand.
  const path = relative(
    worktree,
    realPath(statOf(absolute) ? absolute : userPath({ ...environment, cwd: worktree }, file)),
  ).replaceAll("\\", "/");
  refuseCredentials({ citation: path });
  const read = readProjectFile(worktree, path);
  if ("fault" in read)
    throw new LerimError("bad-citation", `Cannot cite ${file}: ${read.fault}.`, { hint: HOW_TO_CITE });
  const { lines } = read;
  if (!range) return { path, from: null, to: null, fingerprint: fingerprintOf(lines) };
  const [from, to] = [Number(range[2]), Number(range[3] ?? range[2])];
  const cited = lines.slice(from - 1, to);
  const fault =
    from < 1 || to > lines.length
      ? `the file's lines are 1 to ${lines.length}`
      : from > to
        ? "the range ends before it starts"
        : !cited.join("").trim() && "those lines are blank";
  if (fault) throw new LerimError("bad-citation", `Cannot cite ${place}: ${fault}.`, { hint: HOW_TO_CITE });
  // Where the file holds the same lines twice, finding them once does not show that these are the ones that survived.
  const fingerprint = fingerprintOf(cited);
  const copies = findRuns(lines, cited.length, fingerprint).length;
  return { path, from, to, fingerprint: copies > 1 ? `${fingerprint}-${copies}` : fingerprint };
}
