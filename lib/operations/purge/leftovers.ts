import { join } from "node:path";
import { PURGED } from "../../model/purge/quotes.js";
import { shortId } from "../../model/record/names.js";
import type { Marker } from "../../model/record/records.js";
import { namesIn, readText, remove, replaceFile } from "../../storage/files.js";
import { blobId } from "../../storage/git/blob-id.js";
import { isRunning } from "../../storage/git/expunge.js";
import { realPath, STORE_FOLDER } from "../../storage/location/locate.js";
import { readProjectList } from "../../storage/location/project-list.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { removePagesOf } from "../../storage/workspace/page-files.js";
import { dequeue, enqueue, hasQueuedWrites, queuedWrites } from "../../storage/write/queue.js";
import type { Erasing } from "./erase-history.js";

/** Takes the purged text out of the writes that wait, and leaves the rest of each. */
export function eraseQueue({ root }: StoreLocation, erasing: Erasing, marked: ReadonlySet<string>): void {
  if (!hasQueuedWrites(root)) return;
  for (const pending of queuedWrites(root)) {
    const versions = pending.files.map(({ path, text }) => {
      const bytes = Buffer.from(text);
      return { path, bytes, blob: blobId(bytes) };
    });
    const erasures = erasing.ofFiles(versions, marked);
    const files = pending.files.flatMap((file) => {
      const erasure = erasures.get(file.path);
      if (!erasure) return file;
      return erasure.bytes ? { ...file, text: Buffer.from(erasure.bytes).toString() } : (erasure.closings ?? []);
    });
    const message = files.length ? erasing.scrubbed(pending.message) : PURGED;
    if (erasures.size || message !== pending.message) enqueue(root, { ...pending, files, message });
  }
  // The last line of a write counts, and this drops the earlier ones.
  dequeue(root, []);
}

/** Removes the copies of what is purged that `edit` left, and those that a pull set beside a card. */
export function removeDrafts({ root }: StoreLocation, erasing: Erasing, markers: readonly Marker[]): void {
  for (const name of namesIn(root).filter((name) => name.endsWith(".mine"))) {
    const text = readText(join(root, name)) ?? "";
    const left = erasing.scrubbed(text);
    if (left !== text) replaceFile(join(root, name), left);
  }
  const workspace = join(root, "workspace");
  for (const name of namesIn(workspace).filter((name) => name.startsWith("edit-"))) {
    const text = readText(join(workspace, name)) ?? "";
    if (markers.some(({ purges }) => name.startsWith(`edit-${shortId(purges)}`)) || erasing.scrubbed(text) !== text)
      remove(join(workspace, name));
  }
}

const GENERATED = /^(conversations|report|current|\d{4})$/;

/** Removes caches, pages, reports and what killed commands left. All are made again when they are needed. */
export function removeGenerated(location: StoreLocation): void {
  const { root, environment, scope } = location;
  // Personal memory is on the pages of every project.
  const projects = scope === "global" ? [environment.cwd, ...readProjectList(environment).values()] : [];
  for (const store of [root, ...projects.map((path) => join(path, STORE_FOLDER))]) {
    for (const name of namesIn(join(store, "workspace"))) {
      const writer = /^tmp_(\d+)_/.exec(name)?.[1];
      if (writer ? !isRunning(Number(writer)) : GENERATED.test(name)) remove(join(store, "workspace", name));
    }
  }
  removePagesOf(realPath(environment.globalRoot), root);
  // The personal store's index also says how far `sync` has read.
  for (const name of namesIn(join(root, "index")))
    if (name !== ".gitignore" && name !== "transcripts.json") remove(join(root, "index", name));
  location.catalog = undefined;
}
