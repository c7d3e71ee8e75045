/** The memories that a change to the project's code puts in question. */
import { fileList, type LostPath, lostPath, readingsOf } from "../../model/cues/lost-paths.js";
import { linesOf } from "../../model/record/fingerprint.js";
import type { Citation } from "../../model/record/records.js";
import { type FileChange, fileChanges, pathsInCommit, textsAt } from "../../storage/git/code-changes.js";
import { Git } from "../../storage/git/run.js";
import { projectLines } from "../../storage/host/project-files.js";
import { byAge, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { type Cited, type Memory, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { isSlight, MOST_FILES_SEARCHED, startsIn } from "../memories/cited-code.js";
import { presentLost } from "../memories/stale.js";

/** A changed file's paths, and its lines on each side. */
interface Edit {
  paths: FileChange;
  before: string[] | null;
  after: string[] | null;
}

type Range = [from: string, to: string | null];

async function readEdits(session: Session, git: Git, [from, to]: Range, changes: FileChange[]): Promise<Edit[]> {
  const read = async (commit: string | null, side: 0 | 1): Promise<(string[] | null)[]> => {
    const paths = changes.map((change) => change[side]);
    if (!commit) return paths.map((path) => (path ? projectLines(session.worktree, path) : null));
    const names = paths.map((path) => (path && !/[\r\n]/.test(path) ? `${commit}:${path}` : commit));
    return (await textsAt(git, names)).map((text) => (text === null ? null : linesOf(text)));
  };
  const [before, after] = await Promise.all([read(from, 0), read(to, 1)]);
  return changes.map((paths, i) => ({ paths, before: before[i], after: after[i] }));
}

/** What the edits did to cited lines that were there before them; null if they left them, or only moved them. */
function fateOf(citation: Citation, edits: Edit[], wasInPlace: boolean): Cited["state"] | null {
  const count = (lines: string[] | null): number => startsIn(lines, citation).length;
  const home = edits.find(({ paths, before }) => (!wasInPlace || paths[0] === citation.path) && count(before));
  if (!home?.before || count(home.after) >= count(home.before)) return null;
  const searched = isSlight(home.before, startsIn(home.before, citation)[0], citation) ? [home] : edits;
  const gained = searched.reduce((sum, { before, after }) => sum + count(after) - count(before), 0);
  return gained >= 0 ? null : home.paths[1] ? "changed" : "gone";
}

/** Those of `entries` whose cited lines or named paths a range of the project's commits changes or removes. */
export async function questionedBy(session: Session, range: Range, entries: MemoryEntry[]): Promise<Memory[]> {
  if (!entries.length) return [];
  const git = new Git(session.environment, session.worktree);
  const changes = await fileChanges(git, ...range);
  if (!changes.length) return [];
  const moves = new Map(changes);
  const paths = await pathsInCommit(git, range[0]);
  const before = fileList(paths);
  const left = changes.flatMap(([old, now]) => (old && old !== now ? old : []));
  const removed = fileList(left);
  const after = fileList([...paths.filter((path) => !moves.has(path)), ...changes.flatMap(([, now]) => now ?? [])]);

  const cited = new Set<string | null>(entries.flatMap(({ record }) => record.cites.map(({ path }) => path)));
  const citedFirst = [...changes].sort((a, b) => Number(cited.has(b[0])) - Number(cited.has(a[0])));
  const edits = cited.size ? await readEdits(session, git, range, citedFirst.slice(0, MOST_FILES_SEARCHED)) : [];

  const questioned: Memory[] = [];
  for (const entry of [...entries].sort(byAge)) {
    const fates = entry.record.cites.map((place) => fateOf(place, edits, before.includes(`\0${place.path}\0`)));
    const lost: LostPath[] = [];
    for (const name of left.length ? entry.namedPaths : []) {
      const readings = await readingsOf(name);
      if (!readings.some((find) => [...find(removed)].length)) continue;
      const find = readings.find((reading) => [...reading(before)].length);
      if (find && ![...find(after)].length)
        lost.push(lostPath(name.path, [...find(before)], (file) => moves.get(file) ?? null));
    }
    if (!lost.length && !fates.some(Boolean)) continue;
    const memory: Memory = { ...present(entry), stale: true, ...(lost.length > 0 && { missing: presentLost(lost) }) };
    for (const [i, state] of fates.entries()) if (state && memory.cites) memory.cites[i].state = state;
    questioned.push(memory);
  }
  return questioned;
}
