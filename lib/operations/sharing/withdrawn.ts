import { isRecordPath, tombstoneName } from "../../model/format/paths.js";
import { readRecords } from "../../model/format/read.js";
import { keepingText, tombstoneText } from "../../model/format/write.js";
import type { Problem, StoreRecord, Tombstone } from "../../model/record/records.js";
import { linkOf, Timeline } from "../../model/time/timeline.js";
import { SUCCESSOR_WITHDRAWN, withdrawnIn } from "../../model/time/withdrawn.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { readBlobs } from "../../storage/git/blobs.js";
import { changedPaths } from "../../storage/git/graph.js";
import type { Repository } from "../../storage/git/repository.js";
import type { FileChange } from "../../storage/git/tree.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { newId } from "../../storage/write/naming.js";
import type { Memory } from "../core/present.js";
import type { Changes } from "./changes.js";

type Readable = Exclude<StoreRecord, Problem>;

/** The changes as a squash would send them. */
export function withoutWithdrawn(changes: Changes, before: Snapshot, after: Snapshot): Changes {
  const withdrawn = withdrawnIn(after.timeline, (id) => !before.get(id));
  const stays = ({ id }: Memory): boolean => !withdrawn.has(id);
  const orphans = changes.replaced
    .filter((pair) => stays(pair.old) && !stays(pair.new))
    .map(
      ({ old }): Memory => ({
        ...old,
        closed: old.closed && { ...old.closed, reason: "forgotten", by: null, why: SUCCESSOR_WITHDRAWN },
      }),
    );
  const heirs = changes.replaced.filter((pair) => !stays(pair.old) && stays(pair.new)).map((pair) => pair.new);
  return {
    ...changes,
    added: [...changes.added, ...heirs.filter(({ closed }) => !closed)],
    replaced: changes.replaced.filter((pair) => stays(pair.old) && stays(pair.new)),
    retracted: [...changes.retracted.filter(stays), ...orphans],
    kept: changes.kept
      .filter((together) => (together.length > 1 ? together.filter(stays).length > 1 : together.every(stays)))
      .map((together) => together.filter(stays)),
  };
}

/** The edits to HEAD that leave out what was added and forgotten since `bases`, and how many records that is. */
export async function leaveOutWithdrawn(
  { git, head }: Repository,
  bases: readonly string[],
): Promise<{ edits: FileChange[]; count: number }> {
  const lists = await Promise.all(bases.map((base) => changedPaths(git, base, head as string)));
  const changed = lists.map((list) => list.filter(({ path }) => isRecordPath(path)));
  const blobs = await readBlobs(
    git,
    changed.flat().flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  );
  const recordsOf = (path: string, blob: string | null): Readable[] => {
    const bytes = blobs.get(blob ?? "");
    return bytes ? readRecords(path, bytes, sha1Hex).filter((record) => record.type !== "problem") : [];
  };
  const shared = new Set(changed.flat().flatMap(({ path, before }) => recordsOf(path, before).map(({ id }) => id)));
  const others = changed.slice(1).map((list) => new Set(list.map(({ path }) => path)));
  const files = changed[0]
    .filter(({ path }) => others.every((paths) => paths.has(path)))
    .map(({ path, after }) => ({
      path,
      text: blobs.get(after ?? "")?.toString() ?? "",
      records: recordsOf(path, after),
    }));
  const records = files.flatMap((file) => file.records);
  const added = new Set(records.map(({ id }) => id).filter((id) => !shared.has(id)));
  const links = records.flatMap((record) => {
    const link = linkOf(record);
    return link ? [{ id: record.id, at: (record.type === "memory" ? record.created : record.at) ?? 0, link }] : [];
  });
  const timeline = new Timeline(links, () => true);
  const withdrawn = withdrawnIn(timeline, (id) => added.has(id));

  const edits = files.flatMap(({ path, text, records }): FileChange[] => {
    const kept = textWithout(withdrawn, text, records);
    return kept === text ? [] : [[path, kept.trim() ? Buffer.from(kept) : null]];
  });
  for (const [closes, { at, by }] of timeline.stated) {
    if (withdrawn.has(closes) || !withdrawn.has(by ?? "")) continue;
    const tombstone: Tombstone = {
      type: "tombstone",
      id: newId(),
      closes,
      at,
      reason: "forgotten",
      by: null,
      why: SUCCESSOR_WITHDRAWN,
    };
    edits.push([`memory/tombstones/${tombstoneName(tombstone)}`, Buffer.from(tombstoneText(tombstone, closes))]);
  }
  return { edits, count: withdrawn.size };
}

/** A file less these records and its quotations of them. Empty when nothing is left. */
function textWithout(ids: ReadonlySet<string>, text: string, records: readonly Readable[]): string {
  const [record] = records;
  switch (record?.type) {
    case "reading": {
      const gone = records.filter(({ id }) => ids.has(id));
      return text
        .split(/(?<=\n)/)
        .filter((line) => !gone.some(({ id }) => line.includes(id)))
        .join("");
    }
    case "tombstone":
      return ids.has(record.closes) || ids.has(record.by ?? "") ? "" : text;
    case "keeping": {
      const keeps = record.keeps.filter((id) => !ids.has(id));
      if (keeps.length === record.keeps.length) return text;
      return keeps.length > 1 ? keepingText({ ...record, keeps }, keeps) : "";
    }
    case "memory":
      if (ids.has(record.id)) return "";
      return text.replace(/^( *- "?([^\s"]+)"?) #.*/gm, (line, item, id) => (ids.has(id) ? item : line));
    default:
      return text;
  }
}
