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

/** Compares what was known with the disk. With `filesToo` off it looks only for files that came or went. */
export function scan(root: string, known: readonly Part[], knownFolders: Folders, filesToo: boolean): ScanResult {
  const remember = rememberer(root);
  const prefix = shortestPrefix(root);
  const { folders, listings, unlistable } = walk(prefix, knownFolders, remember);
  const lost = Object.keys(knownFolders).some((folder) => !(folder in folders));
  const listed = lost || listings.size > 0;
  const standing: string[] = [];
  // Every listed file is read, unless its cached row proves to be current.
  const unread = new Set<string>([unlistable, ...listings.values()].flat());

  const parts = known.map(({ segment, keep: before }) => {
    const keep = before.slice();
    const { paths, columns } = segment;
    if (!filesToo && !listed) return { segment, keep };
    for (let row = 0; row < paths.length; row++) {
      if (!keep[row]) continue;
      const path = paths[row];
      const folder = listed ? path.slice(0, Math.max(0, path.lastIndexOf("/"))) : "";
      const isListed = listed && listings.has(folder);
      if (lost && folder && !(folder in folders)) {
        keep[row] = 0;
      } else if (filesToo || isListed) {
        const stat = tryStat(prefix + path);
        if (stat && matches(stat, columns.stats, row * STAT_FIELDS)) {
          // An edited file has an outdated row in the base, and its current one among the recent changes.
          if (isListed || (unread.size && unread.has(path))) standing.push(path);
        } else {
          keep[row] = 0;
          if (stat && !stat.isDirectory()) unread.add(path);
        }
      }
    }
    return { segment, keep };
  });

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
