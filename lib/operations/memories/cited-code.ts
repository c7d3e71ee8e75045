import { posix } from "node:path";
import { findRuns, fingerprintOf, linesOf } from "../../model/record/fingerprint.js";
import type { Citation } from "../../model/record/records.js";
import { projectLines } from "../../storage/host/project-files.js";
import type { Cited } from "../core/present.js";
import type { Session } from "../core/session.js";

export const MOST_FILES_SEARCHED = 2000;
/** Code of fewer characters than this, such as `return 3;`, turns up in other files by chance. */
const SHORTEST_TRACED = 12;

type Verdict = Pick<Cited, "state" | "now">;

function commitOf({ fingerprint }: Citation): string {
  return /\.([0-9a-f]{12})$/.exec(fingerprint)?.[1] ?? "";
}

function copiesOf({ fingerprint }: Citation): number {
  return Number(/^[0-9a-f]+-(\d+)/.exec(fingerprint)?.[1] ?? 1);
}

/** Checks citations against the project's files. Each file is read once, and git runs a fixed number of times. */
export async function checkCitations(
  session: Session,
  citations: readonly Citation[],
): Promise<Map<Citation, Verdict>> {
  const files = new Map<string, string[] | null>();
  const linesAt = (path: string): string[] | null => {
    if (!files.has(path)) files.set(path, projectLines(session.worktree, path));
    return files.get(path) ?? null;
  };
  const verdicts = new Map<Citation, Verdict>();
  for (const citation of citations) {
    const starts = startsIn(linesAt(citation.path), citation);
    if (starts.includes(citation.from ?? 1)) verdicts.set(citation, { state: "unchanged" });
    else if (starts.length >= copiesOf(citation)) verdicts.set(citation, movedTo(citation.path, starts, citation));
  }
  const lost = citations.filter((citation) => !verdicts.has(citation));
  if (!lost.length) return verdicts;

  const [{ Git }, { textsAt }, { filesChangedSince, filesChangedSinceEach }] = await Promise.all([
    import("../../storage/git/run.js"),
    import("../../storage/git/code-changes.js"),
    import("../../storage/git/tracked-files.js"),
  ]);
  const git = new Git(session.environment, session.worktree);
  const changed = await filesChangedSinceEach(git, lost.map(commitOf).filter(Boolean)).catch(
    () => new Map<string, string[]>(),
  );
  // Without the commit, a copy that was always there cannot be told from a move, so only a lost file is looked for.
  const needsAll = lost.some((citation) => !changed.has(commitOf(citation)) && !linesAt(citation.path));
  const all = needsAll ? await filesChangedSince(git, null).catch(() => []) : [];
  const sightings = lost.flatMap((citation) => {
    const candidates = changed.get(commitOf(citation)) ?? (linesAt(citation.path) ? [] : all);
    return sightingsOf(citation, candidates, linesAt);
  });
  const nameOf = ({ citation, path }: Sighting): string => `${commitOf(citation)}:./${path}`;
  const names = [...new Set(sightings.filter(({ citation }) => changed.has(commitOf(citation))).map(nameOf))];
  const earlier = new Map((await textsAt(git, names)).map((text, i) => [names[i], text]));
  for (const sighting of sightings) {
    const { citation, path, found } = sighting;
    if (verdicts.has(citation)) continue;
    const [lines, before] = [linesAt(citation.path), earlier.get(nameOf(sighting))];
    const gained = found.length - (before ? startsIn(linesOf(before), citation).length : 0);
    const renamed = !lines && gained > 0 && found.includes(citation.from ?? 1);
    if (renamed || startsIn(lines, citation).length + gained >= copiesOf(citation))
      verdicts.set(citation, movedTo(path, found, citation));
  }
  for (const citation of lost)
    if (!verdicts.has(citation)) verdicts.set(citation, { state: linesAt(citation.path) ? "changed" : "gone" });
  return verdicts;
}

interface Sighting {
  citation: Citation;
  path: string;
  found: number[];
}

/** The candidates that hold the cited lines, the likeliest first. */
function sightingsOf(citation: Citation, candidates: string[], linesAt: (path: string) => string[] | null): Sighting[] {
  const isThere = linesAt(citation.path) !== null;
  const likeness = (path: string): number =>
    Number(posix.basename(path) === posix.basename(citation.path)) +
    Number(posix.extname(path) === posix.extname(citation.path));
  // Beside a file that is still there, `a.ts.orig` and `a.ts~` are its old text.
  return candidates
    .filter((path) => !/^\.lerim\/|[\r\n]/.test(path) && !(isThere && path.startsWith(citation.path)))
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MOST_FILES_SEARCHED)
    .map((path) => ({ citation, path, found: startsIn(linesAt(path), citation) }))
    .filter(({ path, found }) => found.length && !(isThere && isSlight(linesAt(path) ?? [], found[0], citation)));
}

function movedTo(path: string, starts: number[], { from }: Citation): Verdict {
  const distance = (start: number): number => Math.abs(start - (from ?? 1));
  return { state: "moved", now: `${path}:${starts.reduce((a, b) => (distance(b) < distance(a) ? b : a))}` };
}

export function isSlight(lines: string[], start: number, { from, to }: Citation): boolean {
  const run = from === null || to === null ? lines : lines.slice(start - 1, start + to - from);
  return run.join("").replace(/\s/g, "").length < SHORTEST_TRACED;
}

export function startsIn(lines: string[] | null, { from, to, fingerprint }: Citation): number[] {
  if (!lines) return [];
  if (from === null || to === null) return fingerprint.startsWith(fingerprintOf(lines)) ? [1] : [];
  return findRuns(lines, to - from + 1, fingerprint);
}
