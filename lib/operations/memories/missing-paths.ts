/** Finds the paths that memories name, which were there when they were written and are gone. */
import fs from "node:fs";
import { dirname, join } from "node:path";
import { type FileFinder, fileList, type LostPath, lostPath, readingsOf } from "../../model/cues/lost-paths.js";
import type { NamedPath } from "../../model/cues/named-paths.js";
import { addTo, cached } from "../../model/lists.js";
import type { FileChange } from "../../storage/git/code-changes.js";
import { type PathEvent, type PathHistory, pathHistory } from "../../storage/host/path-history.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Session } from "../core/session.js";

/** A new file is often written about before it is committed. */
const COMMITTED_WITHIN_MS: number = 12 * 60 * 60 * 1000;
const SECOND_MS = 1000;

/** When a memory was last said to be true. */
export function affirmedAt({ id, created, snapshot }: MemoryEntry): number {
  return Math.max(created, snapshot.timeline.keptAt(id) ?? created);
}

/** One way to read a name, and the files of the history that it fits; null while one of them exists. */
interface Reading {
  find: FileFinder;
  known: string[] | null;
}

class PathCheck {
  readonly #session: Session;
  readonly #history: PathHistory;
  readonly #readings = new Map<string, Promise<Reading[]>>();
  #events: Map<string, PathEvent[]> | undefined;
  #uncommitted: Promise<{ moves: Map<string | null, string | null>; files: string }> | undefined;

  constructor(session: Session, history: PathHistory) {
    this.#session = session;
    this.#history = history;
  }

  #exists(path: string): boolean {
    return fs.existsSync(join(this.#session.worktree, path));
  }

  #anyExists(files: Iterable<string>): boolean {
    for (const file of files) if (this.#exists(file)) return true;
    return false;
  }

  #eventsOf(file: string): PathEvent[] {
    if (!this.#events) {
      this.#events = new Map();
      for (const event of JSON.parse(this.#history.events) as PathEvent[])
        for (const path of [event[2], event[3]]) if (path) addTo(this.#events, path, event);
    }
    return this.#events.get(file) ?? [];
  }

  /** Git dates no uncommitted removal, and others only to the second. A folder that has not changed since then tells. */
  #wasGoneBy(file: string, time: number): boolean {
    let folder = dirname(file);
    while (folder !== "." && !this.#exists(folder)) folder = dirname(folder);
    return time <= Date.now() && fs.statSync(join(this.#session.worktree, folder)).mtimeMs < time;
  }

  #wasThere(file: string, time: number): boolean {
    const events = this.#eventsOf(file);
    const isLater = ([landed, , before]: PathEvent): boolean =>
      landed > time || (before === file && landed + SECOND_MS > time && !this.#wasGoneBy(file, time));
    const next = events.find(isLater);
    if (next) return next[2] === file || next[1] <= time + COMMITTED_WITHIN_MS;
    return events.at(-1)?.[2] !== file && !this.#wasGoneBy(file, time);
  }

  /** Follows a file through its moves to a path that exists. */
  #wentTo(file: string, moves: Map<string | null, string | null>): string | null {
    const seen = new Set<string>();
    let path: string | null = file;
    while (path && !this.#exists(path)) {
      if (seen.has(path)) return null;
      seen.add(path);
      const last: PathEvent | undefined = this.#eventsOf(path).at(-1);
      path = last?.[2] === path ? last[3] : (moves.get(path) ?? null);
    }
    return path;
  }

  async #readUncommitted(): Promise<FileChange[]> {
    const { Git } = await import("../../storage/git/run.js");
    const { fileChanges } = await import("../../storage/git/code-changes.js");
    const git = new Git(this.#session.environment, this.#session.worktree);
    return fileChanges(git, this.#history.head, null).catch(() => []);
  }

  async #read(name: NamedPath): Promise<Reading[]> {
    const { files, removed } = this.#history;
    return (await readingsOf(name)).map((find) => ({
      find,
      known: this.#anyExists(find(files)) ? null : [...new Set([...find(files), ...find(removed)])],
    }));
  }

  async lost(name: NamedPath, time: number): Promise<LostPath | null> {
    const { files } = this.#history;
    for (const { find, known } of await cached(this.#readings, `${name.loose}${name.path}`, () => this.#read(name))) {
      if (!known) return null;
      const then = known.filter((file) => this.#wasThere(file, time));
      if (!then.length) continue;
      this.#uncommitted ??= this.#readUncommitted().then((changes) => ({
        moves: new Map(changes),
        files: fileList(changes.flatMap(([, after]) => after ?? [])),
      }));
      const { moves, files: fresh } = await this.#uncommitted;
      // A sparse checkout lacks files that git does not count as removed.
      const isLeftOut = [...find(files)].some((file) => !moves.has(file));
      if (isLeftOut || this.#anyExists(find(fresh))) return null;
      return lostPath(name.path, then, (file) => this.#wentTo(file, moves));
    }
    return null;
  }
}

/** The lost paths of each memory that has some. Paths that exist cost a stat, and git runs a fixed number of times. */
export async function missingPaths(
  session: Session,
  entries: readonly MemoryEntry[],
): Promise<Map<string, LostPath[]>> {
  const present = new Map<string, boolean>();
  const isAbsent = ({ path }: NamedPath): boolean =>
    !cached(present, path, () => fs.existsSync(join(session.worktree, path.replace(/\/\*\*$/, ""))));
  const asked = entries
    .map((entry) => ({ entry, names: entry.namedPaths.filter(isAbsent) }))
    .filter(({ names }) => names.length);
  const missing = new Map<string, LostPath[]>();
  if (!asked.length) return missing;
  const since = asked.reduce((oldest, { entry }) => Math.min(oldest, affirmedAt(entry)), Number.POSITIVE_INFINITY);
  const history = await pathHistory(asked[0].entry.snapshot.location, session.worktree, since - SECOND_MS);
  if (!history?.head) return missing;
  const check = new PathCheck(session, history);
  for (const { entry, names } of asked) {
    for (const name of names) {
      const lost = await check.lost(name, affirmedAt(entry));
      if (lost) addTo(missing, entry.id, lost);
    }
  }
  return missing;
}
