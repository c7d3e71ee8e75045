import fs from "node:fs";
import { basename } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { addTo } from "../../model/lists.js";
import { QUIET } from "../files.js";
import { fileSystemTime } from "./cache-file.js";
import { type Part, STAT_FIELDS } from "./segment.js";

/** Each folder under `memory/` with the stat it had when it was listed. */
export type Folders = Record<string, readonly number[]>;

export interface ScanResult {
  /** The rows that still match their files. */
  parts: Part[];
  folders: Folders;
  /** Paths to read: new, edited, or changed so close to the last scan that their stat cannot be trusted. */
  unread: string[];
  /** Whether any folder had to be listed. */
  listed: boolean;
  /** The stat to remember for an entry that is about to be read. */
  remember(stat: fs.Stats): number[];
}

/** A size that no file has, so that the entry is read again next time. */
export const UNTRUSTED = -1;
/** FAT's clock, the coarsest in use. */
const COARSEST_TICK_MS = 2000;

function matches(stat: fs.Stats, known: ArrayLike<number>, at: number): boolean {
  return (
    stat.size === known[at] &&
    stat.mtimeMs === known[at + 1] &&
    stat.ctimeMs === known[at + 2] &&
    stat.ino === known[at + 3]
  );
}

export function tryStat(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, QUIET);
  } catch {
    // Its folder cannot be entered, which the listing reports.
    return undefined;
  }
}

/** The kernel walks each folder of a path for every stat, so a store in the working directory is reached from there. */
function shortestPrefix(root: string): string {
  const name = basename(root);
  const [near, far] = [tryStat(name), tryStat(root)];
  return near && near.ino === far?.ino && near.dev === far.dev && near.isDirectory() ? `${name}/` : `${root}/`;
}

/** The `remember` of one look at a store. */
export function rememberer(root: string): ScanResult["remember"] {
  let started: number | undefined;
  // An edit in the same tick as the last one leaves the stat as it was. Like git, trust only
  // entries that were last changed before we began to read.
  return (stat: fs.Stats): number[] => {
    started ??= fileSystemTime(root) ?? Date.now() - COARSEST_TICK_MS;
    return [stat.ctimeMs < started ? stat.size : UNTRUSTED, stat.mtimeMs, stat.ctimeMs, stat.ino];
  };
}

/**
 * Which files are compared with their rows. Any look notices files that came or went.
 * `"files"` compares all, `"folders"` those in folders that changed, and a writer's list those that it has just placed.
 */
export type Look = "files" | "folders" | readonly string[];

/** Compares what was known with the disk. `doubted` may narrow a look at the files to some rows of the first part. */
export async function scan(
  root: string,
  known: readonly Part[],
  knownFolders: Folders,
  look: Look,
  doubted?: Promise<readonly number[] | null>,
): Promise<ScanResult> {
  const remember = rememberer(root);
  const prefix = shortestPrefix(root);
  const { folders, listings, unlistable } = walk(prefix, knownFolders, remember);
  const lost = Object.keys(knownFolders).some((folder) => !(folder in folders));
  const listed = lost || listings.size > 0;
  const named = new Set(typeof look === "string" ? [] : look);
  // Every listed file is read, unless its cached row proves to be current.
  const unread = new Set(unlistable);
  for (const paths of listings.values()) for (const path of paths) unread.add(path);
  const standing = new Set<string>();
  const parts = known.map(({ segment, keep }) => ({ segment, keep: keep.slice() }));

  const compare = ({ segment, keep }: Part, row: number, stats = segment.statsAt(row)): void => {
    if (!keep[row]) return;
    const path = segment.path(row);
    const stat = tryStat(prefix + path);
    if (stat && matches(stat, stats, row * STAT_FIELDS)) {
      // An edited file has an outdated row in the base, and its current one among the recent changes.
      if (unread.size && unread.has(path)) standing.add(path);
    } else {
      keep[row] = 0;
      if (stat && !stat.isDirectory()) unread.add(path);
    }
  };

  for (const part of listed ? parts : []) {
    const { paths } = part.segment;
    let folder = "";
    let previous = "";
    let isSuspect = false;
    for (let row = 0; row < paths.length; row++) {
      if (!part.keep[row]) continue;
      const path = paths[row];
      // The rows of one file stand or fall together.
      if (path !== previous) {
        folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
        previous = path;
        isSuspect = named.has(path) || (listings.has(folder) && (look === "folders" || !unread.delete(path)));
      }
      if (lost && folder && !(folder in folders)) part.keep[row] = 0;
      else if (isSuspect) compare(part, row);
    }
  }
  if (look === "files") {
    const few = await doubted;
    for (const part of parts) {
      if (few && part === parts[0]) for (const row of few) compare(part, row);
      else {
        const {
          paths,
          columns: { stats },
        } = part.segment;
        for (let row = 0; row < paths.length; row++) compare(part, row, stats);
      }
    }
  }

  for (const path of standing) unread.delete(path);
  return { parts, folders, unread: [...unread].sort(), listed, remember };
}

interface Walk {
  folders: Folders;
  /** For each folder that changed, the paths in it that may hold records. */
  listings: Map<string, string[]>;
  unlistable: string[];
}

function walk(prefix: string, known: Folders, remember: ScanResult["remember"]): Walk {
  const result: Walk = { folders: {}, listings: new Map(), unlistable: [] };
  const knownChildren = new Map<string, string[]>();
  for (const folder of Object.keys(known)) {
    const parent = folder.slice(0, Math.max(0, folder.lastIndexOf("/")));
    addTo(knownChildren, parent, folder);
  }
  const pending = ["memory"];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const stat = tryStat(prefix + folder);
    if (!stat?.isDirectory()) {
      if (stat) result.unlistable.push(folder);
    } else if (known[folder] && matches(stat, known[folder], 0)) {
      result.folders[folder] = known[folder];
      for (const child of knownChildren.get(folder) ?? []) pending.push(child);
    } else {
      result.folders[folder] = remember(stat);
      const paths: string[] = [];
      result.listings.set(folder, paths);
      try {
        for (const entry of fs.readdirSync(prefix + folder, { withFileTypes: true })) {
          const path = `${folder}/${entry.name}`;
          if (entry.name.startsWith(".")) continue;
          if (entry.isDirectory()) pending.push(path);
          else if (entry.isSymbolicLink() || isRecordPath(path)) paths.push(path);
        }
      } catch {
        result.folders[folder] = [UNTRUSTED];
        result.unlistable.push(folder);
      }
    }
  }
  return result;
}
