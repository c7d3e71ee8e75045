import type { Version } from "../git/history.js";

/** A file of the working tree. */
export interface OnDisk {
  blob: string;
  modified: number;
}

/** When an edit that is not committed was made: at the file's mtime, if that is plausible. */
export function editedAt(last: Version, { modified }: OnDisk, now: number): number {
  return modified >= last.time ? Math.min(modified, now) : now;
}

/** What a path held at a time: the file that is on disk, a version in git, or nothing. */
export function fileAt(
  versions: readonly Version[],
  disk: OnDisk | undefined,
  time: number,
  now: number,
): OnDisk | Version | undefined {
  const last = versions.at(-1);
  if (!last) return disk;
  // A deletion that is not committed has no date, so it counts from now.
  if (!disk && time >= now) return undefined;
  if (disk && last.blob !== disk.blob && editedAt(last, disk, now) <= time) return disk;
  // Before its first commit a file has its first version: a squash or a shallow clone hides its real age.
  const version = versions.findLast((candidate) => candidate.time <= time) ?? versions[0];
  return version.blob === disk?.blob ? disk : version;
}
