import { join } from "node:path";
import { LerimError } from "../../model/error.js";
import { isRecordPath, recordTypeAt } from "../../model/format/paths.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { Eraser, type Erasure, isErasable, type Version } from "../../model/purge/eraser.js";
import { shortId } from "../../model/record/names.js";
import type { Marker } from "../../model/record/records.js";
import { counted, oneLine } from "../../model/text/plain-text.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { readText, replaceFile } from "../../storage/files.js";
import { filesInCommit, readBlobs } from "../../storage/git/blobs.js";
import { blobsBeyond } from "../../storage/git/graph.js";
import { refsIn } from "../../storage/git/refs.js";
import type { Repository } from "../../storage/git/repository.js";
import { masked } from "../core/present.js";
import { withRepository } from "../core/write.js";
import { applyPurges } from "../purge/apply.js";
import { isPurging } from "../purge/finish.js";
import { markersIn } from "../purge/markers.js";
import { readPast, versionsOnDisk } from "../purge/past.js";
import { areTooMany, type CommitOptions } from "./commit.js";

// Erasing gives the same commits in every clone. So what was fetched is erased along with the store's own history,
// and the two then merge as if the text had never been written.

/** Commits whose history is known to hold nothing that these markers erase, so that it need not be read again. */
interface Cleared {
  markers: string[];
  tips: string[];
}

const CLEARED = "lerim-cleared";

/**
 * Erases from the clone, and from what it has just fetched, all that the markers in the store or in `tips` stand for.
 * Says whether it had to, in which case any ref may have moved.
 */
export async function takeInPurges(
  opened: Repository,
  tips: readonly string[],
  options: CommitOptions,
): Promise<boolean> {
  const { git, gitDir, location } = opened;
  if (isPurging(location))
    throw new LerimError("store-busy", "A purge of this store is not finished.", { hint: "Try again in a moment." });
  const [own, ...theirs] = await Promise.all(["HEAD", ...tips].map((tip) => markersIn(git, tip)));
  const markers = [...new Map([own, ...theirs].flat().map((marker) => [marker.id, marker])).values()];
  if (!markers.length) return false;

  return withRepository(location, async (repository) => {
    const cleared: Cleared = JSON.parse(readText(join(gitDir, CLEARED)) ?? '{"markers":[],"tips":[]}');
    const allTips = async (): Promise<string[]> => [...new Set((await refsIn(git, "refs/")).values())];
    const fresh = markers.filter(({ id }) => !cleared.markers.includes(id));
    const erased = fresh.length ? await filesErasedBy(repository, fresh) : [];
    if (erased.length && !options.allowDeletions) await refuseMassPurge(repository, fresh, erased);
    const isDue = fresh.length > 0 || (await holdsPurged(repository, markers, await allTips(), cleared.tips));
    if (isDue) await applyPurges(repository, markers);
    replaceFile(join(gitDir, CLEARED), JSON.stringify({ markers: markers.map(({ id }) => id), tips: await allTips() }));
    // A marker that plain git merged is no news to the report of what came.
    const merged = own.filter(({ purges }) => erased.some(({ owner }) => owner === purges));
    if (merged.length)
      location.environment.note(
        `Erased ${oneLine(merged.map(({ purges }) => shortId(purges)).join(", "), 200)}, purged by ${purgers(merged)}.`,
      );
    return isDue;
  });
}

/** What the markers would do to each of the versions that they touch, by its path. */
function erasuresOf(markers: readonly Marker[], versions: readonly Version[]): (Erasure & { path: string })[] {
  const eraser = new Eraser(markers, sha1Hex);
  return versions.flatMap((version) => {
    const erasure = eraser.erase(version, { marked: new Set(), quotes: new Set() });
    return erasure ? [{ ...erasure, path: version.path }] : [];
  });
}

async function holdsPurged(
  { git }: Repository,
  markers: readonly Marker[],
  tips: readonly string[],
  cleared: readonly string[],
): Promise<boolean> {
  const files = (await blobsBeyond(git, tips, cleared)).filter(({ path }) => isErasable(path));
  const blobs = await readBlobs(
    git,
    files.map(({ blob }) => blob),
  );
  const versions = files.map((file) => ({ ...file, bytes: blobs.get(file.blob) ?? new Uint8Array() }));
  return erasuresOf(markers, versions).length > 0;
}

/** The files, present or past, whose own records the markers erase. Those that only quote one are not among them. */
async function filesErasedBy(
  { git, head, location }: Repository,
  markers: readonly Marker[],
): Promise<{ path: string; owner?: string }[]> {
  const past = await readPast(git, [head as string]);
  const versions = past.commits.flatMap(({ changes }) => changes.flatMap((change) => past.versionOf(change) ?? []));
  const erasures = erasuresOf(markers, [...versions, ...versionsOnDisk(location.root)]).filter(({ quotes }) => quotes);
  return [...new Map(erasures.map((erasure) => [erasure.path, erasure])).values()];
}

function purgers(markers: readonly Marker[]): string {
  return oneLine(masked([...new Set(markers.map(({ by }) => by))].join(", ")), 200);
}

/** Anyone who can push can write a marker, and what it erases cannot be had back. */
async function refuseMassPurge(
  { git, head }: Repository,
  markers: readonly Marker[],
  erased: readonly { path: string }[],
): Promise<void> {
  const files = [...(await filesInCommit(git, head as string, "", "memory")).keys(), ...erased.map(({ path }) => path)];
  const total = new Set(files.filter((path) => isRecordPath(path) && recordTypeAt(path) !== "purge")).size;
  if (!areTooMany(erased.length, total)) return;
  throw new LerimError(
    "mass-deletion",
    `Refused: a purge by ${purgers(markers)} would erase ${erased.length} of ${counted(total, "memory file")} for good.`,
    {
      hint: hint`Nothing was erased or sent. ${suggest("export", [], { all: true })} saves a copy. If the purge is meant, add ${flag("allow-deletions")}.`,
    },
  );
}
