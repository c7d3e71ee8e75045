import { readCache, writeCache } from "./cache-file.js";
import { type Folders, type ScanResult, scan } from "./scan.js";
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
  catalog?: Catalog;
  /** Keeps the catalog current without a scan, in a process that runs for long. */
  watch?: { current(look: "files" | "folders"): Promise<Catalog>; close(): Promise<void> };
}

const MIN_CHANGES_TO_FOLD = 128;
const SHARE_OF_CHANGES_TO_FOLD = 1 / 64;

function load(root: string): Catalog {
  const base = readCache(root, "digest");
  if (!base) return { parts: [], folders: {}, baseId: "" };
  const recent = readCache(root, "digest-recent");
  const files = recent?.baseId === base.baseId ? [base, recent] : [base];
  return {
    parts: files.map((columns) => wholeOf(Segment.fromCache(columns))),
    folders: JSON.parse(files[files.length - 1].folders as string),
    baseId: base.baseId as string,
  };
}

/**
 * The store as it is on disk now. `look: "folders"` notices only files that came or went,
 * and is for a writer that has just scanned every file.
 */
export function currentCatalog(location: CatalogHolder, look: "files" | "folders" = "files"): Promise<Catalog> {
  return location.watch?.current(look) ?? scannedCatalog(location, look);
}

/** `currentCatalog`, by comparing what is known with the disk. */
export async function scannedCatalog(location: CatalogHolder, look: "files" | "folders"): Promise<Catalog> {
  const known = location.catalog ?? load(location.root);
  const changes = scan(location.root, known.parts, known.folders, look === "files" || !location.catalog);
  return changedCatalog(location, known, changes);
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
    writeCache(location.root, name, { ...segment.toCache(), folders: JSON.stringify(changes.folders), baseId });
    location.catalog = { parts: [...under, wholeOf(segment)], folders: changes.folders, baseId };
    return location.catalog;
  };
  if (base && !worthFolding(base, recent)) return save("digest-recent", recent, known.baseId, [base]);
  const whole = base ? mergeSegments([base, wholeOf(recent)]) : recent;
  return save("digest", whole, Math.random().toString(36).slice(2), []);
}

function worthFolding(base: Part, recent: Segment): boolean {
  const changed = recent.size + rowsWhere(base.keep, 0).length;
  return changed > Math.max(MIN_CHANGES_TO_FOLD, base.segment.size * SHARE_OF_CHANGES_TO_FOLD);
}
