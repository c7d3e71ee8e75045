import { isRecordPath } from "../../model/format/paths.js";
import { type Catalog, currentCatalog } from "../digest/catalog.js";
import { type Part, wholeOf } from "../digest/segment.js";
import { statOf } from "../files.js";
import { filesBefore, filesInCommit, readBlobs } from "../git/blobs.js";
import { type History, readHistory, type Version } from "../git/history.js";
import type { Commit } from "../git/revision.js";
import { historyGit } from "../git/run.js";
import { readSettings, type StoreLocation } from "../location/store-location.js";
import { fileAt, type OnDisk } from "./file-at.js";
import { gitDatesOf, needsGitDates } from "./git-dates.js";
import { Snapshot } from "./snapshot.js";

// A past store is mostly today's: the rows of unchanged files are kept, and only the others are read from git.

/** A file as git holds it. */
export interface OldFile {
  path: string;
  blob: string;
  time: number;
}

/** The store as it stood at a time. */
export async function snapshotAt(location: StoreLocation, time: number): Promise<Snapshot> {
  readSettings(location);
  if (!statOf(location.root)) return new Snapshot(location, [], () => null, time);
  const [history, catalog] = await Promise.all([readHistory(location), currentCatalog(location)]);
  const now = location.environment.now();
  const old: OldFile[] = [];
  const onDisk = new Set<string>();
  const recall = (path: string, version?: OnDisk | Version): void => {
    if (version?.blob && "time" in version && isRecordPath(path))
      old.push({ path, blob: version.blob, time: version.time });
  };

  const parts = catalog.parts.map(({ segment, keep: current }) => {
    const keep = current.slice();
    for (let row = 0; row < keep.length; row++) {
      if (!keep[row]) continue;
      const path = segment.paths[row];
      const blob = segment.blob(row);
      const versions = history.versions(path);
      const version = fileAt(versions, { blob, modified: segment.modified(row) }, time, now);
      if (version?.blob !== blob) {
        keep[row] = 0;
        if (!onDisk.has(path)) recall(path, version);
      }
      if (versions.length) onDisk.add(path);
    }
    return { segment, keep };
  });
  for (const path of history.paths()) {
    if (!onDisk.has(path)) recall(path, fileAt(history.versions(path), undefined, time, now));
  }
  return new Snapshot(location, [...parts, ...(await readOldFiles(location, old))], gitDatesOf(history), time);
}

/** A commit's files: the rows of today's store that it has too, and the blob of each other file by its path. */
interface Listing {
  parts: Part[];
  others: Map<string, string>;
}

async function listingOf(location: StoreLocation, commit: Commit, current: Promise<Catalog>): Promise<Listing> {
  const { git, prefix } = historyGit(location);
  const [others, catalog] = await Promise.all([filesInCommit(git, commit.id, prefix, "memory"), current]);
  return { parts: catalog.parts.map((part) => takeHeld(part, others)), others };
}

/** The rows of a part whose files are among `files`, which loses them. */
function takeHeld({ segment, keep: current }: Part, files: Map<string, string>): Part {
  const { paths } = segment;
  const keep = new Uint8Array(current.length);
  for (let row = 0; row < keep.length; row++) {
    const blob = current[row] ? files.get(paths[row]) : undefined;
    if (blob === undefined || blob !== segment.blob(row)) continue;
    keep[row] = 1;
    // The rows of one file are adjacent.
    if (paths[row + 1] !== paths[row] || !current[row + 1]) files.delete(paths[row]);
  }
  return { segment, keep };
}

async function snapshotFrom(
  location: StoreLocation,
  { parts, others }: Listing,
  commit: Commit,
  now?: number,
): Promise<Snapshot> {
  const old = [...others]
    .filter(([path]) => isRecordPath(path))
    .map(([path, blob]) => ({ path, blob, time: commit.time }));
  const all = [...parts, ...(await readOldFiles(location, old))];
  const history: History | null = all.some(needsGitDates) ? await readHistory(location) : null;
  return new Snapshot(location, all, history ? gitDatesOf(history) : () => null, undefined, now);
}

/** The store exactly as in a commit. `current` is what the working tree holds. Expiry is judged at `now`. */
export async function snapshotOf(
  location: StoreLocation,
  commit: Commit,
  current?: Promise<Catalog>,
  now?: number,
): Promise<Snapshot> {
  readSettings(location);
  return snapshotFrom(location, await listingOf(location, commit, current ?? currentCatalog(location)), commit, now);
}

/** `snapshotOf` each of two commits. Only the second is listed whole. */
export async function snapshotsOf(
  location: StoreLocation,
  [from, to]: [Commit, Commit],
  current: Promise<Catalog>,
): Promise<Snapshot[]> {
  readSettings(location);
  const { git, prefix } = historyGit(location);
  const [after, changed, catalog] = await Promise.all([
    listingOf(location, to, current),
    filesBefore(git, [from.id, to.id], prefix, "memory"),
    current,
  ]);
  const others = new Map([...after.others].filter(([path]) => !changed.has(path)));
  for (const [path, blob] of changed) if (blob) others.set(path, blob);
  const parts = catalog.parts.map((part, at) => {
    const { segment, keep } = takeHeld(part, others);
    const { paths } = segment;
    const later = after.parts[at].keep;
    for (let row = 0; row < keep.length; row++) if (later[row] && !changed.has(paths[row])) keep[row] = 1;
    return { segment, keep };
  });
  return Promise.all([snapshotFrom(location, { parts, others }, from), snapshotFrom(location, after, to)]);
}

/** Parses files from git, a row or more each, in order. */
export async function readOldFiles(location: StoreLocation, files: readonly OldFile[]): Promise<Part[]> {
  if (!files.length) return [];
  const [blobs, { buildSegment }, { TOO_LARGE }] = await Promise.all([
    readBlobs(
      historyGit(location).git,
      files.map(({ blob }) => blob),
    ),
    import("../digest/build-segment.js"),
    import("../digest/source-files.js"),
  ]);
  return [
    wholeOf(
      buildSegment(
        files.map(({ path, blob, time }) => ({
          path,
          stat: [0, time, time, 0],
          content: blobs.get(blob) ?? TOO_LARGE,
        })),
      ),
    ),
  ];
}
