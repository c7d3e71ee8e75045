import fs from "node:fs";
import { join } from "node:path";
import { isErasable, type Version } from "../../model/purge/eraser.js";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import { CARDS } from "../../model/record/names.js";
import { filesBelow, statOf } from "../../storage/files.js";
import { blobId } from "../../storage/git/blob-id.js";
import { readBlobs } from "../../storage/git/blobs.js";
import { type Change, type PastCommit, readCommits } from "../../storage/git/rewrite.js";
import type { Git } from "../../storage/git/run.js";

/** A history, parents first, with the bytes of every version that a purge may touch. */
export interface Past {
  tips: readonly string[];
  commits: PastCommit[];
  versionOf(change: Change): Version | null;
}

const NO_BYTES = new Uint8Array();

export async function readPast(git: Git, tips: readonly string[], hereOnly = false): Promise<Past> {
  const commits = await readCommits(git, tips, hereOnly);
  const ids = commits.flatMap(({ changes }) => changes.flatMap(({ path, after }) => (isErasable(path) && after) || []));
  const blobs = await readBlobs(git, ids);
  const versionOf = ({ path, after }: Change): Version | null =>
    after && isErasable(path) ? { path, blob: after, bytes: blobs.get(after) ?? NO_BYTES } : null;
  return { tips, commits, versionOf };
}

/** The files on disk that a purge may touch. */
export function versionsOnDisk(root: string): Version[] {
  const paths = [...CARDS, ...filesBelow(join(root, "memory")).map((path) => `memory/${path}`)];
  return paths.filter(isErasable).flatMap((path) => {
    const stat = statOf(join(root, path));
    if (!stat?.isFile()) return [];
    const bytes = stat.size > MAX_FILE_BYTES ? NO_BYTES : fs.readFileSync(join(root, path));
    return { path, blob: blobId(bytes), bytes };
  });
}
