import { join } from "node:path";
import { type CueMatch, explainCue } from "../../model/cues/cue.js";
import { matchBelow } from "../../model/cues/folders.js";
import { isEverywhere } from "../../model/cues/glob-text.js";
import { globCues } from "../../model/cues/globs.js";
import { matchFiles } from "../../model/cues/match.js";
import { DEFAULT_SEARCH_LIMIT } from "../../model/defaults.js";
import { usageError } from "../../model/error.js";
import { byAge, type Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { accepts, checkLimit, type Filter } from "../core/filter.js";
import { projectPaths } from "../core/project-paths.js";
import { sendQueues } from "../core/send-queues.js";
import { isFolder, type Session } from "../core/session.js";
import { viewAt } from "../core/view.js";
import { newerFirst } from "../rewrites/doubt.js";
import { projectFiles } from "./applies.js";
import { type CuedHit, presentWhole } from "./whole-hits.js";

export interface AboutOptions extends Filter {
  limit?: number;
  /** Adds why each memory came. */
  explain?: boolean;
}

export interface AboutPaths {
  /** By id, narrowest first, each memory with its narrowest cue. */
  found: Map<string, { entry: Entry; match: CueMatch }>;
  /** Whether a memory's `applies` leave out all of the paths. */
  excludes(entry: Entry): boolean;
}

function checkedPaths(session: Session, given: string | readonly string[]): string[] {
  const paths = [given].flat();
  if (!paths.length || paths.some((path) => typeof path !== "string" || !path.trim() || path.includes("\0")))
    throw usageError("The path is empty.", "Give a file or a folder of the project.");
  return paths.flatMap((path) => {
    // A file that is not there yet is placed by its first folder.
    const [top] = path.split(/[/\\]/);
    const { environment, worktree } = session;
    const startsAtRoot = !isFolder(join(environment.cwd, top)) && isFolder(join(worktree, top));
    const inside = projectPaths(session, [path], startsAtRoot ? worktree : environment.cwd);
    if (!inside.length) throw usageError(`${path} is outside the project.`, `Give a path in ${session.worktree}.`);
    return inside;
  });
}

/** What the stores hold on these files and folders. */
export async function aboutPaths(
  session: Session,
  snapshots: readonly Snapshot[],
  given: string | readonly string[],
  all = false,
): Promise<AboutPaths> {
  const paths = checkedPaths(session, given);
  const folders = paths.filter((path) => isFolder(join(session.worktree, path))).map((path) => path && `${path}/`);
  const files = (folders.length && (await projectFiles(session))) || [];
  const segments = snapshots.flatMap((snapshot) => snapshot.segments(all));
  const matches = [
    ...matchFiles(segments, [...paths, ...files.filter((file) => folders.some((folder) => file.startsWith(folder)))]),
    ...paths.flatMap((path) => matchBelow(segments, path)),
  ]
    .map((match) => ({ match, entry: segments[match.segment].entry(match.row) }))
    .sort((a, b) => b.match.cue.narrowness - a.match.cue.narrowness || byAge(b.entry, a.entry));
  const found: AboutPaths["found"] = new Map();
  for (const item of matches) if (!found.has(item.entry.id)) found.set(item.entry.id, item);
  const excludes = ({ id, record }: Entry): boolean => {
    if (record.type !== "memory" || !record.applies) return false;
    // A memory that cites or names a path is about it, whatever its globs say.
    if (!isEverywhere(record.applies)) return !found.has(id);
    const leftOut = record.applies.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1));
    const patterns = globCues(leftOut, "applies").map(({ test }) => new RegExp(test[1]));
    return paths.every((path) => patterns.some((pattern) => pattern.test(path)));
  };
  return { found, excludes };
}

/** The memories about these files or folders, narrowest first. */
export async function about(
  session: Session,
  paths: string | readonly string[],
  options: AboutOptions = {},
): Promise<CuedHit[]> {
  const limit = checkLimit(options.limit ?? DEFAULT_SEARCH_LIMIT);
  await sendQueues(session);
  const { snapshots } = await viewAt(session, options.asOf);
  const wanted = accepts(options);
  const { found } = await aboutPaths(session, snapshots, paths, options.all);
  const shown = newerFirst([...found.values()].filter(({ entry }) => wanted(entry)).slice(0, limit));
  return presentWhole(
    session,
    shown.map(({ entry, match }) => ({
      entry,
      score: match.cue.narrowness,
      cue: options.explain ? explainCue(match) : undefined,
    })),
  );
}
