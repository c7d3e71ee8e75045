import { safeRecord } from "../../model/format/archive.js";
import { citationText } from "../../model/format/citation.js";
import { type LabelKey, labelsOf } from "../../model/record/fields.js";
import type { Keeping, Marker, Reading, Tombstone } from "../../model/record/records.js";
import { iso } from "../../model/time/time.js";
import { ROW } from "../../storage/digest/segment.js";
import { byAge, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { cards } from "../briefs/cards.js";
import type { Filter } from "../core/filter.js";
import { type Memory, masked, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { refuseUnaskedPersonal, select } from "./select.js";

/** One line of `export`, in the shape that `import` reads. The optional keys come with `all`. */
export type ExportedMemory = Pick<Memory, "title" | "body" | "primitive" | "created" | LabelKey> & {
  lerim?: "memory";
  id?: string;
  supersedes?: string[];
  restores?: string | null;
  cites?: string[];
  closed?: Memory["closed"];
};

/** A line of `export --all` that is no memory. It has the keys of that record's file; a card has `name` and `text`. */
export interface ExportedRecord {
  lerim: "tombstone" | "keeping" | "purge" | "reading" | "card";
  [key: string]: unknown;
}

export type ExportedLine = ExportedMemory | ExportedRecord;

export function memoryLine(entry: MemoryEntry): ExportedMemory {
  const memory = present(entry);
  const { title, body, primitive, created, closed } = memory;
  return { title, body: body || title, primitive, created, ...labelsOf(memory), ...(closed && { closed }) };
}

function linkedLine(entry: MemoryEntry): ExportedMemory {
  const { supersedes, restores, cites } = entry.record;
  const cited = cites.map((citation) => citationText({ ...citation, path: masked(citation.path) }));
  return { lerim: "memory", id: entry.id, ...memoryLine(entry), supersedes, restores, cites: cited };
}

/** A store's records other than memories, one for each id, oldest first. */
export function otherRecords(snapshot: Snapshot): (Tombstone | Keeping | Reading | Marker)[] {
  const records = [ROW.tombstone, ROW.keeping, ROW.reading, ROW.purge].flatMap((type) =>
    snapshot.rows<Tombstone | Keeping | Reading>(type).sort(byAge),
  );
  return [...new Map(records.map(({ id, record }) => [id, record])).values()];
}

/** The live memories of one store, oldest first. With `all`, the closed ones too, and then every other record. */
export async function exportLines(session: Session, options: Filter = {}): Promise<ExportedLine[]> {
  if (options.all) refuseUnaskedPersonal(session);
  const { snapshot, entries, isNarrowed } = await select(session, options);
  if (!options.all) return entries.map(memoryLine);
  const ids = new Set(entries.map(({ id }) => id));
  const records = otherRecords(snapshot).filter(
    (record) =>
      !isNarrowed ||
      (record.type === "tombstone" && ids.has(record.closes)) ||
      (record.type === "keeping" && record.keeps.every((id) => ids.has(id))),
  );
  const lines: ExportedLine[] = [
    ...entries.map(linkedLine),
    ...records.map(safeRecord).map(({ type, at, ...keys }) => ({ lerim: type, ...keys, at: iso(at) })),
    ...(isNarrowed || options.asOf !== undefined ? [] : cards({ ...session, locations: [session.target] })).map(
      ({ name, text }): ExportedRecord => ({ lerim: "card", name, text }),
    ),
  ];
  return session.target.scope === "global" ? lines.map((line) => ({ ...line, personal: true })) : lines;
}
