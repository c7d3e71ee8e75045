import { join, posix } from "node:path";
import { FileLines } from "../../model/format/file-lines.js";
import { slugOf } from "../../model/format/paths.js";
import { readRecords } from "../../model/format/read.js";
import { united } from "../../model/format/unite.js";
import { memoryText } from "../../model/format/write.js";
import { FOLDER_OF, shortId } from "../../model/record/names.js";
import type { MemoryRecord } from "../../model/record/records.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { replaceFile, statOf } from "../../storage/files.js";
import { readBlob, readBlobs } from "../../storage/git/blobs.js";
import { fileHistory } from "../../storage/git/log.js";
import type { Collision } from "../../storage/git/merge.js";
import type { Repository } from "../../storage/git/repository.js";
import type { FileChange } from "../../storage/git/tree.js";
import { snapshotOf } from "../../storage/snapshot/past.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { templateFiles } from "../../storage/write/template.js";
import { masked } from "../core/present.js";

// What is written here depends only on the two texts, never on which side is ours, so that
// two clones which settle one collision at the same time write the same files.

interface Side {
  blob: string;
  bytes: Buffer;
  /** When this side last changed the file. */
  time: number;
  /** Every blob that the file has had on this side. */
  earlier: string[];
}

/** The changes to git's merged tree that leave no conflict in it and lose no text. */
export async function settle(
  repository: Repository,
  collisions: readonly Collision[],
  commits: [ours: string, theirs: string],
): Promise<FileChange[]> {
  const { git, location } = repository;
  // Where one side deleted what the other edited, git's tree keeps the edit.
  const real = collisions.filter(({ ours, theirs }) => ours && theirs);
  if (!real.length) return [];
  const blobs = await readBlobs(
    git,
    real.flatMap(({ base, ours, theirs, merged }) => [base ?? [], ours ?? [], theirs ?? [], merged ?? []].flat()),
  );
  const snapshots = await Promise.all(commits.map((id) => snapshotOf(location, { id, time: 0, author: "" })));
  const sideOf = async (commit: string, path: string, blob: string): Promise<Side> => {
    const { time, blobs: earlier } = await fileHistory(git, commit, path);
    return { blob, bytes: blobs.get(blob) ?? (await readBlob(git, blob)), time, earlier };
  };

  const changes: FileChange[] = [];
  for (const { path, base, merged, ...blobIds } of real) {
    const lineMerge = merged ? new FileLines(blobs.get(merged)?.toString() ?? "") : undefined;
    if (lineMerge && new Set(lineMerge.keys()).size === lineMerge.keys().length) continue;
    const [ours, theirs] = await Promise.all([
      sideOf(commits[0], path, blobIds.ours as string),
      sideOf(commits[1], path, blobIds.theirs as string),
    ]);
    // After a squash both sides seem to have added the file, and one has merely gone on editing it.
    const [oursIsLater, theirsIsLater] = [ours.earlier.includes(theirs.blob), theirs.earlier.includes(ours.blob)];
    if (!base && oursIsLater !== theirsIsLater) changes.push([path, (oursIsLater ? ours : theirs).bytes]);
    else if (!ours.bytes.length || !theirs.bytes.length)
      changes.push([path, (ours.bytes.length ? ours : theirs).bytes]);
    else if (!path.startsWith("memory/")) changes.push(leaveToOwner(repository, path, ours, theirs));
    else {
      const [original, sides] = [blobs.get(base ?? ""), [ours, theirs].sort((a, b) => (a.blob < b.blob ? -1 : 1))];
      changes.push(...(unite(path, original, sides, lineMerge?.body) ?? keepBoth(path, original, sides, snapshots)));
    }
  }
  return changes;
}

/** A card or a setting has one owner and no successor: the shared text stands, and ours is set beside it. */
function leaveToOwner({ location }: Repository, path: string, ours: Side, theirs: Side): FileChange {
  if (!templateFiles().get(path)?.equals(ours.bytes)) {
    const name = posix.basename(path);
    const aside = join(
      location.root,
      statOf(join(location.root, `${name}.mine`)) ? `${name}.${shortId(ours.blob)}.mine` : `${name}.mine`,
    );
    replaceFile(aside, ours.bytes);
    location.environment.note(
      `${path} was changed on both sides. It now has the remote's text; yours is in ${aside}. Copy over what you want, then delete that file.`,
    );
  }
  return [path, theirs.bytes];
}

function memoryIn(path: string, bytes: Buffer | undefined): MemoryRecord | null {
  const [record] = bytes ? readRecords(path, bytes, sha1Hex) : [];
  return record?.type === "memory" ? record : null;
}

/** One file with both edits, unless they disagree about the text. */
function unite(path: string, base: Buffer | undefined, sides: Side[], mergedBody?: string): FileChange[] | null {
  const edits = sides.toSorted((a, b) => a.time - b.time).map(({ bytes }) => bytes);
  const files = [base, ...edits].flatMap((bytes) => {
    const record = memoryIn(path, bytes);
    return record ? [{ text: String(bytes), record }] : [];
  });
  if (files.length < 3) return null;
  const bytes = Buffer.from(united(files[0], files[1], files[2], mergedBody) ?? "");
  return memoryIn(path, bytes) ? [[path, bytes]] : null;
}

function keepBoth(path: string, base: Buffer | undefined, sides: Side[], snapshots: readonly Snapshot[]): FileChange[] {
  const { dir, name, ext } = posix.parse(path);
  const beside = (suffix: string): string => `${dir}/${name}-${shortId(suffix)}${ext}`;
  const [first, second] = sides.map(({ bytes }) => memoryIn(path, bytes));
  if (!first || !second)
    return [
      [path, sides[0].bytes],
      [beside(sides[1].blob), sides[1].bytes],
    ];
  // Two different memories that happened to take one name.
  if (first.id !== second.id)
    return [
      [path, null],
      [beside(first.id), sides[0].bytes],
      [beside(second.id), sides[1].bytes],
    ];

  const { id } = first;
  const original = memoryIn(path, base)?.id === id ? (base as Buffer) : sides[0].bytes;
  const isClosed = snapshots.some(({ timeline }) => timeline.closing(id));
  const heirs = [first, second].map((record, i): FileChange => {
    const { blob, time } = sides[i];
    const heir = sha1Hex(`${path}\0${blob}`).slice(0, 12);
    const created = record.created ?? time;
    // Successors would bring a closed claim back, so its texts keep its id instead.
    const text = isClosed
      ? { ...record, created }
      : { ...record, id: heir, supersedes: [id], created: Math.max(time, created + 1) };
    const file = memoryText(text, () => masked(memoryIn(path, original)?.title ?? ""));
    return [`${FOLDER_OF[record.primitive]}/${slugOf(masked(record.title))}-${shortId(heir)}.md`, Buffer.from(file)];
  });
  return [[path, original], ...heirs];
}
