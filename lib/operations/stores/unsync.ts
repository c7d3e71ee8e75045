import { basename, join } from "node:path";
import { hint, suggest } from "../../model/hint.js";
import { shortId } from "../../model/record/names.js";
import { EXTRACTED, type Marker } from "../../model/record/records.js";
import { counted } from "../../model/text/plain-text.js";
import { ROW } from "../../storage/digest/segment.js";
import { removeFile } from "../../storage/files.js";
import { commitFiles } from "../../storage/git/commit.js";
import { pushedPaths } from "../../storage/git/log.js";
import { realPath } from "../../storage/location/locate.js";
import { placeOfProject } from "../../storage/location/place.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import { isMemory, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { SyncProgress } from "../../storage/workspace/sync-progress.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import { applyPurges } from "../purge/apply.js";

/** A marker that is never stored, since it would stop `sync` from writing the summary again. */
function passingMarker({ id }: MemoryEntry): Marker {
  return { type: "purge", id, purges: id, at: 0, by: "", replaced: [], spares: [], salt: "", prints: [] };
}

/** Erases the summaries that `sync` made of this project's conversations, and forgets that it read them. */
export async function unsync({ globalLocation: personal, worktree, environment }: Session): Promise<void> {
  const place = placeOfProject(worktree);
  const progress = new SyncProgress(personal.root);
  const conversations = progress.conversations((folder) => placeOfProject(realPath(folder)) === place);
  const isOurs = ({ type, record }: MemoryEntry): boolean => {
    if (type !== ROW.summary || !record.source?.startsWith(EXTRACTED)) return false;
    if (record.place) return record.place === place;
    return (
      conversations.get(record.source.slice(EXTRACTED.length)) ?? record.title.startsWith(`${basename(worktree)}: `)
    );
  };
  const summaries = (await currentSnapshot(personal)).entries().filter(isMemory).filter(isOurs);
  // This goes first: with it left after a kill, `sync` would never write the summaries again.
  progress.markUnread([...conversations].flatMap(([key, isHere]) => (isHere ? key : [])));
  progress.save();
  if (!summaries.length) return;
  await withRepository(personal, async (repository) => {
    const pushed = await pushedPaths(repository.git);
    const sent = summaries.filter(({ path }) => pushed.has(path));
    const kept = summaries.filter(({ path }) => !pushed.has(path));
    if (kept.length) await applyPurges(repository, kept.map(passingMarker));
    if (!sent.length) return;
    // Rewriting what a remote has would force a push, which only a purge may do.
    for (const { path } of sent) removeFile(join(personal.root, path));
    await commitFiles(
      repository,
      sent.map(({ path }) => [path, null]),
      `Delete ${counted(sent.length, "summary", "summaries")}`,
    );
    environment.note(
      hint`Summaries of this project's conversations were pushed with your personal store, so its history keeps them. To erase them: ${suggest(
        "purge",
        sent.map(({ id }) => shortId(id)),
        { global: true },
      )}`,
    );
  });
}
