import type { Environment } from "../location/environment.js";
import { openCache, writeCache } from "./cache-file.js";
import { type Checked, checkWithGit } from "./git-check.js";
import { lifetime } from "./lifetime.js";
import { type Folders, type Look, type ScanResult, scan } from "./scan.js";
import { type Part, rowsWhere, Segment, wholeOf } from "./segment.js";

/**
 * Every record in a store's working tree. It is kept in `index/` as a large base and a small
 * segment of recent changes, so that one new file does not cost a rewrite of everything.
 */
export interface Catalog {
  /** The base, then the recent changes if there are any. */
  parts: Part[];
  folders: Folders;
  /** Names the base, so that recent changes are never laid over another one. */
  baseId: string;
}

/** A store's folder, with the last catalog that this process read from it. The next one starts from that. */
export interface CatalogHolder {
  readonly root: string;
  readonly environment: Environment;
  /** The number of rows from which git checks the files. Default: `LARGE_FROM`. */
  readonly largeFrom?: number;
  catalog?: Catalog;
  /** The catalog that git is checking now. */
  presumed?: Catalog;
  /** A check that `lookAhead` began. */
  ahead?: Check;
  /** This process has saved a new base, and has not yet read ahead for it: see `readAhead`. */
  hasNewBase?: boolean;
  /** Keeps the catalog current without a scan, in a process that runs for long. */
  watch?: { current(look: Look): Promise<Catalog>; close(): Promise<void> };
}

/** What was known of a store and, if that is large, git's word on it. */
interface Check {
  known: Catalog;
  checking?: Promise<Checked | null>;
}

const MIN_CHANGES_TO_FOLD = 32;
const SHARE_OF_CHANGES_TO_FOLD = 1 / 64;

/** Below this, starting git takes longer than a stat of each file. On Windows, git knows no ctime or inode. */
const LARGE_FROM = process.platform === "win32" ? Number.POSITIVE_INFINITY : 1500;

function load(root: string): Catalog {
  const base = openCache(root, "digest", lifetime.oneCommand);
  if (!base) return { parts: [], folders: {}, baseId: "" };
  const recent = openCache(root, "digest-recent");
  const files = recent && recent.columns.baseId === base.columns.baseId ? [base, recent] : [base];
  const parts = files.map((file) => wholeOf(Segment.fromCache(file)));
  const { folders, replaced } = files[files.length - 1].columns;
  for (const row of replaced as Uint32Array) parts[0].keep[row] = 0;
  return {
    parts,
    folders: JSON.parse(folders as string),
    baseId: base.columns.baseId as string,
  };
}

/** The store as it is on disk now. Any look but `"files"` is for a writer that has just scanned every file. */
export function currentCatalog(location: CatalogHolder, look: Look = "files"): Promise<Catalog> {
  return location.watch?.current(look) ?? scannedCatalog(location, look);
}

function isLarge({ parts }: Catalog, { largeFrom = LARGE_FROM }: CatalogHolder): boolean {
  return parts[0]?.segment.size >= largeFrom;
}

function startCheck(location: CatalogHolder): Check {
  const { root, environment, catalog } = location;
  const known = catalog ?? load(root);
  if (!isLarge(known, location)) return { known };
  return { known, checking: checkWithGit(root, known.baseId, environment).catch(() => null) };
}

/** The last catalog, checked only if there is none: for a reader of commits, which takes rows by their path and blob. */
export async function lastCatalog(location: CatalogHolder): Promise<Catalog> {
  const known = location.catalog ?? load(location.root);
  return known.parts.length ? known : currentCatalog(location);
}

/** Sets git going on the look that a command is about to take, so that the command's code loads meanwhile. */
export function lookAhead(location: CatalogHolder): void {
  if (!lifetime.oneCommand) return;
  location.ahead = startCheck(location);
  // A look that comes any later must see what has changed since.
  setImmediate(() => {
    location.ahead = undefined;
  });
}

/** `currentCatalog`, by comparing what is known with the disk. */
export async function scannedCatalog(location: CatalogHolder, look: Look): Promise<Catalog> {
  const { root, catalog: last } = location;
  if (last && look !== "files") return changedCatalog(location, last, await scan(root, last.parts, last.folders, look));
  // Git works while the folders are walked and listed.
  const { known, checking } = location.ahead ?? startCheck(location);
  location.ahead = undefined;
  if (checking) location.presumed = known;
  const doubted = checking?.then((checked) => checked?.rows ?? null);
  const catalog = await changedCatalog(location, known, await scan(root, known.parts, known.folders, "files", doubted));
  location.presumed = undefined;
  const checked = await checking;
  // Only a base that was just loaded or saved is known to be the one on disk, whose index others need.
  const needsIndex = catalog.baseId !== known.baseId || (checked ? checked.outdated : !last);
  if (needsIndex && isLarge(catalog, location))
    (await import("./git-index.js")).writeGitIndex(root, catalog.parts[0], catalog.baseId);
  return catalog;
}

/** Reads the files that changed since `known`, and saves the result. */
export async function changedCatalog(location: CatalogHolder, known: Catalog, changes: ScanResult): Promise<Catalog> {
  if (!changes.listed && changes.unread.length === 0) {
    location.catalog = { ...known, parts: changes.parts };
    return location.catalog;
  }
  const [{ buildSegment, mergeSegments }, { sourceFiles }] = await Promise.all([
    import("./build-segment.js"),
    import("./source-files.js"),
  ]);
  const [base, earlier] = changes.parts as (Part | undefined)[];
  const fresh = buildSegment(sourceFiles(location.root, changes));
  const recent = earlier ? mergeSegments([earlier, wholeOf(fresh)]) : fresh;

  const save = (name: string, segment: Segment, baseId: string, under: Part[]): Catalog => {
    const folders = JSON.stringify(changes.folders);
    const replaced = Uint32Array.from(under.flatMap((part) => rowsReplaced(part, segment)));
    const isSaved = writeCache(location.root, name, { ...segment.toCache(), folders, replaced, baseId });
    if (isSaved && !under.length) location.hasNewBase = true;
    location.catalog = { parts: [...under, wholeOf(segment)], folders: changes.folders, baseId };
    return location.catalog;
  };
  if (base && !worthFolding(base, recent)) return save("digest-recent", recent, known.baseId, [base]);
  const whole = base ? mergeSegments([base, wholeOf(recent)]) : recent;
  return save("digest", whole, Math.random().toString(36).slice(2), []);
}

/** The base's rows whose files were read again. A stat does not always tell, since an event can have asked for that. */
function rowsReplaced({ segment, keep }: Part, recent: Segment): number[] {
  const paths = new Set(recent.paths);
  return rowsWhere(keep, 0).filter((row) => paths.has(segment.path(row)));
}

function worthFolding(base: Part, recent: Segment): boolean {
  const changed = recent.size + rowsWhere(base.keep, 0).length;
  return changed > Math.max(MIN_CHANGES_TO_FOLD, base.segment.size * SHARE_OF_CHANGES_TO_FOLD);
}
