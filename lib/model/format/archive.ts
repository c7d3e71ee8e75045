/** The lines of `export --all`: every record of a store, each under its own id. */
import { LerimError } from "../error.js";
import { MAX_FILE_BYTES } from "../record/limits.js";
import { CARDS } from "../record/names.js";
import type { Draft, Keeping, Marker, MemoryRecord, Reading, Tombstone } from "../record/records.js";
import { maskCredentials } from "../text/credentials.js";
import { withoutPrivate } from "../text/private-text.js";
import { type ImportLine, readClosing, readDraft, readLines } from "./import-lines.js";
import { readJsonLine } from "./json-line.js";
import type { KeyValues } from "./key-values.js";
import { citations, linkedId, linkedIds, readKeeping, readMarker, readReading, readTombstone } from "./read.js";
import { byteLines } from "./text.js";

export interface ArchivedMemory
  extends Pick<MemoryRecord, "type" | "id" | "supersedes" | "restores" | "cites">,
    Pick<ImportLine, "closed"> {
  at: number;
  draft: Draft;
}

export interface ArchivedCard {
  type: "card";
  name: string;
  text: string;
}

export type Archived = ArchivedMemory | Tombstone | Keeping | Reading | Marker;
export type ArchiveLine = { line: number; personal: boolean; record: Archived | ArchivedCard };

/** The text as it may leave or enter a store. */
export function safeText<T extends string | null>(text: T): T {
  return (text && maskCredentials(withoutPrivate(text))) as T;
}

/** The record with all that a person typed into it made safe. */
export function safeRecord<T extends Tombstone | Keeping | Reading | Marker>(record: T): T {
  const typed = Object.entries(record).filter(([key]) => ["why", "by", "habit", "unit", "source"].includes(key));
  return { ...record, ...Object.fromEntries(typed.map(([key, text]) => [key, safeText(text)])) };
}

function idOf(fields: KeyValues): string {
  return linkedId(fields, "id") ?? fields.missing("id");
}

function readCard(fields: KeyValues): ArchivedCard {
  const [name, text] = [fields.text("name") ?? "", fields.text("text") ?? fields.missing("text")];
  if (!CARDS.includes(name)) throw fields.fault("name", `must be ${CARDS.join(" or ")}.`);
  if (new TextEncoder().encode(text).length >= MAX_FILE_BYTES) throw fields.fault("text", "is over 1 MB.");
  return { type: "card", name, text: safeText(text) };
}

const READERS: Record<string, (fields: KeyValues) => ArchiveLine["record"]> = {
  memory: (fields) => ({
    type: "memory",
    id: idOf(fields),
    at: fields.instant("created") ?? fields.missing("created"),
    draft: readDraft(fields),
    supersedes: linkedIds(fields, "supersedes"),
    restores: linkedId(fields, "restores"),
    cites: citations(fields).map((cited) => ({ ...cited, path: safeText(cited.path) })),
    ...readClosing(fields),
  }),
  tombstone: (fields) => safeRecord(readTombstone(fields, () => idOf(fields))),
  keeping: (fields) => readKeeping(fields, () => idOf(fields)),
  purge: (fields) => safeRecord(readMarker(fields, () => idOf(fields))),
  reading: (fields) => safeRecord(readReading(fields, () => idOf(fields))),
  card: readCard,
};

/** Whether a file's first line is one that `export --all` writes. */
export function isArchive(bytes: Uint8Array): boolean {
  try {
    for (const [index, text] of byteLines(bytes)) {
      const fields = readJsonLine(text, index + 1);
      if (fields) return Object.hasOwn(READERS, fields.hint("lerim") ?? "");
    }
  } catch (error) {
    if (!(error instanceof LerimError)) throw error;
  }
  return false;
}

/** The first bad line throws, as in any JSONL file. */
export function readArchive(bytes: Uint8Array): ArchiveLine[] {
  return readLines(bytes, (fields, line) => {
    const type = fields.hint("lerim") ?? "";
    if (!Object.hasOwn(READERS, type))
      throw fields.fault("lerim", `must be one of ${Object.keys(READERS).join(", ")}, as the first line's is.`);
    return { line, personal: fields.value("personal") === true, record: READERS[type](fields) };
  });
}
