import fs from "node:fs";
import { basename } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { addTo } from "../../model/lists.js";
import { QUIET } from "../files.js";
import { fileSystemTime } from "./cache-file.js";
import { folderHash, folderOf, type Part, STAT_FIELDS } from "./segment.js";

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
 * Which files are compared with their rows: `"files"` compares all, and `"folders"` those in folders that changed. Both
 * notice every file that came or went. A writer's list of what it has just placed looks only in the folders of those.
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
  const named = new Set(typeof look === "string" ? [] : look);
  const { folders, listings, unlistable } = walk(
    prefix,
    knownFolders,
    remember,
    typeof look === "string" ? null : foldersAbove(look),
  );
  const lost = Object.keys(knownFolders).filter((folder) => !(folder in folders));
  const changed = new Set([...lost, ...listings.keys()].map(folderHash));
  const listed = changed.size > 0;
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
    const { folderHashes } = part.segment.columns;
    let folder = "";
    let previous = "";
    let isSuspect = false;
    for (let row = 0; row < folderHashes.length; row++) {
      if (!part.keep[row] || !changed.has(folderHashes[row])) continue;
      const path = part.segment.path(row);
      // The rows of one file stand or fall together.
      if (path !== previous) {
        folder = folderOf(path);
        previous = path;
        isSuspect = named.has(path) || (listings.has(folder) && (look === "folders" || !unread.delete(path)));
      }
      if (folder && !(folder in folders)) part.keep[row] = 0;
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

function foldersAbove(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) for (let folder = folderOf(path); folder; folder = folderOf(folder)) folders.add(folder);
  return folders;
}

/** Given `only`, any other known folder is taken to be as it was, and so is left for a later walk. */
function walk(prefix: string, known: Folders, remember: ScanResult["remember"], only: Set<string> | null): Walk {
  const result: Walk = { folders: {}, listings: new Map(), unlistable: [] };
  const knownChildren = new Map<string, string[]>();
  for (const folder of Object.keys(known)) addTo(knownChildren, folderOf(folder), folder);
  const pending = ["memory"];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const isPassedOver = known[folder] && only && !only.has(folder);
    const stat = isPassedOver ? undefined : tryStat(prefix + folder);
    if (isPassedOver || (known[folder] && stat?.isDirectory() && matches(stat, known[folder], 0))) {
      result.folders[folder] = known[folder];
      for (const child of knownChildren.get(folder) ?? []) pending.push(child);
    } else if (!stat?.isDirectory()) {
      if (stat) result.unlistable.push(folder);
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
