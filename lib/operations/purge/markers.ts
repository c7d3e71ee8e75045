import { MARKER_FOLDER, recordTypeAt } from "../../model/format/paths.js";
import { readRecords } from "../../model/format/read.js";
import { recognises } from "../../model/purge/prints.js";
import type { Marker } from "../../model/record/records.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { filesInCommit, readBlobs } from "../../storage/git/blobs.js";
import type { Git } from "../../storage/git/run.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";

/** The markers in a commit of a store's own repository. */
export async function markersIn(git: Git, commit: string): Promise<Marker[]> {
  const files = [...(await filesInCommit(git, commit, "", MARKER_FOLDER))].filter(([path]) => recordTypeAt(path));
  const blobs = await readBlobs(
    git,
    files.map(([, blob]) => blob),
  );
  return files
    .flatMap(([path, blob]) => readRecords(path, blobs.get(blob) ?? new Uint8Array(), sha1Hex))
    .filter((record) => record.type === "purge");
}

/** Whether a text, or the id that it would get, was purged from this store. */
export function wasPurged({ timeline: { purges } }: Snapshot, { body, id }: { body: string; id?: string }): boolean {
  return purges.has(id ?? "") || [...purges.values()].some((marker) => recognises(marker, body, sha1Hex));
}
