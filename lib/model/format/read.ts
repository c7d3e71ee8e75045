import { messageOf } from "../error.js";
import { isDecimal } from "../record/decimal.js";
import { type Labels, labelsFrom } from "../record/fields.js";
import { MAX_FILE_BYTES } from "../record/limits.js";
import {
  type Citation,
  DEFAULT_CADENCE,
  type Keeping,
  type Marker,
  type MemoryRecord,
  type Primitive,
  type Reading,
  type StoreRecord,
  type Tombstone,
} from "../record/records.js";
import { maskCredentials } from "../text/credentials.js";
import { conflictMarkers, fencedMarkers, firstHeading, joinLines, proseLines } from "../text/markdown.js";
import { isCadence, parseStoredInstant } from "../time/time.js";
import { parseCitation } from "./citation.js";
import { Fault, shown } from "./fault.js";
import { conflictFault, type Document, readDocument } from "./front-matter.js";
import { MOST_BAD_LINES, readJsonLine, tooManyBadLines } from "./json-line.js";
import type { KeyValues } from "./key-values.js";
import { readLabel } from "./labels.js";
import { recordTypeAt, stemOf } from "./paths.js";
import { byteLines, readText } from "./text.js";
import { standingTitle } from "./title-origin.js";

const ID = /^[0-9a-f]{12}$/i;

function livePathOf(path: string): string {
  return path.normalize("NFC").replace(/^memory\/archived\//, "memory/");
}

/** The id of a record whose file gives it none. */
export function idFromPath(path: string, sha1Hex: (text: string) => string, suffix = ""): string {
  return sha1Hex(livePathOf(path) + suffix).slice(0, 12);
}

/** The records in the file at a store-relative posix path. Never throws: a fault is a Problem with its line. */
export function readRecords(path: string, bytes: Uint8Array, sha1Hex: (text: string) => string): StoreRecord[] {
  const livePath = livePathOf(path);
  const derivedId = (suffix = ""): string => idFromPath(path, sha1Hex, suffix);
  const type = recordTypeAt(path);
  if (bytes.length > MAX_FILE_BYTES) {
    return [new Fault(1, `The file is over ${MAX_FILE_BYTES / 1024} KB. Split it.`, "size").problem];
  }
  if (type === "reading") return readReadings(bytes, derivedId);
  return orProblem(1, () => {
    const text = readText(bytes);
    if (text.trim() === "") {
      // Passing over it would bring the closed claim back without a word.
      if (type === "tombstone") throw new Fault(1, "The tombstone is empty, so it closes nothing.");
      return null;
    }
    const document = readDocument(text);
    refuseConflict(document);
    if (type === "tombstone") return readTombstone(document.fields, derivedId);
    if (type === "purge") return readMarker(document.fields, derivedId);
    if (type === "keeping") return readKeeping(document.fields, derivedId);
    return readMemory(document, livePath, path.startsWith("memory/archived/"), derivedId);
  });
}

function readReadings(bytes: Uint8Array, derivedId: (suffix: string) => string): StoreRecord[] {
  const records: StoreRecord[] = [];
  let faults = 0;
  for (const [index, line] of byteLines(bytes)) {
    const [record] = orProblem(index + 1, () => {
      const fields = readJsonLine(line, index + 1);
      return fields && readReading(fields, derivedId);
    });
    if (record?.type === "problem" && ++faults > MOST_BAD_LINES)
      return [...records, tooManyBadLines(index + 1).problem];
    if (record) records.push(record);
  }
  return records;
}

function orProblem(line: number, read: () => StoreRecord | null): StoreRecord[] {
  try {
    const record = read();
    return record ? [record] : [];
  } catch (error) {
    return [(error instanceof Fault ? error : new Fault(line, messageOf(error))).problem];
  }
}

export function refuseConflict({ fields, body, bodyLine }: Document): void {
  const markers = conflictMarkers(body);
  const quoted = Number(fields.hint("quoted_markers")) || 0;
  if (markers.length > quoted) throw conflictFault(bodyLine + markers[0].line - 1);
  const [counted, fenced] = [fields.hint("fenced_markers"), fencedMarkers(body)];
  if (counted !== null && fenced.length > Number(counted))
    throw conflictFault(bodyLine + fenced[0].line - 1, fenced.length);
}

function readMemory(document: Document, path: string, inArchive: boolean, derivedId: () => string): MemoryRecord {
  const { fields, body, bodyLine } = document;
  const id = ownId(fields);
  const isFlat = path.split("/").length === 2;
  const flatType = isFlat ? noteType(fields) : null;
  const description = body === "" ? fields.hint("description") : null;
  return {
    type: "memory",
    id: id ?? derivedId(),
    ...titleOf(document, path),
    body: description ?? body,
    bodyLine: description === null ? bodyLine : fields.line("description"),
    primitive: primitiveOf(path, flatType),
    ...memoryLabels(fields, flatType),
    created: fields.instant("created") ?? impliedDate(document, path),
    supersedes: supersededIds(fields, id !== null),
    restores: linkedId(fields, "restores"),
    cites: id === null ? fields.list("cites").flatMap((text) => parseCitation(text) ?? []) : citations(fields),
    archived: inArchive || isMarkedArchived(document),
  };
}

function memoryLabels(fields: KeyValues, flatType: string | null): Labels {
  return labelsFrom((key, field) => {
    // Notes that were written by hand may list several sources.
    if (key === "source") return fields.list(key).join(", ");
    return key === "kind" ? joinLines(fields.text(key) ?? flatType ?? "") : readLabel(fields, key, field);
  });
}

/** The `type` of a note in Claude Code's shape, which later releases keep under `metadata`. */
export function noteType(fields: KeyValues): string | null {
  const type = fields.hint("type") ?? fields.nested("metadata")?.hint("type");
  // Masked first, since most credentials are not known in lower case.
  return type ? maskCredentials(type).toLowerCase() : null;
}

export function isMarkedArchived({ fields, body }: Document): boolean {
  return (
    /^(true|yes)$/i.test(fields.hint("archived") ?? "") ||
    /^archived$/i.test(fields.hint("status") ?? "") ||
    // The earlier Lerim's mark. In a file with one of our ids it is only a word.
    (ownId(fields) === null && /^ARCHIVED\b/.test(body))
  );
}

function primitiveOf(path: string, flatType: string | null): Primitive {
  if (path.startsWith("memory/decisions/") || flatType === "decision") return "decision";
  return path.startsWith("memory/summaries/") || flatType === "summary" ? "summary" : "learning";
}

function titleOf(document: Document, path: string): { title: string; titleLine: number } {
  const { fields, body, bodyLine } = document;
  const given = fields.text("title");
  if (given !== null)
    return { title: standingTitle(joinLines(given), document, path), titleLine: fields.line("title") };
  const name = fields.hint("name");
  if (name !== null) return { title: joinLines(name), titleLine: fields.line("name") };
  const heading = firstHeading(body);
  if (heading) return { title: joinLines(heading.text), titleLine: bodyLine + heading.line - 1 };
  return { title: titleFromName(stemOf(path)), titleLine: bodyLine };
}

/** A file's name as words, less a date that it starts with. */
export function titleFromName(stem: string): string {
  return (
    joinLines(
      maskCredentials(stem)
        .replace(/^\d{4}-?\d\d-?\d\d[-_ ]/, "")
        .replace(/[-_]+/g, " "),
    ) || stem
  );
}

export function dateInName(path: string): number | null {
  return dateOrNull(/^(?:19|20)\d\d-?\d\d-?\d\d(?!\d)/.exec(stemOf(path))?.[0]);
}

/** These are only hints (a template's `date` is a placeholder), so one that is no date gives way to the next. */
function impliedDate({ fields, body }: Document, path: string): number | null {
  const folders = /\/(\d{8})\/(\d{6})\/[^/]+$/.exec(path);
  return (
    dateOrNull(fields.hint("date")) ??
    dateOrNull(fields.hint("updated")) ??
    dateOrNull(folders && `${folders[1]}T${folders[2]}`) ??
    dateInName(path) ??
    dateOrNull(dateLine(body))
  );
}

function dateLine(body: string): string | undefined {
  return proseLines(body.split("\n", 20).join("\n"))
    .map(({ text }) => /^(?:[-*] )?[*_]{0,2}date[*_]{0,2}:[*_]{0,2}(.+)/i.exec(text)?.[1])
    .find((date) => date !== undefined);
}

function dateOrNull(text: string | null | undefined): number | null {
  try {
    return text ? parseStoredInstant(text) : null;
  } catch {
    return null;
  }
}

function ownId(fields: KeyValues): string | null {
  const id = fields.hint("id");
  return id !== null && ID.test(id) ? id.toLowerCase() : null;
}

function checkedId(fields: KeyValues, key: string, text: string): string {
  if (ID.test(text)) return text.toLowerCase();
  throw fields.fault(key, `holds ${shown(text)}, which is not a whole id of 12 hex digits.`);
}

export function linkedId(fields: KeyValues, key: string): string | null {
  const text = fields.text(key);
  return text === null ? null : checkedId(fields, key, text.trim());
}

export function linkedIds(fields: KeyValues, key: string): string[] {
  return [...new Set(fields.list(key).map((item) => checkedId(fields, key, item.trim())))];
}

function supersededIds(fields: KeyValues, isOurs: boolean): string[] {
  const items = fields.list("supersedes").flatMap((item) => item.split(",").map((part) => part.trim()));
  // Decision records use the same key for their own numbers and links.
  const meantAsIds = items.filter((item) => isOurs || /^[0-9a-f]{7,}$/i.test(item));
  return [...new Set(meantAsIds.map((item) => checkedId(fields, "supersedes", item)))];
}

export function citations(fields: KeyValues): Citation[] {
  return fields.list("cites").map((text) => {
    const citation = parseCitation(text);
    if (citation) return citation;
    throw fields.fault("cites", `holds ${shown(text)}, which is not path:from-to@fingerprint inside the project.`);
  });
}

export function readTombstone(fields: KeyValues, derivedId: () => string): Tombstone {
  const closes = linkedId(fields, "closes") ?? fields.missing("closes");
  const by = linkedId(fields, "by");
  const reason = fields.text("reason")?.trim().toLowerCase() ?? (by === null ? "forgotten" : "superseded");
  if (reason !== "forgotten" && reason !== "superseded") {
    throw fields.fault("reason", `is ${shown(fields.text("reason") ?? "")}, and must be forgotten or superseded.`);
  }
  const at = fields.instant("at") ?? fields.missing("at");
  const overrules = linkedIds(fields, "overrules");
  const id = ownId(fields) ?? derivedId();
  return {
    type: "tombstone",
    id,
    closes,
    at,
    reason,
    by,
    why: fields.text("why"),
    ...(overrules.length > 0 && { overrules }),
  };
}

export function readKeeping(fields: KeyValues, derivedId: () => string): Keeping {
  const keeps = linkedIds(fields, "keeps");
  if (!keeps.length) fields.missing("keeps");
  return { type: "keeping", id: ownId(fields) ?? derivedId(), keeps, at: fields.instant("at") ?? fields.missing("at") };
}

export function readMarker(fields: KeyValues, derivedId: () => string): Marker {
  return {
    type: "purge",
    id: ownId(fields) ?? derivedId(),
    purges: linkedId(fields, "purges") ?? fields.missing("purges"),
    at: fields.instant("at") ?? fields.missing("at"),
    by: joinLines(fields.text("by") ?? "someone"),
    replaced: linkedIds(fields, "replaced"),
    spares: linkedIds(fields, "spares"),
    salt: fields.text("salt") ?? "",
    prints: fields.list("prints"),
  };
}

export function readReading(fields: KeyValues, derivedId: (suffix: string) => string): Reading {
  const habit = fields.text("habit")?.trim() ?? fields.missing("habit");
  const value = fields.text("value")?.trim() ?? fields.missing("value");
  if (!isDecimal(value)) {
    throw fields.fault("value", `is ${shown(value)}, and must be a decimal number such as 1234.5.`);
  }
  const every = fields.text("every")?.trim() ?? DEFAULT_CADENCE;
  if (!isCadence(every)) throw fields.fault("every", `is ${shown(every)}, and must be a span such as 7d.`);
  const at = fields.instant("at") ?? fields.missing("at");
  const id = ownId(fields) ?? derivedId(`\n${habit}\n${at}\n${value}`);
  return { type: "reading", id, habit, value, unit: fields.text("unit"), every, source: fields.text("source"), at };
}
