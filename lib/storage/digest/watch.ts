import fs from "node:fs";
import { basename, join } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { fileSystemTime } from "./cache-file.js";
import { type Catalog, type CatalogHolder, changedCatalog, scannedCatalog } from "./catalog.js";
import { FolderEvents } from "./folder-events.js";
import { type Look, rememberer, tryStat, UNTRUSTED } from "./scan.js";
import { type Part, ROW, rowsWhere, STAT_FIELDS } from "./segment.js";

/** Past this many, the names of changed files are not worth holding. */
const MOST_NAMED = 4096;
const RETRY_AFTER_MS = 10_000;
/** No event tells of a write through a memory map, or through a hard link that was made elsewhere since the scan. */
const SCAN_AFTER_MS = 300_000;

/** Whether a file could not be read, which may pass without any event. */
function hasUnread({ segment: { columns }, keep }: Part): boolean {
  return rowsWhere(columns.types, ROW.problem).some(
    (row) => keep[row] && columns.stats[row * STAT_FIELDS] === UNTRUSTED,
  );
}

/** Keeps a store's catalog current by reading only the files that events name. It scans whenever it is in doubt. */
export class StoreWatch {
  readonly #location: CatalogHolder;
  #events: FolderEvents | undefined;
  readonly #folders = new Set<string>();
  /** The paths that changed since the last look; null when that is not known. */
  #named: Set<string> | null = null;
  /** Files with a second name, through which they can be edited unseen. */
  readonly #linked = new Set<string>();
  #startAt = 0;
  #isClosed = false;
  #last: Promise<unknown> = Promise.resolve();

  constructor(location: CatalogHolder) {
    this.#location = location;
  }

  /** The store as it is on disk now. `look` is that of the scan, where one is needed. */
  current(look: Look): Promise<Catalog> {
    return this.#inTurn(() => this.#look(look));
  }

  /** From now on every look is a scan. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#inTurn(() => this.#stop());
  }

  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#last.then(step);
    this.#last = result.catch(() => {
      this.#named = null;
    });
    return result;
  }

  async #look(look: Look): Promise<Catalog> {
    const location = this.#location;
    const isDue = performance.now() >= this.#startAt;
    if (!this.#events && (!isDue || this.#isClosed)) return scannedCatalog(location, look);
    const named = !isDue && (await this.#events?.caughtUp()) && this.#takeNamed();
    if (!named) {
      await this.#start();
      return scannedCatalog(location, "files");
    }
    const isLinked = this.#linked.size > 0;
    // One file that is still linked settles it, and a backup made with links has linked them all.
    for (const path of this.#linked) {
      if (this.#isLinked(path)) break;
      this.#linked.delete(path);
    }
    const unread: string[] = [];
    for (const path of named) {
      const stat = tryStat(join(location.root, path));
      if (this.#folders.has(path) || stat?.isDirectory()) {
        await this.#start();
        return scannedCatalog(location, "files");
      }
      if (stat && (stat.isSymbolicLink() || isRecordPath(path))) unread.push(path);
      if (stat && stat.nlink > 1 && isRecordPath(path)) this.#linked.add(path);
    }
    const known = location.catalog;
    if (!known || isLinked || known.parts.some(hasUnread)) return scannedCatalog(location, "files");
    return named.size ? this.#reread(known, named, unread.sort()) : known;
  }

  #takeNamed(): Set<string> | null {
    const named = this.#named;
    this.#named = new Set();
    return named;
  }

  #isLinked(path: string): boolean {
    return (tryStat(`${this.#location.root}/${path}`)?.nlink ?? 0) > 1;
  }

  async #reread(known: Catalog, named: ReadonlySet<string>, unread: string[]): Promise<Catalog> {
    let listed = false;
    const parts = known.parts.map(({ segment, keep: before }) => {
      const keep = before.slice();
      const { paths } = segment;
      for (let row = 0; row < keep.length; row++) {
        if (!keep[row] || !named.has(paths[row])) continue;
        keep[row] = 0;
        listed = true;
      }
      return { segment, keep };
    });
    // The folders keep the stats that they were last listed with, so a later scan lists those that changed.
    const changes = { parts, folders: known.folders, unread, listed, remember: rememberer(this.#location.root) };
    return changedCatalog(this.#location, known, changes);
  }

  async #stop(): Promise<void> {
    await this.#events?.close();
    this.#events = undefined;
    this.#named = null;
    this.#folders.clear();
    this.#linked.clear();
  }

  /** Watches the folders as they are now, if it can. A scan must follow. */
  async #start(): Promise<void> {
    const { root } = this.#location;
    await this.#stop();
    this.#startAt = 0;
    if (!tryStat(join(root, "memory"))?.isDirectory()) return;
    this.#startAt = performance.now() + RETRY_AFTER_MS;
    // This also makes `index/`, and shows that it takes a marker.
    if (fileSystemTime(root) === null) return;
    try {
      // Markers go by path, so they stop coming when the store, or a folder above it, is replaced.
      const events = new FolderEvents(join(root, "index"));
      this.#events = events;
      this.#named = new Set();
      events.watch(root, (name) => {
        if (["memory", "index", basename(root)].includes(name)) this.#named = null;
      });
      for (const path of this.#watchFolders(events)) if (this.#isLinked(path)) this.#linked.add(path);
      this.#startAt = performance.now() + SCAN_AFTER_MS;
    } catch {
      await this.#stop();
    }
  }

  /** Returns the record files. Each folder is watched before it is listed, so that nothing new slips between. */
  #watchFolders(events: FolderEvents): string[] {
    const files: string[] = [];
    for (const folder of this.#folders.add("memory")) {
      const place = join(this.#location.root, folder);
      events.watch(place, (name) => {
        if (name.startsWith(".") || !this.#named) return;
        if (this.#named.add(`${folder}/${name}`).size > MOST_NAMED) this.#named = null;
      });
      for (const entry of fs.readdirSync(place, { withFileTypes: true })) {
        const path = `${folder}/${entry.name}`;
        if (entry.name.startsWith(".")) continue;
        if (entry.isDirectory()) this.#folders.add(path);
        else if (isRecordPath(path)) files.push(path);
      }
    }
    return files;
  }
}
